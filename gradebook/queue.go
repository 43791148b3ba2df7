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
	"gametree/question/paper"
)

// Case is one decision for a teacher. It settles all of its doubts.
type Case struct {
	*Doubt // the first
	// Key names the case for as long as it stands.
	Key    string
	Doubts Doubts
	// Choices are rulings of which any one would settle it, likeliest first. One
	// on an answer names no student and no question: it is to be made for each doubt's.
	Choices []Ruling
	// Mixed says that the doubts are about different questions, so that no one key or marks fit them all.
	Mixed bool
}

// Continues reports whether the case is the one with a key, or has been taken from it.
func (k *Case) Continues(key string) bool { return k.Key == key || strings.HasPrefix(k.Key, key+"/") }

// Typable reports whether one answer, as typed, would mean the same for all of the case's doubts.
func (k *Case) Typable() bool {
	if k.Part == nil || k.Reason == Unmarked {
		return false
	}
	return !k.Mixed || k.Reason != MissingPage && len(k.Part.Options) == 0
}

// Queue returns all that is under review, in the order to work through it: whose each entry is, what could not be
// read, and last the handwriting and what is marked by hand, one question at a time.
// The cases with the given keys are taken apart, doubt by doubt.
func (c *Class) Queue(apart ...string) []*Case {
	var queue []*Case
	byKey := map[string]*Case{}
	for _, d := range c.Doubts.Open() {
		key := d.caseKey()
		if d.Part != nil && (key == "" || slices.Contains(apart, key)) {
			key = fmt.Sprint(cmp.Or(key, string(d.Reason)), "/", d.EntryNumber(), "/", d.Question)
		}
		k := byKey[key]
		if k == nil {
			k = &Case{Doubt: d, Key: key}
			queue, byKey[key] = append(queue, k), k
		}
		k.Doubts, k.Mixed = append(k.Doubts, d), k.Mixed || d.Part != nil && d.Part.ID != k.Part.ID
	}
	absent := c.Missing()
	for _, k := range queue {
		if k.Part == nil {
			k.offerEntries(absent)
		} else {
			k.offerAnswers()
		}
	}
	slices.SortStableFunc(queue, compareCases)
	return queue
}

// caseKey returns what doubts share if they are settled together, or nothing for an answer that stands alone.
func (d *Doubt) caseKey() string {
	switch {
	case d.Reason == Rival:
		return "rivals " + d.Student.ID
	case d.Reason == Unmarked:
		return fmt.Sprint(d.Reason, " ", d.Question, " ", d.Student.ID)
	case d.Reason == UnsureBlanks:
		return fmt.Sprint("blanks ", d.Choices[0].Upload)
	case d.Part == nil:
		return fmt.Sprint("entry ", d.Entry.Number)
	case d.Reason == MissingPage:
		return fmt.Sprint(d.Reason, " ", d.Entry.Number)
	case d.Reason == Unreadable:
		return fmt.Sprintf("%s %s %q", d.Reason, d.First, spreadsheet.Fold(d.Typed))
	case d.Reason == Retyped:
		return fmt.Sprintf("%s %s %q %q", d.Reason, d.First, d.Typed, d.Choices[0].Text)
	}
	return ""
}

// compareCases puts whole entries first. It keeps the boxes of one question together,
// and within them those on one tree.
func compareCases(a, b *Case) int {
	stages := []Reason{MissingPage, UnsureMark, Retyped, Unreadable, Handwritten, Unmarked}
	order := cmp.Or(slices.Index(stages, a.Reason)-slices.Index(stages, b.Reason), a.First.Compare(b.First))
	if order == 0 && a.Reason == Handwritten {
		return cmp.Compare(a.Part.ID, b.Part.ID)
	}
	return order
}

// offerAnswers offers marks for what a person has to mark, and else the answers that may have been meant.
func (k *Case) offerAnswers() {
	if full := Points(k.Part.Marks); k.Reason == Handwritten || k.Reason == Unmarked {
		for _, marks := range slices.Compact([]Points{full, full / 2, 0}) {
			k.Choices = append(k.Choices, Ruling{Act: Set, Marks: &marks})
		}
		return
	}
	for _, text := range append(k.readings(), "-") {
		k.Choices = append(k.Choices, Ruling{Act: Answer, Text: text})
	}
	for _, r := range k.Doubt.Choices {
		if r.Marks != nil { // as for two marks, which may count as a wrong answer
			k.Choices = append(k.Choices, Ruling{Act: Set, Marks: r.Marks, Why: r.Why})
		}
	}
}

// offerEntries gathers the doubts' choices, with setting aside last.
// For an entry that points to nobody it first offers the absent students, if they are few.
func (k *Case) offerEntries(absent []paper.Student) {
	const few = 5
	for _, d := range k.Doubts {
		for _, choice := range d.Choices {
			if !slices.ContainsFunc(k.Choices, func(other Ruling) bool { return reflect.DeepEqual(other, choice) }) {
				k.Choices = append(k.Choices, choice)
			}
		}
	}
	place := func(r Ruling) int { return slices.Index([]Act{Confirm, Assign, Ignore}, r.Act) }
	slices.SortStableFunc(k.Choices, func(a, b Ruling) int { return place(a) - place(b) })
	if open := k.Choices[0]; open.Act == Assign && open.Student == "" && len(absent) <= few {
		for i, student := range absent {
			open.Student = student.ID
			k.Choices = slices.Insert(k.Choices, i, open)
		}
	}
}

// readings returns the answers that may have been meant, of those that can be read on every paper. No key is consulted.
func (k *Case) readings() []string {
	const most = 6
	if !k.Typable() {
		return nil
	}
	var texts []string
	for _, choice := range k.Doubt.Choices {
		texts = append(texts, choice.Text)
	}
	if k.Reason == Unreadable {
		texts = append(texts, readablePieces(&k.Part.Item, k.Typed)...)
	}
	for i := 0; k.Part.Form == question.MCQ && i < len(k.Part.Options); i++ {
		texts = append(texts, k.Part.AsLetters(question.Option(i).String()))
	}
	var readings []string
	for _, text := range texts {
		if slices.ContainsFunc(k.Doubts, func(d *Doubt) bool { return !reads(&d.Part.Item, text) }) {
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
	differs := func(d *Doubt) bool { return !grader.SameAnswer(&d.Part.Item, text, spelled) }
	if slices.ContainsFunc(k.Doubts, differs) {
		return text
	}
	return spelled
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
