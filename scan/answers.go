package scan

import (
	"cmp"
	"slices"
	"strings"

	"gametree/question"
	"gametree/templates/layout"
)

// Answer is what a field says, as a student could have typed it. It has no text if it is blank or in doubt.
type Answer struct {
	Label question.Label
	Text  string
	Doubt Doubt
	// Readings are a few answers that doubtful bubbles may mean, the likeliest first.
	Readings []string
	// Inked has the indexes, as in Sheet.Doubtful, of the doubtful bubbles that hold the student's ink, rather than a
	// crease, a glare or a line that crosses the bubble.
	Inked []int
}

// Doubt is the reason why a person has to check an answer.
type Doubt uint8

// The doubts.
const (
	Sure Doubt = iota
	UnsureMark
	TwoMarks
	Incomplete
	Handwritten
)

func (d Doubt) String() string {
	return [...]string{
		Sure:        "",
		UnsureMark:  "a bubble is neither plainly marked nor plainly empty",
		TwoMarks:    "bubbles are marked that exclude each other",
		Incomplete:  "a digit of the number is missing",
		Handwritten: "its box has writing or some other mark in it",
	}[d]
}

// readFields sets the sheet's Answers, Roll, Marked and Doubtful from its bubbles' verdicts.
func (s *Sheet) readFields() {
	next := 0
	for i := range s.fields {
		f := &s.fields[i]
		answer := Answer{Label: f.Label()}
		first := next
		for _, row := range f.Groups {
			answer.Doubt = max(answer.Doubt, checkRow(row, s.bubbles[next:][:len(row.X)]))
			next += len(row.X)
		}
		own := s.bubbles[first:next]
		if f.Kind == layout.BoxField && s.flat.written(f.Inside) {
			answer.Doubt = Handwritten
		}
		if answer.Doubt == Sure {
			answer.Text, answer.Doubt = spell(f, pick(f, own, 0))
		}
		if answer.Doubt != Sure && answer.Doubt != Handwritten {
			answer.Readings = readings(f, own)
			for j := range own {
				if own[j].verdict == doubtful && own[j].inked() {
					answer.Inked = append(answer.Inked, first+j)
				}
			}
		}
		if f.Kind == layout.RollField {
			s.Roll = &answer
		} else if f.Kind != layout.NameField {
			s.Answers = append(s.Answers, answer)
		}
	}
	s.Marked, s.Doubtful = s.indexes(marked), s.indexes(doubtful)
}

func (s *Sheet) indexes(v verdict) []int {
	found := []int{}
	for i := range s.bubbles {
		if s.bubbles[i].verdict == v {
			found = append(found, i)
		}
	}
	return found
}

// checkRow returns the doubt about a row. If a row that takes one mark has several, checkRow makes them all doubtful.
func checkRow(row layout.BubbleRow, bubbles []bubble) Doubt {
	marks, doubt := 0, Sure
	for i := range bubbles {
		switch bubbles[i].verdict {
		case marked:
			marks++
		case doubtful:
			doubt = UnsureMark
		case empty, erased:
		}
	}
	if row.Any || marks < 2 {
		return doubt
	}
	for i := range bubbles {
		if bubbles[i].verdict == marked {
			bubbles[i].verdict = doubtful
		}
	}
	return TwoMarks
}

// pick returns the labels that are marked in each row. The i-th doubtful bubble counts if bit i of chosen is set.
func pick(f *layout.Field, bubbles []bubble, chosen int) [][]string {
	picked := make([][]string, len(f.Groups))
	for i, row := range f.Groups {
		for j, label := range row.Labels {
			v := bubbles[j].verdict
			if v == marked || v == doubtful && chosen&1 != 0 {
				picked[i] = append(picked[i], label)
			}
			if v == doubtful {
				chosen >>= 1
			}
		}
		bubbles = bubbles[len(row.Labels):]
	}
	return picked
}

// readings returns the answers that a field could mean, by taking each doubtful bubble as marked and as empty.
// Readings that count the darker bubbles as marked come first.
func readings(f *layout.Field, bubbles []bubble) []string {
	const mostDoubts, mostReadings, halfway = 6, 4, 0.15
	unsure := slices.DeleteFunc(slices.Clone(bubbles), func(b bubble) bool { return b.verdict != doubtful })
	if len(unsure) > mostDoubts {
		return nil
	}
	ways, weights := make([]int, 1<<len(unsure)), make([]float64, 1<<len(unsure))
	for chosen := range ways {
		ways[chosen] = chosen
		for i, b := range unsure {
			weights[chosen] += float64(chosen>>i&1) * (b.ink.mean - halfway)
		}
	}
	slices.SortStableFunc(ways, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	var texts []string
	for _, chosen := range ways {
		for _, picked := range completions(f, pick(f, bubbles, chosen)) {
			text, doubt := spell(f, picked)
			if doubt == Sure && text != "" && !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts[:min(len(texts), mostReadings)]
}

// completions returns the picked labels unchanged or, for a number with a digit missing, the number's two possible
// meanings: that the digits were put in the wrong rows, or that zeros were left out.
func completions(f *layout.Field, picked [][]string) [][][]string {
	if _, doubt := spell(f, picked); doubt != Incomplete {
		return [][][]string{picked}
	}
	first, point := 0, len(picked)-f.Decimals
	if f.Groups[0].Labels[0] == layout.MinusLabel {
		first++
	}
	digits := slices.DeleteFunc(slices.Clone(picked[first:point]), func(labels []string) bool { return labels == nil })
	closed := slices.Concat(picked[:first], make([][]string, point-first-len(digits)), digits, picked[point:])
	zeroed := slices.Clone(picked)
	for i := first; i < len(zeroed) && len(slices.Concat(picked[first:]...)) > 0; i++ {
		if zeroed[i] == nil {
			zeroed[i] = []string{"0"}
		}
	}
	return [][][]string{closed, zeroed}
}

// spell returns the answer that the labels picked in each row make, such as "A;C" or "-3.5", or "" and a doubt.
func spell(f *layout.Field, picked [][]string) (string, Doubt) {
	all := slices.Concat(picked...)
	for i, row := range f.Groups {
		if !row.Any && len(picked[i]) > 1 {
			return "", TwoMarks
		}
	}
	switch {
	case len(all) == 0:
		return "", Sure
	case f.Kind == layout.ChoiceField:
		return strings.Join(all, ";"), Sure
	case f.Kind != layout.LeavesField:
		return spellNumber(f, picked)
	case len(all) > 1 && f.Groups[len(picked)-1].Name == layout.NoneLabel && picked[len(picked)-1] != nil:
		return "", TwoMarks
	}
	return strings.Join(all, ", "), Sure
}

// spellNumber is spell for a number. Rows may be empty before the first digit and after the last decimal. Any other
// empty row makes the number Incomplete: a 3 in the row of tens alone could mean 3 or 30.
func spellNumber(f *layout.Field, picked [][]string) (string, Doubt) {
	sign, digits := "", ""
	for i, labels := range picked {
		switch {
		case f.Groups[i].Labels[0] == layout.MinusLabel:
			sign = strings.Join(labels, "")
		case labels == nil:
			digits += " "
		default:
			digits += labels[0]
		}
	}
	point := len(digits) - f.Decimals
	whole, fraction := strings.TrimLeft(digits[:point], " "), strings.TrimRight(digits[point:], " ")
	if whole+fraction == "" || strings.Contains(whole+fraction, " ") {
		return "", Incomplete
	}
	if f.Kind == layout.RollField {
		return whole, Sure
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		whole = "0"
	}
	return sign + strings.TrimSuffix(whole+"."+fraction, "."), Sure
}
