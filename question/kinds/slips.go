package kinds

import (
	"math/big"
	"slices"

	"gametree/question"
)

// maxUnexplained is how many slips with numbers from no leaf end the carrying forward of errors.
const maxUnexplained = 3

// shareLeft returns the share of the items that are not lost.
func shareLeft(items, lost int) *big.Rat { return big.NewRat(int64(max(0, items-lost)), int64(items)) }

// roteShare returns what a rote answer keeps of the share that is plainly right in it: a quarter at most.
func roteShare(plain *big.Rat) *big.Rat {
	return slices.MinFunc([]*big.Rat{plain, big.NewRat(1, 4)}, (*big.Rat).Cmp)
}

// valuePattern watches for values that are written by a pattern: always the first child's, always the
// last's, or all alike.
type valuePattern struct {
	earlier                     string
	notFirst, notLast, notAlike bool
}

func (p *valuePattern) note(written, first, last string) {
	p.notFirst, p.notLast = p.notFirst || written != first, p.notLast || written != last
	p.notAlike = p.notAlike || p.earlier != "" && written != p.earlier
	p.earlier = written
}

func (p *valuePattern) holds() bool { return !p.notFirst || !p.notLast || !p.notAlike }

// describeSlips words the first few slips, and flags them all.
func describeSlips(slips []question.Slip) (f question.Feedback) {
	const most = 4
	for i, slip := range slips {
		if i < most {
			f.Lines = append(f.Lines, slip.Text)
		}
		f = f.At(question.Faulty, slip.Node)
	}
	if more := len(slips) - most; more > 0 {
		f.Lines = append(f.Lines, question.Count(more, "later slip is", "later slips are")+" not listed.")
	}
	return f
}
