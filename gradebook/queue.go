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
	*Doubt // the first of Doubts
	// Key identifies the case from one call of Queue to the next.
	Key    string
	Doubts Doubts
	// Choices are rulings of which any one would settle the case, likeliest first. A choice about an answer names no
	// student or question: the caller makes it once for each doubt, with that doubt's student and question.
	Choices []Ruling
	// Mixed says that the doubts are about different questions, so that no one key or marks fit them all.
	Mixed bool
}

// Continues reports whether the case has this key, or was split off the case with this key by Queue's apart.
func (k *Case) Continues(key string) bool { return k.Key == key || strings.HasPrefix(k.Key, key+"/") }

// Typable reports whether one answer, as typed, would mean the same for all of the case's doubts.
func (k *Case) Typable() bool {
	if k.Part == nil || k.Reason == Unmarked {
		return false
	}
	return !k.Mixed || k.Reason != MissingPage && len(k.Part.Options) == 0
}

// Queue returns all that is under review, in the order to work through it: whose each entry is, what could not be read,
// and last the handwriting and what is marked by hand, one question at a time. A case about answers whose key is in
// apart is split into a case for each doubt.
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

// caseKey returns a key that is equal for doubts which are settled together, or "" for an answer that stands alone.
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

// compareCases puts cases about whole entries first, and orders the others by reason and then by question. Handwritten
// answers to one question are grouped by the tree that was asked about.
func compareCases(a, b *Case) int {
	stages := []Reason{MissingPage, UnsureMark, Retyped, Unreadable, Handwritten, Unmarked}
	order := cmp.Or(slices.Index(stages, a.Reason)-slices.Index(stages, b.Reason), a.First.Compare(b.First))
	if order == 0 && a.Reason == Handwritten {
		return cmp.Compare(a.Part.ID, b.Part.ID)
	}
	return order
}

// offerAnswers sets k.Choices: full, half or no marks for what a person marks, and otherwise the likely answers.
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

// offerEntries sets k.Choices to its doubts' choices, with Ignore last. If the first choice assigns the entry but names
// no student, and at most five students are absent, a choice for each absent student goes before it.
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

// readings returns up to six answers that may have been meant and are valid for every doubt's part. It uses no key.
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

// respelled returns an answer in a key's spelling, for feedback to quote, or as it is if that would change its meaning.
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

// readablePieces returns the longest runs of words in typed that are each a valid answer. Before them, as its first
// element, it puts all the runs joined by commas.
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
