package grader

import (
	"math/big"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

// Status is the verdict on one answer.
type Status uint8

// The verdicts.
const (
	Blank Status = iota
	Unreadable
	Unmarked // the teacher marks the part by hand, and has yet to
	Wrong
	PartlyRight
	Correct
)

// Statuses returns every verdict.
func Statuses() []Status { return []Status{Correct, PartlyRight, Wrong, Blank, Unreadable, Unmarked} }

func (s Status) String() string {
	return [...]string{"blank", "unreadable", "unmarked", "wrong", "partial", "correct"}[s]
}

// MarshalText returns the verdict's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Missed reports whether an answer was read and is wrong or only partly right. A blank is not missed.
func (s Status) Missed() bool { return s == Wrong || s == PartlyRight }

// statusFor returns Correct if score reaches marks, PartlyRight if it is less but above 0, and otherwise Wrong.
func statusFor(score Score, marks question.Marks) Status {
	if score.rat().Cmp(marks.Rat()) >= 0 {
		return Correct
	} else if score.rat().Sign() > 0 {
		return PartlyRight
	}
	return Wrong
}

// Overall returns the verdict on a question, from the verdicts on its parts.
func Overall(parts []Result) Status {
	var counted []Status
	for i := range parts {
		if !parts[i].LeftOut {
			counted = append(counted, parts[i].Status)
		}
	}
	if len(counted) == 0 || slices.Contains(counted, Unmarked) {
		return Unmarked
	} else if slices.Min(counted) == Correct {
		return Correct
	}
	return min(slices.Max(counted), PartlyRight)
}

// Result is one marked answer.
type Result struct {
	Label    question.Label
	Part     *question.Part
	Typed    string
	Answer   question.Answer // as read; nil if blank, unreadable or marked by hand
	Problem  error           // why it is unreadable
	Status   Status
	Score    Score
	Mistakes []solver.Mistake // every mistake that gives this wrong answer, likeliest first
	// Cause is the one mistake that the evidence supports, or NoMistake. No other may be stated as fact. See Diagnose.
	Cause solver.Mistake
	// Slips are the places where an answer that shows its working does not follow from what came before.
	Slips []question.Slip
	// Carried says that the answer is marked right because it follows from the student's own earlier part.
	Carried bool
	// Accepted says that the marks come from an extra key that the teacher accepts: see Marking.Also.
	Accepted bool
	Ruling   Ruling
	Rubric   []Tick // if the teacher marked the answer by its rubric
	// LeftOut says that the part is marked by hand and the student is grading alone, so it counts for nothing.
	LeftOut bool
	Scheme  question.Scheme // by which the answer was marked

	rote bool // the marks are capped, since the answer was filled in by a pattern
}

// Mark reads and marks one answer, without regard to other parts or to rulings. It leaves Cause unset: see Diagnose.
func Mark(q *question.Part, typed string, scheme question.Scheme) Result {
	r := Result{Part: q, Typed: strings.TrimSpace(typed), Scheme: scheme}
	if q.ByHand() {
		r.Status = Unmarked
		return r
	}
	if q.IsBlank(typed) {
		return r
	}
	r.Answer, r.Problem = q.Read(typed)
	if r.Problem != nil {
		r.Status, r.Answer = Unreadable, nil
		return r
	}
	if question.Accepted(q.Key, r.Answer) {
		r.Status, r.Score = Correct, Score{q.Marks.Rat()}
		return r
	}
	r.Status, r.Mistakes = Wrong, q.Mistakes(r.Answer)
	if question.IsPick(typed) { // an answer that was picked from a platform's list earns no part marks
		return r
	}
	working := q.Working(r.Answer)
	if working.Carried != nil || len(working.Slips) == 1 {
		r.Slips = working.Slips
	}
	if len(working.Slips) == 1 {
		r.Mistakes = append(r.Mistakes, solver.SingleSlip)
	}
	r.rote = working.Rote && scheme == question.Method
	r.Score = ScoreOf(q.Marks, shareOf(q, r.Answer, working, scheme))
	r.Status = min(statusFor(r.Score, q.Marks), PartlyRight)
	return r
}

// Share returns the fraction of a part's marks that an answer earns, without regard to other parts: 1 if it is right,
// and −1/3 for a wrong mcq under the GATE scheme.
func Share(q *question.Part, answer question.Answer, scheme question.Scheme) *big.Rat {
	if question.Accepted(q.Key, answer) {
		return big.NewRat(1, 1)
	}
	return shareOf(q, answer, q.Working(answer), scheme)
}

func shareOf(q *question.Part, wrong question.Answer, working question.Working, scheme question.Scheme) *big.Rat {
	switch {
	case scheme == question.GATE && q.Form == question.MCQ:
		return big.NewRat(-1, 3)
	case scheme == question.GATE:
		return new(big.Rat)
	case scheme == question.Method && working.Carried != nil:
		return working.Carried
	case working.Plain != nil:
		return working.Plain
	}
	if share := q.Share(wrong); share.Sign() > 0 {
		return share
	}
	return new(big.Rat)
}

// MarkQuestion marks the answers to a question's parts. Under the method scheme,
// a part is right if it follows from the student's own earlier ones.
func MarkQuestion(q *question.Question, typed []string, scheme question.Scheme) []Result {
	results := make([]Result, len(q.Parts))
	var beliefs kinds.Beliefs
	for i := range q.Parts {
		part := &q.Parts[i]
		r := Mark(part, typed[i], scheme)
		if r.Status.Missed() && scheme == question.Method && question.Accepted(beliefs.Implied(&part.Item), r.Answer) {
			r = Result{Part: part, Typed: r.Typed, Answer: r.Answer, Scheme: scheme,
				Status: Correct, Score: Score{part.Marks.Rat()}, Carried: true}
		} else if r.Status.Missed() && i+1 < len(q.Parts) {
			beliefs.Note(&part.Item, r.Answer)
		}
		results[i] = r
	}
	return results
}
