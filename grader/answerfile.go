package grader

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"gametree/question"
)

// AnswerFile is a student's file of answers, split into lines but not yet read against a paper.
type AnswerFile struct {
	Paper     question.PaperID // empty if the file names none
	PaperLine int
	Notes     []string // on the lines that were passed over
	lines     []answerLine
}

type answerLine struct {
	line, number int
	text         string
}

var (
	paperLine    = pattern(`(?i)^"?paper(?:[ _]?id)?"?(?:\s*[:=,;\t]\s*|\s+|$)"?([^"#]*?)"?[\s,;]*(?:#.*)?$`)
	headingLine  = pattern(`(?i)^(?:name|student|roll|id|date|course|class|section)\b[\w .]*[:=]`)
	numberedLine = pattern(`(?i)^"?(?:q(?:uestion|ues)?\.?\s*(?:no\.?\s*)?)?\(?(\d{1,9})"?(\s*[.)]{0,2}\s*[:=]|\s*[.)]{1,2}|\s*[,;|]|\s|-|–|$)(.*)$`)
	dashThenWord = pattern(`(?i)^[-–—]\s*(?:[({]?(?:[a-d]\b|[a-d]{2}|l ?\d)|none|option)`)
	comment      = pattern(`\s#(?:\D.*)?$`)
)

// ParseAnswers splits a file into numbered answers. Lines above the first of
// them, such as a title, are passed over with a note. Any later line that is not an answer is an error.
func ParseAnswers(text string) (*AnswerFile, error) {
	const mostLines = 10_000
	f := &AnswerFile{}
	var errs []error
	i := -1
	for line := range strings.Lines(text) {
		i++
		line = strings.TrimSpace(width.Fold.String(strings.ReplaceAll(line, "\u00a0", " ")))
		if strings.Trim(line, ",;\t ") == "" || line[0] == '#' {
			continue
		}
		if len(f.lines)+len(f.Notes)+len(errs) == mostLines || len(line) > 2*longestAnswer {
			return nil, fmt.Errorf("line %d: the file is past the limit of 10,000 answers, or this line is far longer than any", i+1)
		}
		if m := paperLine().FindStringSubmatch(line); m != nil {
			if id := question.PaperID(m[1]); f.Paper != "" && id != "" && !strings.EqualFold(m[1], string(f.Paper)) {
				errs = append(errs, fmt.Errorf("line %d names paper %.20q, but line %d names %.20q", i+1, id, f.PaperLine, f.Paper))
			} else if id != "" {
				f.Paper, f.PaperLine = id, i+1
			}
		} else if answer, ok := splitAnswer(line); ok {
			answer.line = i + 1
			f.lines = append(f.lines, answer)
		} else if len(f.lines) == 0 && !startsWithDigit(line) || headingLine().MatchString(line) {
			f.Notes = append(f.Notes, fmt.Sprintf("line %d is not an answer and was passed over: %.40q", i+1, line))
		} else {
			errs = append(errs, fmt.Errorf("line %d: %.40q does not start with a question's number, as in \"1: B\"", i+1, line))
		}
	}
	if len(f.lines) == 0 && len(errs) == 0 {
		errs = append(errs, errors.New(`it has no answers: write a line for each question, as in "1: B"`))
	}
	return f, firstFew(errs)
}

func splitAnswer(line string) (answerLine, bool) {
	m := numberedLine().FindStringSubmatch(line)
	// A bare "3" or "3.0" is an answer that has lost its number, and "4 .5" could be two things.
	if m == nil || startsWithDigit(line) && (m[2] == "" || strings.TrimSpace(m[2]) == "." && startsWithDigit(m[3])) {
		return answerLine{}, false
	}
	number, _ := strconv.Atoi(m[1])
	text := comment().ReplaceAllString(m[3], "")
	if m[2] == "-" || m[2] == "–" {
		text = "- " + text // in "1-3" the dash may or may not be a minus sign
	}
	if text = strings.TrimSpace(text); dashThenWord().MatchString(text) {
		text = strings.TrimLeft(text, "-–— ")
	}
	return answerLine{number: number, text: text}, true
}

// StartsForm reports whether a first line is that of a file of answers, and not an answer to question 1.
func StartsForm(line string) bool { return formStart().MatchString(line) }

var formStart = pattern(`(?i)^(?:#(?:\D|$)|paper ?:|q\d+[:.)]|(?:[2-9]|\d\d+):)`)

// WithoutNumber returns an answer without a leading "3:", if it has its question's number so.
func WithoutNumber(line string, number int) string {
	return strings.TrimPrefix(line, strconv.Itoa(number)+":")
}

func firstFew(errs []error) error {
	const most = 10
	if len(errs) > most {
		errs = append(errs[:most], fmt.Errorf("and %d more", len(errs)-most))
	}
	return errors.Join(errs...)
}

// For returns what was typed for each of the paper's questions. A number that
// the paper lacks, or two different answers to one question, is an error.
func (f *AnswerFile) For(paper *question.Paper) ([]string, error) {
	chosen := make([]answerLine, len(paper.Questions))
	var errs []error
	for _, line := range f.lines {
		if line.number < 1 || line.number > len(chosen) {
			errs = append(errs, fmt.Errorf("line %d: there is no question %d; the paper has %s",
				line.line, line.number, question.Count(len(chosen), "question", "questions")))
			continue
		}
		switch earlier := &chosen[line.number-1]; {
		case IsBlank(earlier.text):
			*earlier = line
		case !IsBlank(line.text) && !sameAnswer(&paper.Questions[line.number-1].Item, earlier.text, line.text):
			errs = append(errs, fmt.Errorf("line %d: question %d is answered %.30q here but %.30q on line %d; keep one",
				line.line, line.number, line.text, earlier.text, earlier.line))
		}
	}
	typed := make([]string, len(chosen))
	for i, line := range chosen {
		typed[i] = line.text
	}
	return typed, firstFew(errs)
}

// sameAnswer reports whether two spellings mean the same.
func sameAnswer(it *question.Item, a, b string) bool {
	if tidy(a) == tidy(b) || IsBlank(a) && IsBlank(b) {
		return true
	}
	first, err := Read(it, a)
	second, otherErr := Read(it, b)
	if err != nil || otherErr != nil {
		return false
	}
	if estimate, ok := first.(question.Estimate); ok {
		other, _ := second.(question.Estimate)
		return estimate.Exact.Cmp(other.Exact) == 0
	}
	return first.Accepts(second)
}
