package exam

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"gametree/internal/textfile"
	"gametree/question/paper"
)

// ErrNoQuestions refuses a PDF that is not a self-check worksheet.
var ErrNoQuestions = errors.New("this PDF does not carry its questions, as only a self-check worksheet does")

// readSelfCheck reads the questions that are attached to a worksheet.
func readSelfCheck(file io.ReadSeeker) (*paper.Exam, error) {
	attached, err := findStream(file, "EmbeddedFile", func([]byte) bool { return true })
	if err != nil {
		return nil, err
	} else if attached == nil {
		return nil, ErrNoQuestions
	}
	exam, err := paper.ParseSelfCheck(attached)
	if err != nil {
		return nil, fmt.Errorf("its attached questions cannot be read: %w", err)
	}
	exam.Printing.SelfCheck = true
	return exam, nil
}

// PrintingOf returns the options with which an exam was printed. A record of format 1 does not say, so the PDFs in dir
// are read to find out whether the worksheet is a self-check one, and whether the key has worked solutions.
func PrintingOf(record *paper.Exam, dir string) paper.Printing {
	printing := record.Printing
	switch {
	case record.ID != "" || printing != paper.Printing{}:
	case record.ForClass():
		printing.Solutions = hasSolutions(filepath.Join(dir, "key.pdf")) || hasSolutions(filepath.Join(dir, "key-01.pdf"))
	default:
		sheet, _, err := loadRecord(filepath.Join(dir, "worksheet.pdf"))
		printing.SelfCheck = err == nil && sheet.Papers[0].ID == record.Papers[0].ID
	}
	return printing
}

// hasSolutions reports whether a key of format 1 has the heading of its worked solutions.
func hasSolutions(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	page, _ := findStream(file, "", func(page []byte) bool { return bytes.Contains(page, []byte("(Worked solutions)Tj")) })
	return page != nil
}

// findStream returns the content of a PDF's first stream whose /Type is streamType and whose content wanted accepts, or
// nil. A page's stream has the type "".
func findStream(file io.ReadSeeker, streamType string, wanted func([]byte) bool) (content []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil { // pdfcpu may panic on a damaged file
			err = fmt.Errorf("the PDF is damaged: %v", fault)
		}
	}()
	settings := model.NewStatelessConfiguration()
	settings.Limits.MaxInputBytes, settings.Limits.MaxDecodeBytes = textfile.MaxFile, textfile.MaxFile
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	document, err := pdfcpu.Read(context.Background(), file, settings)
	if err != nil {
		return nil, fmt.Errorf("the PDF is damaged: %w", err)
	}
	// Scan the objects directly: using the PDF's table of attachments would mean validating the whole file.
	for number := range *document.Size {
		entry := document.Table[number]
		if entry == nil {
			continue
		}
		stream, ok := entry.Object.(types.StreamDict)
		if !ok || *cmp.Or(stream.Type(), new("")) != streamType {
			continue
		}
		if err := stream.DecodeWithLimit(textfile.MaxFile); err != nil {
			return nil, fmt.Errorf("its attachment is damaged: %w", err)
		} else if wanted(stream.Content) {
			return stream.Content, nil
		}
	}
	return nil, nil
}
