package pictures

import (
	"bufio"
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"os"

	"github.com/gen2brain/heic"
	"golang.org/x/image/webp"
)

// photo is a file format with one picture to a file. Its orientation tag is ignored, since a sheet is read any way up.
type photo struct {
	size   func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	weight int64 // the memory that a pixel takes to decode, as a multiple of a JPEG's
}

func photoFormat(start []byte) *photo {
	hasBrand := func(brand string) bool { return bytes.Contains(start[8:64], []byte(brand)) }
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xd8\xff")):
		return &photo{jpeg.DecodeConfig, jpeg.Decode, 1}
	case bytes.HasPrefix(start, []byte("\x89PNG")):
		return &photo{png.DecodeConfig, png.Decode, 2}
	case string(start[:4]) == "RIFF" && string(start[8:12]) == "WEBP":
		return &photo{webp.DecodeConfig, webp.Decode, 2}
	case string(start[4:8]) == "ftyp" && (hasBrand("heic") || hasBrand("heix")):
		return &photo{heic.DecodeConfig, heic.Decode, 3}
	}
	return nil
}

func (p *photo) page(file *os.File, _ int) (page, error) {
	whole := func() io.Reader { return bufio.NewReaderSize(io.NewSectionReader(file, 0, math.MaxInt64), 1<<16) }
	config, err := p.size(whole())
	if err != nil {
		return page{}, decodingError(err)
	}
	return sized(config.Width, config.Height, p.weight, func() (image.Image, error) {
		img, err := p.decode(whole())
		return img, decodingError(err)
	})
}
