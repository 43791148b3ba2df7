package question

// Fingerprints is a set of questions' fingerprints. It takes 8 to 20 bytes for
// each, a third of what a map does. The zero value is empty.
type Fingerprints struct {
	slots []Fingerprint // open addressing; 0 marks a free slot
	count int
}

// Add puts a fingerprint in the set, and reports whether it was new.
func (s *Fingerprints) Add(f Fingerprint) bool {
	if 5*s.count >= 4*len(s.slots) {
		old := s.slots
		s.slots, s.count = make([]Fingerprint, max(64, 2*len(old))), 0
		for _, kept := range old {
			if kept != 0 {
				s.Add(kept)
			}
		}
	}
	f = max(f, 1)
	mask := Fingerprint(len(s.slots) - 1)
	for i := f & mask; s.slots[i] != f; i = (i + 1) & mask {
		if s.slots[i] == 0 {
			s.slots[i] = f
			s.count++
			return true
		}
	}
	return false
}

// Len returns how many fingerprints the set has.
func (s *Fingerprints) Len() int { return s.count }
