package gradebook

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/internal/spreadsheet"
	"gametree/question"
)

// Case is one decision for a teacher. It settles all of its doubts.
type Case struct {
	// Key names the case for as long as it stands.
	Key    string
	Cause  Cause // of its first doubt
	Doubts []*Doubt
	// Choices are rulings of which any one would settle it, likeliest first. One
	// on an answer names no student and no question: it is to be made for each doubt's.
	Choices []Ruling

	// The rest is set for a case about answers. Label is as on the exam's first paper, and Part is the first doubt's.
	Label question.Label
	Part  *question.Part
	// Mixed says that the doubts are about different questions, so that no one key or marks fit them all.
	Mixed bool

	parts []*question.Part
}

// Continues reports whether the case is the one with a key, or has been taken from it.
func (k *Case) Continues(key string) bool { return k.Key == key || strings.HasPrefix(k.Key, key+"/") }

// Typable reports whether one answer, as typed, would mean the same for all of the case's doubts.
func (k *Case) Typable() bool {
	if k.Part == nil || k.Cause == Unmarked {
		return false
	}
	return !k.Mixed || k.Cause != MissingPage && len(k.Part.Options) == 0
}

// Queue returns all that is under review, in the order to work through it: whose each entry is, what could not be
// read, and last the handwriting and what is marked by hand, one question at a time. The cases with the given keys are
// taken apart, doubt by
// doubt.
func (c *Class) Queue(apart ...string) []*Case {
	results := map[string]*Result{}
	var absent []*Result
	for _, r := range c.Results {
		results[r.Student.ID] = r
		if r.Status == Absent && r.student.onRoster != nil {
			absent = append(absent, r)
		}
	}
	var queue []*Case
	byKey := map[string]*Case{}
	for _, d := range c.Doubts {
		if d.IsNote() {
			continue
		}
		label, part := results[d.Student.ID].partInDoubt(d)
		key := caseKey(d, label)
		if part != nil && (key == "" || slices.Contains(apart, key)) {
			key = fmt.Sprint(cmp.Or(key, string(d.Cause)), "/", d.EntryNumber(), "/", d.Question)
		}
		k := byKey[key]
		if k == nil {
			k = &Case{Key: key, Cause: d.Cause, Label: label, Part: part}
			queue, byKey[key] = append(queue, k), k
		}
		k.Doubts, k.parts = append(k.Doubts, d), append(k.parts, part)
		k.Mixed = k.Mixed || part != nil && part.ID != k.Part.ID
	}
	for _, k := range queue {
		k.offer()
		k.suggest(absent)
	}
	sortCases(queue)
	return queue
}

// partInDoubt returns the part that a doubt is about, if it is about one, and its label on the exam's first paper.
func (r *Result) partInDoubt(d *Doubt) (question.Label, *question.Part) {
	if d.Question == (question.Label{}) || r.Report == nil {
		return question.Label{}, nil
	}
	return r.Unshuffled(d.Question), r.Paper.Part(d.Question)
}

// caseKey returns what doubts share if they are settled together, or nothing for an answer that stands alone.
func caseKey(d *Doubt, label question.Label) string {
	switch {
	case d.Cause == Rival:
		return "rivals " + d.Student.ID
	case d.Cause == Unmarked:
		return fmt.Sprint(d.Cause, " ", d.Question, " ", d.Student.ID)
	case d.Cause == UnsureBlanks:
		return fmt.Sprint("blanks ", d.Choices[0].Upload)
	case label == question.Label{}:
		return fmt.Sprint("entry ", d.Entry.Number)
	case d.Cause == MissingPage:
		return fmt.Sprint(d.Cause, " ", d.Entry.Number)
	case d.Cause == Unreadable:
		return fmt.Sprintf("%s %s %q", d.Cause, label, spreadsheet.Fold(d.Typed))
	case d.Cause == Retyped:
		return fmt.Sprintf("%s %s %q %q", d.Cause, label, d.Typed, d.Choices[0].Text)
	}
	return ""
}

// sortCases keeps the boxes of one question together, and within them those on one tree.
func sortCases(queue []*Case) {
	stage := func(k *Case) int {
		if k.Part == nil {
			return 0
		}
		order := []Cause{MissingPage, UnsureMark, Contradicted, Retyped, Unreadable, Handwritten, Unmarked}
		return 1 + slices.Index(order, k.Cause)
	}
	slices.SortStableFunc(queue, func(a, b *Case) int {
		order := cmp.Or(cmp.Compare(stage(a), stage(b)), a.Label.Compare(b.Label))
		if order == 0 && a.Cause == Handwritten {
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
	case k.Cause == Handwritten, k.Cause == Unmarked:
		full := Points(k.Part.Marks)
		for _, marks := range slices.Compact([]Points{full, full / 2, 0}) {
			k.Choices = append(k.Choices, Ruling{Act: Set, Marks: &marks})
		}
	default:
		for _, text := range append(k.readings(), "-") {
			k.Choices = append(k.Choices, Ruling{Act: Answer, Text: text})
		}
		for _, r := range k.Doubts[0].Choices {
			if r.Act == Set && r.Marks != nil { // as for two marks, which may count as a wrong answer
				k.Choices = append(k.Choices, Ruling{Act: Set, Marks: r.Marks, Why: r.Why})
			}
		}
	}
}

// offerEntries gathers the doubts' choices, with setting aside last.
func (k *Case) offerEntries() {
	for _, act := range []Act{Confirm, Assign, Ignore} {
		for _, d := range k.Doubts {
			for _, choice := range d.Choices {
				same := func(other Ruling) bool { return reflect.DeepEqual(other, choice) }
				if choice.Act == act && !slices.ContainsFunc(k.Choices, same) {
					k.Choices = append(k.Choices, choice)
				}
			}
		}
	}
}

// suggest offers those who have no answers as the owners of an entry that points to nobody, if they are few.
func (k *Case) suggest(absent []*Result) {
	const few = 5
	needsStudent := len(k.Choices) > 0 && k.Choices[0].Act == Assign && k.Choices[0].Student == ""
	if len(absent) > few || !needsStudent {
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
	for _, choice := range k.Doubts[0].Choices {
		texts = append(texts, choice.Text)
	}
	if k.Cause == Unreadable {
		texts = append(texts, readablePieces(&k.Part.Item, k.Doubts[0].Typed)...)
	}
	for i := 0; k.Part.Form == question.MCQ && i < len(k.Part.Options); i++ {
		texts = append(texts, k.Part.AsLetters(question.Option(i).String()))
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
	spelled := k.Part.AsLetters(answer.String())
	differs := func(part *question.Part) bool { return !grader.SameAnswer(&part.Item, text, spelled) }
	if slices.ContainsFunc(k.parts, differs) {
		return text
	}
	return spelled
}

func (k *Case) allRead(text string) bool {
	return !slices.ContainsFunc(k.parts, func(part *question.Part) bool { return !reads(&part.Item, text) })
}

func reads(it *question.Item, text string) bool {
	answer, err := it.Read(text)
	return err == nil && answer != nil && !it.IsBlank(text)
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
