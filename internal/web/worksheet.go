package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"gametree/generator"
	"gametree/internal/folder"
	"gametree/internal/output"
	"gametree/question"
)

// The form's limits. The command line goes further.
const (
	mostQuestions = 100
	mostPapers    = 50
)

type worksheetRequest struct {
	screen
	Settings  settings       `json:"settings"`
	Title     string         `json:"title"`
	Course    string         `json:"course"`
	Page      string         `json:"page"`
	Count     int            `json:"count"`
	Papers    int            `json:"papers"`
	SelfCheck bool           `json:"selfCheck"`
	Seed      generator.Seed `json:"seed"` // the preview's, so that the download is the same exam
}

func (s *server) exam(ctx context.Context, request worksheetRequest) (*question.Exam, error) {
	switch {
	case request.Count < 1 || request.Count > mostQuestions:
		return nil, fmt.Errorf("the number of questions must be from 1 to %d", mostQuestions)
	case request.Papers < 1 || request.Papers > mostPapers:
		return nil, fmt.Errorf("the number of different papers must be from 1 to %d", mostPapers)
	case request.SelfCheck && request.Papers > 1:
		return nil, fmt.Errorf("self-check goes with one paper, not %d: the file would let each student work out every key", request.Papers)
	}
	seed := cmp.Or(request.Seed, s.seed())
	exam := &question.Exam{Heading: question.Heading{Title: request.Title, Course: request.Course}, Seed: string(seed)}
	spec, err := request.Settings.spec()
	var pageErr error
	exam.Page, pageErr = question.ParsePageSize(request.Page)
	if err := cmp.Or(err, pageErr, exam.Complete()); err != nil {
		return nil, err
	}
	exam.Papers, err = generator.Papers(ctx, generator.Order{Sections: []generator.Section{{Spec: spec, Count: request.Count}}, Papers: request.Papers, Seed: seed})
	return exam, err
}

type previewView struct {
	Seed  string     `json:"seed"`
	Title string     `json:"title"`
	Under string     `json:"under"`
	Notes []string   `json:"notes"`
	Items []itemView `json:"items"`
}

func (s *server) worksheetPreview(ctx context.Context, request worksheetRequest) (previewView, error) {
	exam, err := s.exam(ctx, request)
	if err != nil {
		return previewView{}, err
	}
	sheet := exam.Papers[0].Sheet()
	view := previewView{Seed: exam.Seed, Title: exam.Title, Notes: append([]string{}, folder.Unprintable(exam.Heading, nil)...)}
	if view.Under = question.Count(len(sheet.Items), "question", "questions") + " · " + sheet.Total.Display(); exam.Course != "" {
		view.Under = exam.Course + " · " + view.Under
	}
	for i := range sheet.Items {
		item, err := request.item(&sheet.Items[i], false)
		if err != nil {
			return view, err
		}
		view.Items = append(view.Items, item)
	}
	return view, nil
}

// memory is a folder.Sink that keeps files in memory.
type memory struct {
	mu    sync.Mutex
	files map[string][]byte
}

func (m *memory) Write(name string, content output.Content) error {
	var file bytes.Buffer
	err := content(&file)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.files[name] = file.Bytes()
	return err
}

func (s *server) worksheetZip(ctx context.Context, request worksheetRequest) (download, error) {
	exam, err := s.exam(ctx, request)
	if err != nil {
		return nil, err
	}
	sink := &memory{files: map[string][]byte{}}
	if err := (folder.Exam{Exam: exam, Class: request.Papers > 1, SelfCheck: request.SelfCheck}).Write(ctx, sink); err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(sink.files)) {
		file, err := z.CreateHeader(&zip.FileHeader{Name: "exam/" + name, Method: zip.Deflate, Modified: s.now()})
		if err != nil {
			return nil, err
		}
		_, _ = file.Write(sink.files[name]) // Close reports it
	}
	err = z.Close()
	return archive.Bytes(), err
}
