package question

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// TreeHash stands for a tree that is to be avoided. It is short, since an exam stores one for each such tree:
// the rare tree that shares a hash with an avoided tree is merely avoided too.
type TreeHash uint32

// TreeHash is equal for questions on the same tree, whatever they ask and whoever moves first. A game's position counts
// as one tree, however much of it is shown, and so does each size of uniform tree. A question with no tree is hashed by
// its Fingerprint. Exams store the hash, so it must not change.
func (q *Question) TreeHash() TreeHash {
	var space [512]byte
	spelled := space[:0]
	switch {
	case q.Tree == nil:
		spelled = fmt.Append(spelled, q.Fingerprint)
	case q.Tree.StartKey() != "":
		spelled = append(spelled, q.Tree.StartKey()...)
	case q.Target.Branching > 0:
		spelled = fmt.Append(spelled, q.Target.Branching, "^", q.Target.Depth)
	default:
		spelled = q.Tree.Append(spelled)
	}
	sum := sha256.Sum256(spelled)
	return TreeHash(binary.BigEndian.Uint32(sum[:]))
}

// TreeSet is a set of trees, as their hashes in rising order. It is never changed in place.
type TreeSet []TreeHash

// With returns the set with more trees in it.
func (s TreeSet) With(more ...TreeHash) TreeSet {
	if len(more) == 0 {
		return s
	}
	all := slices.Concat(s, more)
	slices.Sort(all)
	return slices.Compact(all)
}

// Has reports whether a question's tree is in the set.
func (s TreeSet) Has(q *Question) bool {
	if len(s) == 0 {
		return false
	}
	_, found := slices.BinarySearch(s, q.TreeHash())
	return found
}

// MarshalText spells the gaps between the hashes as varints, in base64: under 3 characters a tree for a million.
func (s TreeSet) MarshalText() ([]byte, error) {
	var gaps []byte
	var last TreeHash
	for _, hash := range s {
		gaps, last = binary.AppendUvarint(gaps, uint64(hash-last)), hash
	}
	return base64.StdEncoding.AppendEncode(nil, gaps), nil
}

// UnmarshalText reads what MarshalText wrote.
func (s *TreeSet) UnmarshalText(text []byte) error {
	damaged := errors.New("its list of excluded trees cannot be read")
	gaps, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return damaged
	}
	*s = nil
	for hash := uint64(0); len(gaps) > 0; {
		gap, size := binary.Uvarint(gaps)
		if size <= 0 || gap > math.MaxUint32-hash {
			return damaged
		}
		hash, gaps = hash+gap, gaps[size:]
		*s = append(*s, TreeHash(hash))
	}
	return nil
}
