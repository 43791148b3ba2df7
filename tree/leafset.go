package tree

import (
	"iter"
	"math/bits"
)

// SetLeaves is the most leaves that a LeafSet, and so a question, can have.
const SetLeaves = 256

// LeafSet is a set of leaves. Sets compare with ==.
type LeafSet [SetLeaves / 64]uint64

// SetOf returns the set of the given leaves.
func SetOf(leaves ...LeafID) LeafSet {
	var s LeafSet
	for _, leaf := range leaves {
		s.Add(leaf)
	}
	return s
}

// Add puts a leaf in the set.
func (s *LeafSet) Add(leaf LeafID) { s[leaf>>6] |= 1 << (leaf & 63) }

// AddRun puts the leaves from first to last in the set.
func (s *LeafSet) AddRun(first, last LeafID) {
	for ; first <= last; first = first | 63 + 1 {
		s[first>>6] |= ^uint64(0) >> (63 - min(last-first, 63)) << (first & 63)
	}
}

// Has reports whether the leaf is in the set.
func (s LeafSet) Has(leaf LeafID) bool { return s[leaf>>6]&(1<<(leaf&63)) != 0 }

// Len returns the number of leaves in the set.
func (s LeafSet) Len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// Without returns the leaves of s that are not in other.
func (s LeafSet) Without(other LeafSet) LeafSet {
	return LeafSet{s[0] &^ other[0], s[1] &^ other[1], s[2] &^ other[2], s[3] &^ other[3]}
}

// Differences returns the leaves that are in one of the sets only.
func (s LeafSet) Differences(other LeafSet) LeafSet {
	return LeafSet{s[0] ^ other[0], s[1] ^ other[1], s[2] ^ other[2], s[3] ^ other[3]}
}

// All yields the leaves from the left.
func (s LeafSet) All() iter.Seq[LeafID] {
	return func(yield func(LeafID) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(LeafID(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
