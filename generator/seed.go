package generator

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math/bits"
	"math/rand/v2"
)

// Seed is any text. The same seed and specification give the same questions.
type Seed string

// NewSeed returns a seed that nobody can guess.
func NewSeed() Seed { return Seed(cryptorand.Text()) }

// Rand returns the seed's random source for a purpose. Sources for different purposes are unrelated.
func (s Seed) Rand(purpose string) *rand.Rand {
	return rand.New(rand.NewChaCha8(s.digest(purpose)))
}

func (s Seed) digest(purpose string) [32]byte {
	return sha256.Sum256([]byte(purpose + "\n" + string(s)))
}

// series returns a function that seeds source as the i-th of many unrelated random streams, in constant time.
func (s Seed) series(purpose string) func(source *rand.PCG, i uint64) {
	digest := s.digest(purpose)
	high, low := binary.BigEndian.Uint64(digest[:]), binary.BigEndian.Uint64(digest[8:])
	return func(source *rand.PCG, i uint64) { source.Seed(scramble(high+i), scramble(low^i)) }
}

// randomIndexes yields count pairs: a turn, from 0, and a random index below sides − turn, as a shuffle needs. For
// speed, several indexes come from one random uint64. They use at most 45 of its bits, so no index is favoured by more
// than one part in 500,000.
func randomIndexes(rng *rand.Rand, count, sides int) iter.Seq2[int, int] {
	return func(yield func(turn, index int) bool) {
		var index, word uint64
		for turn, left, each := 0, 0, bits.Len(uint(sides)); turn < count; turn++ {
			if left -= each; left < 0 {
				word, left = rng.Uint64(), 45-each
			}
			if index, word = bits.Mul64(word, uint64(sides-turn)); !yield(turn, int(index)) {
				return
			}
		}
	}
}

// scramble is SplitMix64's finaliser: a bijection under which near numbers land far apart.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
