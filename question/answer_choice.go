package question

import (
	"math/big"
	"math/bits"
	"strings"
)

// OptionCount is how many options a generated mcq or msq has.
const OptionCount = 4

// MaxOptions is the most options that a teacher's question may have.
const MaxOptions = 6

// Choice is a set of options: bit 0 is A.
type Choice uint8

// Option returns the choice of the i-th option alone.
func Option(i int) Choice { return 1 << i }

// Has reports whether the i-th option is chosen.
func (c Choice) Has(i int) bool { return c&Option(i) != 0 }

// Len returns how many options are chosen.
func (c Choice) Len() int { return bits.OnesCount8(uint8(c)) }

// Indexes returns the chosen options, from 0.
func (c Choice) Indexes() []int {
	var chosen []int
	for i := range MaxOptions {
		if c.Has(i) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

// String spells the choice as GATE's keys do: "A;C".
func (c Choice) String() string {
	var letters []string
	for _, i := range c.Indexes() {
		letters = append(letters, "ABCDEF"[i:i+1])
	}
	return strings.Join(letters, ";")
}

// Display implements Answer.
func (c Choice) Display() string { return c.String() }

// Accepts implements Answer.
func (c Choice) Accepts(given Answer) bool { return given == Answer(c) }

// SortKey implements Answer.
func (c Choice) SortKey() float64 { return float64(c.Len()) }

// Distance implements Answer.
func (c Choice) Distance(other Answer) float64 {
	o, _ := other.(Choice)
	return float64((c ^ o).Len())
}

// Share implements Divisible, for the usual number of options. See Part.Share.
func (c Choice) Share(given Answer) *big.Rat { return c.shareAmong(OptionCount, given) }

func (c Choice) shareAmong(options int, given Answer) *big.Rat {
	chosen, _ := given.(Choice)
	return setShare((chosen & c).Len(), c.Len(), (chosen &^ c).Len(), options-c.Len())
}

// The types of Choice.
var (
	mcqType = &AnswerType{Control: OptionList, example: always("B"), read: readChoice}
	msqType = &AnswerType{Control: OptionList, example: always("A;C"), read: readChoice}
)
