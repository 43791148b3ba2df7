package question

// Fingerprints is a set of questions' fingerprints. It takes 10 to 20 bytes for
// each, a third of what a map does. The zero value is empty.
type Fingerprints struct {
	// Each shard grows by itself, so a large set is never held twice over.
	shards [1 << shardBits]shard
	count  int
	warmed Fingerprint // what Warm read, so that the compiler keeps the reading
}

const shardBits = 6

type shard struct {
	slots []Fingerprint // open addressing; 0 marks a free slot
	count int
}

// slot returns the slot that holds f, or else the free slot where f belongs.
func (s *shard) slot(f Fingerprint) *Fingerprint {
	for i := int(f); ; i++ {
		if slot := &s.slots[i&(len(s.slots)-1)]; *slot == f || *slot == 0 {
			return slot
		}
	}
}

// Add puts a fingerprint in the set, and reports whether it was new.
func (s *Fingerprints) Add(f Fingerprint) bool {
	shard := &s.shards[f>>(64-shardBits)]
	if old := shard.slots; 5*shard.count >= 4*len(old) {
		shard.slots = make([]Fingerprint, max(8, 2*len(old)))
		for _, kept := range old {
			if kept != 0 {
				*shard.slot(kept) = kept
			}
		}
	}
	slot := shard.slot(max(f, 1))
	if *slot != 0 {
		return false
	}
	*slot, shard.count, s.count = max(f, 1), shard.count+1, s.count+1
	return true
}

// Warm loads the slots of some fingerprints into the processor's cache, all at once, and leaves the set as it is. In a
// large set, a cache miss for each fingerprint in turn would take most of the time of Add.
func (s *Fingerprints) Warm(prints []Fingerprint) {
	for _, f := range prints {
		if slots := s.shards[f>>(64-shardBits)].slots; len(slots) > 0 {
			s.warmed ^= slots[int(f)&(len(slots)-1)]
		}
	}
}

// Has reports whether the fingerprint is in the set.
func (s *Fingerprints) Has(f Fingerprint) bool {
	shard := &s.shards[f>>(64-shardBits)]
	return shard.count > 0 && *shard.slot(max(f, 1)) != 0
}

// Len returns how many fingerprints the set has.
func (s *Fingerprints) Len() int { return s.count }

// MemoryFor estimates the bytes that the set will take once more further fingerprints are added.
func (s *Fingerprints) MemoryFor(more int) int {
	slots := 1
	for 4*slots < 5*(s.count+more)*101/100 { // the fullest shard is a little above the mean
		slots *= 2
	}
	return 8 * slots
}
