package grader

import (
	"math/big"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Status is the verdict on one answer.
type Status uint8

// The verdicts.
const (
	Blank Status = iota
	Unreadable
	Wrong
	PartlyRight
	Correct
)

// Statuses returns every verdict.
func Statuses() []Status { return []Status{Correct, PartlyRight, Wrong, Blank, Unreadable} }

func (s Status) String() string {
	return [...]string{"blank", "unreadable", "wrong", "partial", "correct"}[s]
}

// MarshalText returns the verdict's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Missed reports whether an answer was read and is not right.
func (s Status) Missed() bool { return s == Wrong || s == PartlyRight }

// Score is an exact number of marks. The zero value is 0.
type Score struct{ exact *big.Rat }

// ScoreOf returns a share of some marks.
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

// Ruling is a teacher's decision on a question, after the exam.
type Ruling uint8

// The rulings.
const (
	AsSet   Ruling = iota
	Awarded        // marks to all
	Dropped        // counts for nothing
)

// Result is one marked answer.
type Result struct {
	Number   int
	Question *question.Question
	Typed    string
	Answer   question.Answer // as read; nil if blank or unreadable
	Problem  error           // why it is unreadable
	Status   Status
	Score    Score
	Mistakes []solver.Mistake // all that give this answer, likeliest first
	Ruling   Ruling
}

// Mark reads and marks one answer.
func Mark(q *question.Question, typed string, scheme question.Scheme) Result {
	r := Result{Question: q, Typed: strings.TrimSpace(typed)}
	if IsBlank(typed) {
		return r
	}
	if r.Answer, r.Problem = Read(&q.Item, typed); r.Problem != nil {
		r.Status, r.Answer = Unreadable, nil
		return r
	}
	if question.Accepted(q.Key, r.Answer) {
		r.Status, r.Score = Correct, Score{q.Marks.Rat()}
		return r
	}
	r.Status, r.Mistakes = Wrong, q.Causes(r.Answer)
	if scheme == question.GATE && q.Form == question.MCQ {
		r.Score = ScoreOf(q.Marks, big.NewRat(-1, 3))
	} else if share := partShare(q, r.Answer); scheme == question.Partial && share.Sign() > 0 {
		r.Status, r.Score = PartlyRight, ScoreOf(q.Marks, share)
	}
	return r
}

// partShare returns the share of the marks that a wrong answer earns under the partial scheme.
func partShare(q *question.Question, answer question.Answer) *big.Rat {
	switch given := answer.(type) {
	case question.Leaves:
		right, _ := q.Key[0].(question.Leaves)
		extra := given.Without(right.LeafSet).Len()
		return setShare(given.Len()-extra, right.Len(), extra, len(q.Tree.Leaves)-right.Len())
	case question.Choice:
		right, _ := q.Key[0].(question.Choice)
		count := func(c question.Choice) int { return len(c.Indexes()) }
		return setShare(count(given&right), count(right), count(given&^right), question.OptionCount-count(right))
	case question.NodeValues:
		right, _ := q.Key[0].(question.NodeValues)
		hits := slices.DeleteFunc(slices.Clone(given), func(v question.NodeValue) bool { return !slices.Contains(right, v) })
		return big.NewRat(int64(len(hits)), int64(len(right)))
	}
	return new(big.Rat)
}

// setShare is right chosen / all right − wrong chosen / all wrong, with 0/0 as 0.
func setShare(rightChosen, allRight, wrongChosen, allWrong int) *big.Rat {
	share := big.NewRat(int64(rightChosen), int64(max(allRight, 1)))
	return share.Sub(share, big.NewRat(int64(wrongChosen), int64(max(allWrong, 1))))
}

// Report is one marked paper.
type Report struct {
	Paper   *question.Paper
	Scheme  question.Scheme
	Results []Result
	Score   Score
	Max     question.Marks
}

// Marking is how to mark a paper.
type Marking struct {
	Scheme  question.Scheme
	Rulings map[int]Ruling // by question number
}

// Grade marks a paper, given what was typed for each of its questions.
func (m Marking) Grade(paper *question.Paper, typed []string) *Report {
	report := &Report{Paper: paper, Scheme: m.Scheme}
	for i := range paper.Questions {
		r := Mark(&paper.Questions[i], typed[i], m.Scheme)
		r.Number, r.Ruling = i+1, m.Rulings[i+1]
		switch r.Ruling {
		case Awarded:
			r.Score = Score{r.Question.Marks.Rat()}
		case Dropped:
			r.Score = Score{}
		case AsSet:
		}
		report.Results, report.Score, report.Max = append(report.Results, r), report.Score.Plus(r.Score), report.Max+r.Max()
	}
	return report
}

// Max returns the marks that a paper counts for, which is the same whatever the answers.
func (m Marking) Max(paper *question.Paper) question.Marks {
	return m.Grade(paper, make([]string, len(paper.Questions))).Max
}

// Max returns the marks that the question counts for.
func (r *Result) Max() question.Marks {
	if r.Ruling == Dropped {
		return 0
	}
	return r.Question.Marks
}

// Tally spells how many answers have each verdict: "6 correct, 3 wrong, 1 blank".
func (r *Report) Tally() string {
	var parts []string
	for _, status := range Statuses() {
		count := 0
		for i := range r.Results {
			if r.Results[i].Status == status {
				count++
			}
		}
		if count > 0 {
			parts = append(parts, question.Count(count, status.String(), status.String()))
		}
	}
	return strings.Join(parts, ", ")
}
