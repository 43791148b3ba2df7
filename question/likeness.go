package question

import "math"

// Size is how large an answer looks: a number's value, a set's length, else the
// length of its text. With Distance, it is all that a guesser who ignores the
// tree has to go on.
func Size(answer Answer) float64 {
	switch answer := answer.(type) {
	case Number:
		return answer.Float()
	case Estimate:
		size, _ := answer.Exact.Float64()
		return size
	case Leaves:
		return float64(answer.Len())
	}
	return float64(len(answer.String()))
}

// Distance is how unlike two answers look.
func Distance(a, b Answer) float64 {
	switch a := a.(type) {
	case Leaves:
		other, _ := b.(Leaves)
		return float64(a.Differences(other.LeafSet).Len())
	case Window:
		other, _ := b.(Window)
		return unlike(a.Alpha, other.Alpha) + unlike(a.Beta, other.Beta)
	case Range:
		other, _ := b.(Range)
		return unlike(a.Low, other.Low) + unlike(a.High, other.High) + unlike(a.LowClosed || a.HighClosed, other.LowClosed || other.HighClosed)
	}
	return math.Abs(Size(a) - Size(b))
}

func unlike[T comparable](a, b T) float64 {
	if a == b {
		return 0
	}
	return 1
}

// Oddness returns each option's summed distance to the others.
func Oddness(options []Answer) (oddness [OptionCount]float64) {
	for i := range options {
		for j := range i {
			distance := Distance(options[i], options[j])
			oddness[i] += distance
			oddness[j] += distance
		}
	}
	return oddness
}
