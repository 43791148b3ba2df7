package grader

import (
	"math/big"
	"strings"

	"gametree/question"
	"gametree/tree"
)

// Score is an exact number of marks. The zero value is 0.
type Score struct{ exact *big.Rat }

// ScoreOf returns marks × share, where share is a fraction such as 1/2 or −1/3.
func ScoreOf(marks question.Marks, share *big.Rat) Score {
	return Score{new(big.Rat).Mul(marks.Rat(), share)}
}

func (s Score) rat() *big.Rat {
	if s.exact == nil {
		return new(big.Rat)
	}
	return s.exact
}

// Plus returns the exact sum.
func (s Score) Plus(other Score) Score { return Score{new(big.Rat).Add(s.rat(), other.rat())} }

// Scaled returns s × to / from: a score of 3, scaled from 4 marks to 100, is 75.
func (s Score) Scaled(from, to question.Marks) Score {
	return Score{new(big.Rat).Mul(s.rat(), big.NewRat(int64(to), int64(max(from, 1))))}
}

// Float returns an approximation, for statistics.
func (s Score) Float() float64 {
	value, _ := s.rat().Float64()
	return value
}

// String rounds the score to two decimals: "1.67", "-1", "0".
func (s Score) String() string {
	return strings.TrimSuffix(strings.TrimRight(question.Estimate{Exact: s.rat()}.String(), "0"), ".")
}

// Display is String with a real minus sign.
func (s Score) Display() string { return tree.Minus(s.String()) }

// MarshalJSON writes the rounded score as a number.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }
