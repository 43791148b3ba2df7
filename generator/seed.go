package generator

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"gametree/tree"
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

// series is a row of unrelated random sources, any of which can be had at once.
type series struct {
	key    [2]uint64
	source rand.PCG
}

func (s Seed) series(purpose string) *series {
	digest := s.digest(purpose)
	return &series{key: [2]uint64{binary.BigEndian.Uint64(digest[:]), binary.BigEndian.Uint64(digest[8:])}}
}

// seek makes source the i-th of the series.
func (s *series) seek(i uint64) { s.source.Seed(scramble(s.key[0]+i), scramble(s.key[1]^i)) }

// dice gets five small numbers out of each random word, since shuffling leaves takes many.
type dice [tree.SetLeaves]uint16

// roll returns so many numbers: one below sides, which is at most 512, the next below sides − 1, and so on.
// Five use 45 of a word's 64 bits, so no number is favoured by more than one part in 500,000.
func (d *dice) roll(rng *rand.Rand, count, sides int) []uint16 {
	for done := 0; done < count; done += 5 {
		word, faces := rng.Uint64(), d[done:min(done+5, count)]
		for i := range faces {
			var face uint64
			face, word = bits.Mul64(word, uint64(sides-done-i))
			faces[i] = uint16(face)
		}
	}
	return d[:count]
}

// scramble is SplitMix64's finaliser: a bijection under which near numbers land far apart.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
