package export

import (
	"archive/zip"
	"bufio"
	"io"
	"os"
	"time"
)

// archive is a zip file being written. It takes one file at a time, so pictures
// go straight in while the text that shows them waits in spools.
type archive struct {
	zip *zip.Writer
	err error // the first
}

// spool is text that waits in a temporary file.
type spool struct {
	writer
	file *os.File
}

// writeArchive makes a zip file of what fill adds, with so many spools.
func writeArchive(out writer, spools int, fill func(*archive, []spool) error) error {
	a := &archive{zip: zip.NewWriter(out)}
	var waiting []spool
	for range spools {
		file, err := os.CreateTemp("", "gametree-export")
		if err != nil {
			return err
		}
		defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
		waiting = append(waiting, spool{writer{bufio.NewWriter(file)}, file})
	}
	if err := fill(a, waiting); err != nil {
		return err
	}
	if a.err != nil {
		return a.err
	}
	return a.zip.Close()
}

func (a *archive) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// create starts a file. Its date is fixed, so that equal questions give equal bytes.
func (a *archive) create(name string, method uint16) io.Writer {
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	file, err := a.zip.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: modified})
	if err != nil {
		a.fail(err)
		return io.Discard
	}
	return file
}

// addText adds the file that fill writes.
func (a *archive) addText(name string, fill func(writer)) {
	w := writer{bufio.NewWriter(a.create(name, zip.Deflate))}
	fill(w)
	a.fail(w.Flush())
}

// addPicture adds a file that is compressed already.
func (a *archive) addPicture(name string, data []byte) {
	_, err := a.create(name, zip.Store).Write(data)
	a.fail(err)
}

// drain copies a spool's text.
func (a *archive) drain(s spool, to writer) {
	a.fail(s.Flush())
	_, err := s.file.Seek(0, io.SeekStart)
	a.fail(err)
	_, err = to.ReadFrom(s.file)
	a.fail(err)
}
