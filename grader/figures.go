package grader

import (
	"math"
	"slices"

	"gametree/solver"
)

// Figures sum a class up. They cover the students whose papers were marked, provisionally or not.
type Figures struct {
	Scores    []float64 // ascending
	Questions []QuestionFigures
	Mistakes  []MistakeCount // commonest first
}

// QuestionFigures sum up one place in the papers.
type QuestionFigures struct {
	Counts [Correct + 1]int // by status
	// Facility is the share of students who got it right: the lower, the harder.
	Facility float64
	// Discrimination is the correlation between getting it right and the score on
	// the other questions. It is NaN if either is the same for everyone.
	Discrimination float64
}

// MistakeCount is how many students made a mistake, and in how many answers.
// An answer counts for its likeliest mistake only.
type MistakeCount struct {
	Mistake           solver.Mistake
	Students, Answers int
}

// Figures computes the class's figures.
func (c *Class) Figures() Figures {
	var f Figures
	var reports []*Report
	counts := make([]MistakeCount, len(solver.Mistakes())+1)
	for _, standing := range c.Standings {
		if standing.Report == nil {
			continue
		}
		reports, f.Scores = append(reports, standing.Report), append(f.Scores, standing.Report.Score.Float())
		made := map[solver.Mistake]bool{}
		for _, r := range standing.Report.Results {
			if len(r.Mistakes) == 0 {
				continue
			}
			m := r.Mistakes[0]
			if counts[m].Mistake, counts[m].Answers = m, counts[m].Answers+1; !made[m] {
				made[m] = true
				counts[m].Students++
			}
		}
	}
	for n := range c.Exam.Papers[0].Questions {
		var q QuestionFigures
		right, rest := make([]float64, len(reports)), make([]float64, len(reports))
		for i, report := range reports {
			r := &report.Results[n]
			if q.Counts[r.Status]++; r.Status == Correct {
				right[i] = 1
			}
			rest[i] = f.Scores[i] - r.Score.Float()
		}
		q.Facility, q.Discrimination = mean(right), correlation(right, rest)
		f.Questions = append(f.Questions, q)
	}
	slices.Sort(f.Scores)
	f.Mistakes = slices.DeleteFunc(counts, func(count MistakeCount) bool { return count.Answers == 0 })
	slices.SortStableFunc(f.Mistakes, func(a, b MistakeCount) int { return b.Students - a.Students })
	return f
}

// Mean returns the mean score, or NaN if nobody has one.
func (f Figures) Mean() float64 { return mean(f.Scores) }

// Median returns the middle score, of which there must be one.
func (f Figures) Median() float64 {
	return (f.Scores[(len(f.Scores)-1)/2] + f.Scores[len(f.Scores)/2]) / 2
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

func correlation(xs, ys []float64) float64 {
	meanX, meanY := mean(xs), mean(ys)
	var xy, xx, yy float64
	for i := range xs {
		x, y := xs[i]-meanX, ys[i]-meanY
		xy, xx, yy = xy+x*y, xx+x*x, yy+y*y
	}
	if xx < 1e-9 || yy < 1e-9 {
		return math.NaN()
	}
	return xy / math.Sqrt(xx*yy)
}
