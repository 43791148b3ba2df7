package generator

import (
	"encoding/binary"
	"errors"

	"gametree/question"
)

// Reserve keeps the trees of a self-check worksheet, whose keys anyone can work out, apart from those of every exam
// with the same seed. The seed sets one tree in 16 aside: self-check worksheets use only those trees, and exams never
// use them. A scarce source, such as a game or a small bank, has no trees to spare, so exams use all of it. The zero
// value sets nothing aside.
type Reserve struct {
	Seed      Seed
	SelfCheck bool // the request is for a self-check sheet
	// NoScarce forbids scarce sources to a self-check worksheet, since an exam of the same seed could use the same
	// trees.
	NoScarce bool
	// Optional lets papers that run short of trees use those that are set aside. That is safe only if no exam and
	// self-check sheet will share the seed.
	Optional bool
}

const (
	reserveShare = 16
	// largeSupply is the fewest trees of one shape, or questions in a bank, that do not count as scarce.
	largeSupply = 1000
)

// ErrReserved refuses papers that could be made only if they shared trees across the Reserve.
var ErrReserved = shortage(errors.New(
	"there are too few trees to keep a self-check sheet apart from an exam of the same seed"))

// allows reports whether the request may use a question's tree. scarce says that the tree is from a scarce source.
func (r Reserve) allows(q *question.Question, scarce bool) bool {
	if r.Seed == "" || scarce {
		return !r.NoScarce
	}
	digest := r.Seed.digest("reserve")
	salt := binary.BigEndian.Uint64(digest[:])
	return (scramble(salt^uint64(q.TreeHash()))%reserveShare == 0) == r.SelfCheck
}
