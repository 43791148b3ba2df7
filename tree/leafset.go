package tree

import (
	"iter"
	"math/bits"
)

// SetLeaves is the most leaves that a LeafSet, and so a question, can have.
const SetLeaves = 256

// LeafSet is a set of leaves. Sets compare with ==.
//
// It has a bit for each leaf, in fields and not in an array, which Go would never keep in registers.
type LeafSet struct{ a, b, c, d uint64 }

// SetOf returns the set of the given leaves.
func SetOf(leaves ...LeafID) LeafSet {
	var s LeafSet
	for _, leaf := range leaves {
		s.Add(leaf)
	}
	return s
}

// SetOfBits returns the set that has leaf i if bit i of word is set.
func SetOfBits(word uint64) LeafSet { return LeafSet{a: word} }

// singleton returns the set of one leaf. The other three words get 0, since their unsigned shifts are 64 or more.
func singleton(leaf LeafID) LeafSet {
	at := uint(leaf)
	return LeafSet{1 << at, 1 << (at - 64), 1 << (at - 128), 1 << (at - 192)}
}

// leavesBefore returns the set of all leaves to the left of the given leaf.
func leavesBefore(leaf LeafID) LeafSet {
	return LeafSet{1<<leaf - 1, 1<<max(leaf-64, 0) - 1, 1<<max(leaf-128, 0) - 1, 1<<max(leaf-192, 0) - 1}
}

func (s LeafSet) union(other LeafSet) LeafSet {
	return LeafSet{s.a | other.a, s.b | other.b, s.c | other.c, s.d | other.d}
}

// Add puts a leaf in the set.
func (s *LeafSet) Add(leaf LeafID) { *s = s.union(singleton(leaf)) }

// AddRun puts the leaves from first to last, both included, in the set.
func (s *LeafSet) AddRun(first, last LeafID) {
	*s = s.union(leavesBefore(last + 1).Without(leavesBefore(first)))
}

// Has reports whether the leaf is in the set.
func (s LeafSet) Has(leaf LeafID) bool {
	at := uint(leaf)
	return (s.a>>at|s.b>>(at-64)|s.c>>(at-128)|s.d>>(at-192))&1 != 0
}

// Len returns the number of leaves in the set.
func (s LeafSet) Len() int {
	if s.b|s.c|s.d == 0 {
		return bits.OnesCount64(s.a)
	}
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// First returns the leftmost leaf of the set, or SetLeaves if it is empty.
func (s LeafSet) First() LeafID {
	for leaf := range s.All() {
		return leaf
	}
	return SetLeaves
}

// Nth returns a set of only the i-th leaf of s, from the left and from 0. It is empty if s has too few leaves.
func (s LeafSet) Nth(i int) LeafSet {
	first := LeafID(0)
	for ; s != (LeafSet{}) && i >= bits.OnesCount64(s.a); first += 64 {
		i, s = i-bits.OnesCount64(s.a), LeafSet{s.b, s.c, s.d, 0}
	}
	for range i {
		s.a &= s.a - 1
	}
	if s.a == 0 {
		return LeafSet{}
	}
	return singleton(first + LeafID(bits.TrailingZeros64(s.a)))
}

// Without returns the leaves of s that are not in other.
func (s LeafSet) Without(other LeafSet) LeafSet {
	return LeafSet{s.a &^ other.a, s.b &^ other.b, s.c &^ other.c, s.d &^ other.d}
}

// Differences returns the leaves that are in exactly one of the two sets.
func (s LeafSet) Differences(other LeafSet) LeafSet {
	return LeafSet{s.a ^ other.a, s.b ^ other.b, s.c ^ other.c, s.d ^ other.d}
}

// All yields the leaves from the left.
func (s LeafSet) All() iter.Seq[LeafID] {
	return func(yield func(LeafID) bool) {
		for first, rest := 0, s; rest != (LeafSet{}); first, rest = first+64, (LeafSet{rest.b, rest.c, rest.d, 0}) {
			for word := rest.a; word != 0; word &= word - 1 {
				if !yield(LeafID(first + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
