package kinds

import (
	"math/big"
	"slices"

	"gametree/question"
)

// maxUnexplained is how many slips may use numbers that no leaf has, before errors stop being carried forward.
const maxUnexplained = 3

// shareLeft returns (items − lost) / items, or 0 if that is negative.
func shareLeft(items, lost int) *big.Rat { return big.NewRat(int64(max(0, items-lost)), int64(items)) }

// roteShare caps plain, the fraction of an answer that matches the key, at a quarter: see question.Working.Rote.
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
