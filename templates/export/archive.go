package export

import (
	"archive/zip"
	"bufio"
	"io"
	"math"
	"os"
	"runtime"
	"time"

	"gametree/templates/layout"
	"gametree/templates/raster"
)

// archive is a zip file being written. A zip takes one file at a time, so each picture is added at once, and the text
// that shows the pictures is written to spools and added last.
type archive struct {
	*job
	zip     *zip.Writer
	drawing []drawing // pictures that are not stored yet, in the order of the zip
	spools  []spool
}

// drawing is a picture that is being drawn on another core.
type drawing struct {
	name string
	png  chan []byte
}

// spool is text that is kept in a temporary file until the zip can take it.
type spool struct {
	writer
	file *os.File
}

// writeArchive writes a zip file to j.out. It opens the given number of spools, and calls fill to add the files.
func (j *job) writeArchive(spools int, fill func(*archive)) {
	a := &archive{job: j, zip: zip.NewWriter(j.out)}
	for range spools {
		file, err := os.CreateTemp("", "gametree-export")
		if j.fail(err); err != nil {
			return
		}
		defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
		a.spools = append(a.spools, spool{writer{bufio.NewWriter(file)}, file})
	}
	if fill(a); j.err == nil {
		j.err = a.zip.Close()
	}
}

// create starts a file in the zip. Its date is fixed, so that equal questions give equal bytes.
func (a *archive) create(name string, method uint16) io.Writer {
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	file, err := a.zip.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: modified})
	if a.fail(err); a.err != nil {
		return io.Discard
	}
	return file
}

// addText adds the file that fill writes.
func (a *archive) addText(name string, fill func(writer)) {
	a.storePictures(0)
	w := writer{bufio.NewWriter(a.create(name, zip.Deflate))}
	fill(w)
	a.fail(w.Flush())
}

// addPicture starts to draw a figure as a PNG file in the background, so the figure must not change afterwards. The
// picture is stored in the zip before the next text file.
func (a *archive) addPicture(name string, f layout.Figure, plan *layout.Plan, density float64) {
	d := drawing{name, make(chan []byte, 1)}
	go func() { d.png <- raster.Draw(f, plan, density) }()
	a.drawing = append(a.drawing, d)
	a.storePictures(2 * runtime.GOMAXPROCS(0))
}

// storePictures waits for the oldest pictures and stores them in the zip, until no more than latest are pending. PNG
// files need no more compression.
func (a *archive) storePictures(latest int) {
	for ; len(a.drawing) > latest; a.drawing = a.drawing[1:] {
		_, err := a.create(a.drawing[0].name, zip.Store).Write(<-a.drawing[0].png)
		a.fail(err)
	}
}

// drain copies the text of every spool, in order, to the given writer.
func (a *archive) drain(to writer) {
	for _, s := range a.spools {
		a.fail(s.Flush())
		_, err := to.ReadFrom(io.NewSectionReader(s.file, 0, math.MaxInt64))
		a.fail(err)
	}
}
