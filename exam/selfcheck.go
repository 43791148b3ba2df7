package exam

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"gametree/internal/textfile"
	"gametree/question"
)

// ErrNoQuestions refuses a worksheet that is not a self-check one.
var ErrNoQuestions = errors.New("this worksheet does not carry its questions, so it cannot be graded by itself")

// readSelfCheck reads the questions that are attached to a worksheet.
func readSelfCheck(file io.ReadSeeker) (exam *question.Exam, err error) {
	defer func() {
		if fault := recover(); fault != nil { // a PDF is too intricate for its reader to be trusted not to panic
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
	// Going by the objects, and not by the catalogue's name tree, spares validating the whole file.
	for number := range *document.Size {
		entry := document.Table[number]
		if entry == nil {
			continue
		}
		stream, ok := entry.Object.(types.StreamDict)
		if !ok || stream.Type() == nil || *stream.Type() != "EmbeddedFile" {
			continue
		}
		if err := stream.DecodeWithLimit(textfile.MaxFile); err != nil {
			return nil, fmt.Errorf("its attachment is damaged: %w", err)
		}
		exam, err = question.ParseSelfCheck(stream.Content)
		if err != nil {
			return nil, fmt.Errorf("its attached questions cannot be read: %w", err)
		}
		return exam, nil
	}
	return nil, ErrNoQuestions
}
