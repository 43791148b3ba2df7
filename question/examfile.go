package question

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// WriteJSON writes the exam as exam.json, with a line for each question.
func (e *Exam) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := e.appendJSON(appendString(fmt.Appendf(nil, "{\n  \"format\": %d,\n  \"seed\": ", Format), e.Seed))
	for i := range e.Papers {
		paper := &e.Papers[i]
		line = appendPaper(line, paper.ID, paper.Student, len(paper.Questions), func(dst []byte, n int) []byte {
			return paper.Questions[n].AppendJSON(dst)
		})
		if i+1 < len(e.Papers) {
			line = append(line, ',')
		}
		_, _ = out.Write(line) // Flush reports the first error
		line = line[:0]
	}
	_, _ = out.WriteString(endOfExam)
	return out.Flush()
}

// SelfCheckJSON returns the record that a self-check worksheet carries: an
// exam of one paper, without seed or keys.
func SelfCheckJSON(heading Heading, sheet Sheet) []byte {
	data := heading.appendJSON(fmt.Appendf(nil, "{\n  \"format\": %d", Format))
	data = appendPaper(data, sheet.ID, nil, len(sheet.Items), func(dst []byte, n int) []byte { return sheet.Items[n].AppendJSON(dst) })
	return append(data, endOfExam...)
}

const endOfExam = "\n  ]\n}\n"

func (h Heading) appendJSON(dst []byte) []byte {
	for _, field := range [][2]string{
		{"title", h.Title}, {"course", h.Course}, {"instructions", h.Instructions}, {"scheme", h.Scheme.String()}, {"page", h.Page.String()},
	} {
		if field[1] != "" {
			dst = appendString(fmt.Appendf(dst, ",\n  %q: ", field[0]), field[1])
		}
	}
	return append(dst, ",\n  \"papers\": ["...)
}

func appendPaper(dst []byte, id PaperID, student *Student, count int, appendQuestion func([]byte, int) []byte) []byte {
	dst = appendString(append(dst, "\n    {\"id\": "...), string(id))
	if student != nil {
		fields, _ := json.Marshal(student) // strings always marshal
		dst = append(append(dst, `, "student": `...), fields...)
	}
	dst = append(dst, `, "questions": [`...)
	for n := range count {
		dst = append(appendQuestion(append(dst, "\n      "...), n), ',')
	}
	return append(dst[:len(dst)-1], "\n    ]}"...)
}

type examRecord struct {
	Format       int    `json:"format"`
	Seed         string `json:"seed"`
	Title        string `json:"title"`
	Course       string `json:"course"`
	Instructions string `json:"instructions"`
	Scheme       string `json:"scheme"`
	Page         string `json:"page"`
	Papers       []struct {
		ID        PaperID  `json:"id"`
		Student   *Student `json:"student"`
		Questions []record `json:"questions"`
	} `json:"papers"`
}

// ParseExam reads exam.json and solves its questions. Call Fault before
// relying on what was printed from it.
func ParseExam(data []byte) (*Exam, error) { return parseExam(data, true) }

// ParseSelfCheck reads what SelfCheckJSON wrote, and solves its questions.
func ParseSelfCheck(data []byte) (*Exam, error) { return parseExam(data, false) }

func parseExam(data []byte, needsKeys bool) (*Exam, error) {
	var r examRecord
	if err := json.Unmarshal(data, &r); err != nil && r.Format <= Format {
		return nil, jsonFault(data, err)
	}
	if err := cmp.Or(checkFormat(r.Format), r.checkSize()); err != nil {
		return nil, err
	}
	scheme, schemeErr := ParseScheme(cmp.Or(r.Scheme, GATE.String()))
	page, pageErr := ParsePageSize(cmp.Or(r.Page, A4.String()))
	if err := cmp.Or(schemeErr, pageErr); err != nil {
		return nil, err
	}
	exam := &Exam{Heading: Heading{r.Title, r.Course, r.Instructions, scheme, page}, Seed: r.Seed}
	if err := exam.Complete(); err != nil {
		return nil, err
	}
	seen := map[PaperID]bool{}
	for i, stored := range r.Papers {
		if stored.ID == "" || seen[stored.ID.normal()] {
			return nil, fmt.Errorf("paper %d has no id of its own", i+1)
		}
		seen[stored.ID.normal()] = true
		paper := Paper{ID: stored.ID, Student: stored.Student, Questions: make([]Question, len(stored.Questions))}
		for n := range stored.Questions {
			var err error
			if paper.Questions[n], err = stored.Questions[n].question(needsKeys); err != nil {
				return nil, fmt.Errorf("paper %s, question %d: %w", stored.ID, n+1, err)
			}
			// Matched papers share their shapes, which are most of a question's memory.
			if t := paper.Questions[n].Tree; i > 0 {
				if first := exam.Papers[0].Questions[n].Tree; first.Top == t.Top && slices.Equal(first.Nodes, t.Nodes) {
					t.Shape = first.Shape
				}
			}
		}
		if r.Papers[i].Questions = nil; i > 0 && paper.Total() != exam.Papers[0].Total() {
			return nil, fmt.Errorf("paper %s carries %s and the first carries %s", paper.ID, paper.Total().Display(), exam.Papers[0].Total())
		}
		exam.Papers = append(exam.Papers, paper)
	}
	return exam, nil
}

func (r *examRecord) checkSize() error {
	if len(r.Papers) == 0 {
		return errors.New("it has no papers")
	}
	for i, paper := range r.Papers {
		if len(paper.Questions) == 0 {
			return fmt.Errorf("paper %d has no questions", i+1)
		}
		if len(paper.Questions) != len(r.Papers[0].Questions) {
			return fmt.Errorf("paper %d has %d questions and paper 1 has %d", i+1, len(paper.Questions), len(r.Papers[0].Questions))
		}
	}
	return CheckSize(len(r.Papers), len(r.Papers[0].Questions))
}
