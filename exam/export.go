package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
	"gametree/templates/pdf"
)

// VolumeSize is the most questions, or parts of questions, in one volume of a book.
const VolumeSize = 5000

// mostInMemory is the limit on questions for a format that must read them all before it writes the first.
const mostInMemory = 100_000

// Export says how to write an exam or a bank for another tool.
type Export struct {
	Format *Format
	// Heading is used for a bank, which has none of its own. An exam keeps its own heading.
	Heading  paper.Heading
	Title    string           // in place of the heading's
	Scheme   *question.Scheme // in place of the heading's
	Observer Observer         // is told where the other tool marks differently, or gives an answer away
}

// Exported is one file of an export.
type Exported struct {
	Content Content
	Suffix  string // what its name has before the extension, such as -2 for a second volume
	IsKey   bool   // it has the answers to the file before it
}

// Export returns the source as files for another tool, or as the volumes of a book.
func (s *Source) Export(ctx context.Context, how Export) ([]Exported, error) {
	return how.files(ctx, s.CheckedQuestions(ctx), s.Exam)
}

// Export returns the bank as a file in any format, or as the volumes of a book.
func (b *Bank) Export(ctx context.Context, how Export) ([]Exported, error) {
	if how.Format == BankFormat {
		return []Exported{{Content: func(w io.Writer) error { return b.Write(ctx, w) }}}, nil
	}
	return how.files(ctx, b.Questions(ctx), nil)
}

func (how Export) files(ctx context.Context, questions paper.Stream, e *paper.Exam) ([]Exported, error) {
	what := export.Source{
		Heading: how.Heading, Questions: questions, Exam: e, Choices: generator.Choices,
		Note: func(note string) { how.Observer.Tell(note) },
	}
	if e != nil {
		what.Heading = e.Heading
	}
	what.Title = cmp.Or(how.Title, what.Title)
	if how.Scheme != nil {
		what.Scheme, what.Override = *how.Scheme, true
	}
	if err := what.Complete(); err != nil {
		return nil, err
	}
	if how.Format == bookFormat {
		return how.volumes(ctx, what)
	}
	if e == nil && how.Format.inChapters {
		chapters, err := paper.Chapters(atMost(questions, how.Format.Name))
		if err != nil {
			return nil, err
		}
		what.Questions = how.inOrder(ctx, chapters)
	}
	files := []Exported{{Content: func(w io.Writer) error { return how.Format.write(w, what) }}}
	if e != nil && how.Format.Name == "docx" {
		files = append(files, Exported{func(w io.Writer) error { return export.WriteWordKey(w, what) }, "-key", true})
	}
	return files, nil
}

// volumes reads all the questions, and returns their book as one PDF for each volume.
func (how Export) volumes(ctx context.Context, what export.Source) ([]Exported, error) {
	if what.Exam != nil {
		what.Questions = paper.Distinct(what.Questions)
	}
	chapters, err := paper.Chapters(atMost(what.Questions, "pdf"))
	if err != nil {
		return nil, err
	}
	if len(chapters) == 0 {
		return nil, errors.New("there is no question to make a book of")
	}
	for i := 0; what.Override && i < len(chapters); i++ {
		for _, q := range chapters[i].Questions {
			q.Scheme = nil
		}
	}
	stage := how.Observer.Stage("Setting the book", 2*paper.QuestionsIn(chapters))
	volumes := paper.Volumes(chapters, VolumeSize)
	files := make([]Exported, len(volumes))
	for i, volume := range volumes {
		book := pdf.Book{Heading: what.Heading, Chapters: volume, Volume: i + 1, Volumes: len(volumes), Progress: stage.Add}
		files[i].Content = func(w io.Writer) error { return book.Write(ctx, w) }
		if len(volumes) > 1 {
			files[i].Suffix = fmt.Sprint("-", i+1)
		}
	}
	return files, nil
}

// literally keeps question.ParseText from finding emphasis or powers in a text.
var literally = strings.NewReplacer("*", `\*`, "^", `\^`)

// inOrder yields the chapters' questions, with each chapter's title on its first question, and reports progress.
func (how Export) inOrder(ctx context.Context, chapters []paper.Chapter) paper.Stream {
	stage := how.Observer.Stage("Writing questions", paper.QuestionsIn(chapters))
	return func(yield func(*paper.Numbered, error) bool) {
		for _, chapter := range chapters {
			for i, q := range chapter.Questions {
				if q.Title = ""; i == 0 {
					q.Title = fmt.Sprint("Chapter ", chapter.Number, ": ", literally.Replace(chapter.Title))
				}
				if err := ctx.Err(); !yield(q, err) || err != nil {
					return
				}
				stage.Step()
			}
		}
	}
}

// atMost passes questions on, and ends with an error if they are too many for a format that holds them in memory.
func atMost(questions paper.Stream, format string) paper.Stream {
	count := 0
	return checked(questions, func(err error) error {
		if count++; err == nil && count > mostInMemory {
			return fmt.Errorf("%s takes at most 100,000 questions: take fewer, or write csv or json", format)
		}
		return err
	})
}
