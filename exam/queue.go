package exam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/question"
)

// Case is one decision for a teacher. It settles all of its flags.
type Case struct {
	// Key names the case for as long as it stands.
	Key    string
	Reason Reason
	Flags  []*Flag
	// Choices are rulings of which any one would settle it, likeliest first. One
	// on an answer names no student and no question: it is to be made for each flag's.
	Choices []Ruling

	// The rest is set for a case about answers. Label is as on the exam's first paper, and Part is the first flag's.
	Label question.Label
	Part  *question.Part
	// Mixed says that the flags are about different questions, so that no one key or marks fit them all.
	Mixed bool

	parts []*question.Part
}

// Continues reports whether the case is the one with a key, or has been taken from it.
func (k *Case) Continues(key string) bool { return k.Key == key || strings.HasPrefix(k.Key, key+"/") }

// Typable reports whether one answer, as typed, would mean the same for all of the case's flags.
func (k *Case) Typable() bool {
	return k.Part != nil && (!k.Mixed || k.Reason != MissingPage && len(k.Part.Options) == 0)
}

// Queue returns all that is under review, in the order to work through it: whose each entry is, what could not be
// read, and last the handwriting, one question at a time. The cases with the given keys are taken apart, flag by flag.
func (c *Class) Queue(apart ...string) []*Case {
	standings := map[string]*Standing{}
	var absent []*Standing
	for i := range c.Standings {
		s := &c.Standings[i]
		standings[s.Student.ID] = s
		if s.State == Absent && s.seat.current {
			absent = append(absent, s)
		}
	}
	var queue []*Case
	byKey := map[string]*Case{}
	for _, f := range c.Flags {
		if f.IsNote() {
			continue
		}
		label, part := standings[f.Student.ID].flagged(f)
		key := caseKey(f, label)
		if part != nil && (key == "" || slices.Contains(apart, key)) {
			key = fmt.Sprint(cmp.Or(key, string(f.Reason)), "/", f.Entry.Number, "/", f.Question)
		}
		k := byKey[key]
		if k == nil {
			k = &Case{Key: key, Reason: f.Reason, Label: label, Part: part}
			queue, byKey[key] = append(queue, k), k
		}
		k.Flags, k.parts = append(k.Flags, f), append(k.parts, part)
		k.Mixed = k.Mixed || part != nil && part.ID != k.Part.ID
	}
	for _, k := range queue {
		k.offer()
		k.suggest(absent)
	}
	sortCases(queue)
	return queue
}

// flagged returns the part that a flag is about, if it is about one, and its label on the exam's first paper.
func (s *Standing) flagged(f *Flag) (question.Label, *question.Part) {
	if f.Question == (question.Label{}) || s == nil || s.Report == nil {
		return question.Label{}, nil
	}
	for i := range s.Report.Results {
		if r := &s.Report.Results[i]; r.Label == f.Question {
			return s.Unshuffled(r.Label), r.Part
		}
	}
	return question.Label{}, nil
}

// caseKey returns what flags share if they are settled together, or nothing for an answer that stands alone.
func caseKey(f *Flag, label question.Label) string {
	switch {
	case f.Reason == Rival:
		return "rivals " + f.Student.ID
	case label == question.Label{}:
		return fmt.Sprint("entry ", f.Entry.Number)
	case f.Reason == MissingPage:
		return fmt.Sprint(f.Reason, " ", f.Entry.Number)
	case f.Reason == Unreadable:
		return fmt.Sprintf("%s %s %q", f.Reason, label, spreadsheet.Fold(f.Typed))
	case f.Reason == Retyped:
		return fmt.Sprintf("%s %s %q %q", f.Reason, label, f.Typed, f.Choices[0].Text)
	}
	return ""
}

// sortCases keeps the boxes of one question together, and within them those on one tree.
func sortCases(queue []*Case) {
	stage := func(k *Case) int {
		if k.Part == nil {
			return 0
		}
		return 1 + slices.Index([]Reason{MissingPage, UnsureMark, Retyped, Unreadable, Handwritten}, k.Reason)
	}
	slices.SortStableFunc(queue, func(a, b *Case) int {
		order := cmp.Or(cmp.Compare(stage(a), stage(b)), compareLabels(a.Label, b.Label))
		if order == 0 && a.Reason == Handwritten {
			return cmp.Compare(a.Part.ID, b.Part.ID)
		}
		return order
	})
}

// offer gives the case its choices.
func (k *Case) offer() {
	switch {
	case k.Part == nil:
		k.offerEntries()
	case k.Reason == Handwritten:
		full := Points(k.Part.Marks)
		for _, marks := range slices.Compact([]Points{full, full / 2, 0}) {
			k.Choices = append(k.Choices, Ruling{Act: Set, Marks: &marks})
		}
	default:
		for _, text := range append(k.readings(), "-") {
			k.Choices = append(k.Choices, Ruling{Act: Answer, Text: text})
		}
		for _, r := range k.Flags[0].Choices {
			if r.Act == Set && r.Marks != nil { // as for two marks, which may count as a wrong answer
				k.Choices = append(k.Choices, Ruling{Act: Set, Marks: r.Marks, Why: r.Why})
			}
		}
	}
}

// Foresee returns the paper by which a ruling would have an entry marked, and the marks, if that is clear.
func (c *Class) Foresee(r Ruling) (Copy, *grader.Report) {
	if r.Act != Assign || c.admitAssignment(&r) != nil {
		return Copy{}, nil
	}
	s := c.roll.sittings[r.Entry-1]
	paper, err := c.roll.paperNamed(s, r.Paper, s.edition)
	if err != nil || s.Scan != nil { // a page need not have every answer
		return Copy{}, nil
	}
	return paper, c.terms.marking(paper.Edition).Grade(paper.Paper, s.typed(paper))
}

// offerEntries gathers the flags' choices, with setting aside last.
func (k *Case) offerEntries() {
	for _, act := range []Act{Assign, Ignore} {
		for _, f := range k.Flags {
			for _, choice := range f.Choices {
				if choice.Act == act && !slices.Contains(k.Choices, choice) {
					k.Choices = append(k.Choices, choice)
				}
			}
		}
	}
}

// suggest offers those who have no answers as the owners of an entry that points to nobody, if they are few.
func (k *Case) suggest(absent []*Standing) {
	const few = 5
	if len(absent) > few || len(k.Choices) == 0 || k.Choices[0].Act != Assign || k.Choices[0].Student != "" {
		return
	}
	open := k.Choices[0]
	for i, s := range absent {
		open.Student = s.Student.ID
		k.Choices = slices.Insert(k.Choices, i, open)
	}
}

// readings returns the answers that may have been meant, of those that can be read on every paper. No key is consulted.
func (k *Case) readings() []string {
	const most = 6
	if !k.Typable() {
		return nil
	}
	var texts []string
	for _, choice := range k.Flags[0].Choices {
		texts = append(texts, choice.Text)
	}
	if k.Reason == Unreadable {
		texts = append(texts, readablePieces(&k.Part.Item, k.Flags[0].Typed)...)
	}
	for i := 0; k.Part.Form == question.MCQ && i < len(k.Part.Options); i++ {
		texts = append(texts, question.Option(i).String())
	}
	var readings []string
	for _, text := range texts {
		if !k.allRead(text) {
			continue
		}
		if text = k.respelled(text); !slices.Contains(readings, text) {
			readings = append(readings, text)
		}
	}
	return readings[:min(most, len(readings))]
}

// respelled spells an answer as a key would be, since feedback quotes it, unless that changes its meaning.
func (k *Case) respelled(text string) string {
	answer, _ := k.Part.Read(text) // it has been read
	differs := func(part *question.Part) bool { return !grader.SameAnswer(&part.Item, text, answer.String()) }
	if slices.ContainsFunc(k.parts, differs) {
		return text
	}
	return answer.String()
}

func (k *Case) allRead(text string) bool {
	return !slices.ContainsFunc(k.parts, func(part *question.Part) bool { return !reads(&part.Item, text) })
}

func reads(it *question.Item, text string) bool {
	answer, err := it.Read(text)
	return err == nil && answer != nil && !question.IsBlank(text)
}

// readablePieces returns the longest runs of words that are answers by themselves, after all of them together.
func readablePieces(it *question.Item, typed string) []string {
	const mostWords = 30
	words := strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(" \t\n?!|", r) })
	words = words[:min(len(words), mostWords)]
	var pieces []string
	for start := 0; start < len(words); start++ {
		for end := len(words); end > start; end-- {
			piece := strings.TrimRight(strings.Join(words[start:end], " "), ",;")
			if reads(it, piece) {
				pieces, start = append(pieces, piece), end-1
				break
			}
		}
	}
	return append([]string{strings.Join(pieces, ", ")}, pieces...)
}
