package grader

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// AnswerFile is a student's file of answers, split into lines but not yet read against a paper.
type AnswerFile struct {
	Paper     paper.ID // empty if the file names none
	PaperLine int
	Notes     []string // a sentence for each line that was passed over, such as a title
	lines     []answerLine
}

type answerLine struct {
	line  int
	label question.Label
	text  string
	// more holds the unnumbered lines that follow, from line moreAt on. Only traces, node values and
	// answers that are marked by hand may have any.
	more   []string
	moreAt int
}

var (
	paperLine    = pattern(`(?i)^"?paper(?:[ _]?id)?"?(?:\s*[:=,;\t]\s*|\s+|$)"?([^"#]*?)"?[\s,;]*(?:#.*)?$`)
	headingLine  = pattern(`(?i)^(?:name|student|roll|id|date|course|class|section)\b[\w .]*[:=]`)
	numberedLine = pattern(`(?i)^"?(?:q(?:uestion|ues)?\.?\s*(?:no\.?\s*)?)?\(?(\d{1,9})"?` +
		`(\s*[.)]{0,2}\s*[:=]|\s*[.)]{1,2}|\s*[,;|]|\s|-|$)(.*)$`)
	partLine     = pattern(`(?i)^("?(?:q(?:uestion)?\.? ?)?\d{1,9})\.?\(?([a-l])\)?("?\s*[:=,;|].*|\)?\.?\s+\S.*)$`)
	partFirst    = pattern(`(?i)^\(?([a-l])(?:\)\s*[:=]?|\s*[:=]|\.\s)\s*(.*)$`)
	dashThenWord = pattern(`(?i)^-\s*(?:[({]?(?:[a-f]\b|[a-f]{2}|l ?\d)|none|option)`)
	comment      = pattern(`\s#(?:\D.*)?$`)
)

// ParseAnswers splits a file into numbered answers. Lines above the first answer, and headings such as "Name: …", are
// passed over with a note. Any other unnumbered line is kept with the answer above it, for [AnswerFile.For] to judge.
func ParseAnswers(text string) (*AnswerFile, error) {
	const mostLines = 10_000
	f := &AnswerFile{}
	var errs []error
	i := -1
	for line := range strings.Lines(text) {
		i++
		line = strings.TrimSpace(tree.Normalize(line))
		if strings.Trim(line, ",;\t ") == "" || line[0] == '#' {
			continue
		}
		if len(f.lines)+len(f.Notes)+len(errs) == mostLines || len(line) > 2*question.LongestAnswer {
			return nil, fmt.Errorf(
				"line %d: the file is past the limit of 10,000 answers, or this line is far longer than any", i+1)
		}
		if err := f.take(i+1, line); err != nil {
			errs = append(errs, err)
		}
	}
	if len(f.lines) == 0 && len(errs) == 0 {
		errs = append(errs, errors.New(`it has no answers: write a line for each question, as in "1: B"`))
	}
	return f, firstFew(errs)
}

// take adds a line that is neither empty nor a comment.
func (f *AnswerFile) take(number int, line string) error {
	if m := paperLine().FindStringSubmatch(line); m != nil {
		return f.name(number, paper.ID(m[1]))
	}
	answer, isAnswer := splitAnswer(line)
	switch {
	case isAnswer:
		answer.line = number
		f.lines = append(f.lines, answer)
	case startsWithDigit(line):
		return unnumberedLineError(number, line)
	case len(f.lines) == 0 || headingLine().MatchString(line):
		f.Notes = append(f.Notes, fmt.Sprintf("line %d is not an answer and was passed over: %.40q", number, line))
	default:
		last := &f.lines[len(f.lines)-1]
		last.more, last.moreAt = append(last.more, comment().ReplaceAllString(line, "")), cmp.Or(last.moreAt, number)
	}
	return nil
}

// name sets f.Paper from the line with that number. An empty id is ignored, and a second, different id is an error.
func (f *AnswerFile) name(number int, id paper.ID) error {
	if id == "" {
		return nil
	}
	if f.Paper != "" && !strings.EqualFold(string(id), string(f.Paper)) {
		return fmt.Errorf("line %d names paper %.20q, but line %d names %.20q", number, id, f.PaperLine, f.Paper)
	}
	f.Paper, f.PaperLine = id, number
	return nil
}

func unnumberedLineError(number int, line string) error {
	return fmt.Errorf("line %d: %.40q does not start with a question's number, as in \"1: B\"", number, line)
}

func splitAnswer(line string) (answerLine, bool) {
	// "1a: 3" is part (a). "1 (a) 3" may instead be option A of question 1, so place decides that from the paper.
	if m := partLine().FindStringSubmatch(line); m != nil {
		answer, ok := splitAnswer(m[1] + m[3])
		answer.label.Part = partNumber(m[2])
		return answer, ok
	}
	m := numberedLine().FindStringSubmatch(line)
	if m == nil {
		return answerLine{}, false
	}
	// A bare "3" or "3.0" is an answer that has lost its number, and "4 .5" could be two things.
	bareNumber := m[2] == "" || strings.TrimSpace(m[2]) == "." && startsWithDigit(m[3])
	if startsWithDigit(line) && bareNumber {
		return answerLine{}, false
	}
	number, _ := strconv.Atoi(m[1])
	text := comment().ReplaceAllString(m[3], "")
	if m[2] == "-" {
		text = "- " + text // in "1-3" the dash may or may not be a minus sign
	}
	text = strings.TrimSpace(text)
	if dashThenWord().MatchString(text) || strings.HasSuffix(m[2], ":") && strings.HasPrefix(m[3], "- ") {
		text = strings.TrimSpace(strings.TrimPrefix(text, "-")) // the dash is punctuation, as in "1 - B" and "1:- 3"
	}
	return answerLine{label: question.Label{Number: number}, text: text}, true
}

// StartsForm reports whether a first line of input starts a file of answers, as "paper: A" and "Q1: B" do. If not, the
// line may be a bare answer to question 1.
func StartsForm(line string) bool { return formStart().MatchString(line) }

var formStart = pattern(`(?i)^(?:#(?:\D|$)|paper ?:|q\d+[:.)]|(?:[2-9]|\d\d+)[a-l]?:)`)

// WithoutNumber returns line without a leading label and colon: for label 3, "3: B" gives " B" and "4: B" is kept.
func WithoutNumber(line string, label question.Label) string {
	return strings.TrimPrefix(line, label.String()+":")
}

func firstFew(errs []error) error {
	const most = 10
	if len(errs) > most {
		errs = append(errs[:most], fmt.Errorf("and %d more", len(errs)-most))
	}
	return errors.Join(errs...)
}

// For returns what was typed for each of the paper's parts, in order, with "" where the file has nothing. A number that
// the paper lacks, two different answers to a part, or a further line after a one-line answer is an error.
func (f *AnswerFile) For(p *paper.Paper) ([]string, error) {
	chosen := map[question.Label]answerLine{}
	var errs []error
	for _, line := range f.lines {
		part, err := line.place(p)
		switch earlier := chosen[line.label]; {
		case err != nil:
			errs = append(errs, err)
		case part == nil:
		case part.IsBlank(earlier.text):
			chosen[line.label] = line
		case !part.IsBlank(line.text) && !SameAnswer(&part.Item, earlier.text, line.text):
			errs = append(errs, fmt.Errorf("line %d: question %s is answered %.30q here but %.30q on line %d; keep one",
				line.line, line.label, line.text, earlier.text, earlier.line))
		}
	}
	var typed []string
	for _, label := range p.Labels() {
		typed = append(typed, chosen[label].text)
	}
	return typed, firstFew(errs)
}

// place returns the part that the line answers. It corrects a.label to fit the paper, and joins a.more onto a.text. In
// a question with parts, "1: (a) 3" is part (a), and a bare "1:" gives a nil part with no error. In an mcq or msq
// without parts, "1a) L4" is option A.
func (a *answerLine) place(p *paper.Paper) (*question.Part, error) {
	number := a.label.Number
	if number < 1 || number > len(p.Questions) {
		return nil, fmt.Errorf("line %d: there is no question %d; the paper has %s",
			a.line, number, question.Count(len(p.Questions), "question", "questions"))
	}
	parts := p.Questions[number-1].Parts
	lacksPart := len(parts) > 1 && a.label.Part == 0
	if m := partFirst().FindStringSubmatch(a.text); lacksPart && m != nil {
		a.label.Part, a.text = partNumber(m[1]), m[2]
	} else if len(parts) == 1 && a.label.Part > 0 && parts[0].Form.HasOptions() {
		a.text, a.label.Part = "("+a.label.Letter()+") "+a.text, 0
	}
	part := p.Part(a.label)
	saysNothing := lacksPart && a.text == ""
	switch {
	case a.more == nil && (part != nil || saysNothing):
	case part == nil && len(parts) == 1:
		return nil, fmt.Errorf("line %d: question %d has no parts", a.line, number)
	case part == nil:
		return nil, fmt.Errorf("line %d: question %d has the parts %[2]da to %s; give each a line, as in \"%[2]da: …\"",
			a.line, number, question.Label{Number: number, Part: len(parts)})
	case part.ByHand():
		a.text = strings.TrimSpace(a.text + " " + strings.Join(a.more, " "))
	case part.Control() == question.TraceBoxes, part.Control() == question.ValueBoxes:
		a.text = strings.TrimPrefix(a.text+"; "+strings.Join(a.more, "; "), "; ")
	default:
		return nil, unnumberedLineError(a.moreAt, a.more[0])
	}
	return part, nil
}

func partNumber(letter string) int { return int(strings.ToLower(letter)[0]-'a') + 1 }

// SameAnswer reports whether the typed texts a and b give the same answer to an item, or are both blank.
func SameAnswer(it *question.Item, a, b string) bool {
	if strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) || it.IsBlank(a) && it.IsBlank(b) {
		return true
	}
	first, err := it.Read(a)
	second, otherErr := it.Read(b)
	if err != nil || otherErr != nil {
		return false
	}
	return first.Accepts(second) && first.Distance(second) == 0
}

// pattern compiles a regular expression when it is first needed, not at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }
