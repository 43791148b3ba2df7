// Package fuzztest gives a fuzz test a quick, repeatable run under plain go test.
package fuzztest

import (
	"math/rand/v2"
	"testing"
)

// Seed adds the samples to a fuzz test of one string, with 400 seeded mutations
// of them: a piece cut out, or a piece of another sample put in its place.
func Seed(f *testing.F, samples ...string) {
	rng := rand.New(rand.NewPCG(1, 1))
	cut := func() (before, piece, after string) {
		sample := samples[rng.IntN(len(samples))]
		start := rng.IntN(len(sample) + 1)
		end := start + rng.IntN(min(6, len(sample)-start)+1)
		return sample[:start], sample[start:end], sample[end:]
	}
	for _, sample := range samples {
		f.Add(sample)
	}
	for range 400 {
		before, _, after := cut()
		_, piece, _ := cut()
		f.Add(before + piece + after)
	}
}
