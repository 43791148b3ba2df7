package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zlib"
)

// encoder holds the buffers that are reused from one picture to the next. It replaces image/png, which cannot write
// 4-bit grey and takes several times as long to write 8-bit grey.
type encoder struct {
	rows       []byte
	compressed bytes.Buffer
	compressor *zlib.Writer
}

// encode returns the canvas as a PNG file of 4-bit grey.
func (c *canvas) encode() []byte {
	c.rows = c.rows[:0]
	for y := range c.height {
		c.rows = append(c.rows, 0) // no filter
		end := len(c.rows) + (c.width+1)/2
		for row := c.ink[y*c.stride:][:c.stride]; len(row) >= 8; row = row[8:] {
			// Pack the high four bits of each of eight pixels into four bytes.
			packed := binary.BigEndian.Uint64(row) >> 4 & 0x0f0f0f0f0f0f0f0f
			packed = (packed | packed>>4) & 0x00ff00ff00ff00ff
			packed = (packed | packed>>8) & 0x0000ffff0000ffff
			c.rows = binary.BigEndian.AppendUint32(c.rows, ^uint32(packed|packed>>16))
		}
		c.rows = c.rows[:end]
	}
	// None of these can fail: the level is valid, and the output is a buffer.
	if c.compressor == nil {
		c.compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed)
	}
	c.compressed.Reset()
	c.compressor.Reset(&c.compressed)
	_, _ = c.compressor.Write(c.rows)
	_ = c.compressor.Close()

	header := binary.BigEndian.AppendUint32(nil, uint32(c.width))
	header = binary.BigEndian.AppendUint32(header, uint32(c.height))
	header = append(header, 4, 0, 0, 0, 0) // four bits, grey, and the default methods
	file := append(make([]byte, 0, c.compressed.Len()+64), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "IDAT", c.compressed.Bytes())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
