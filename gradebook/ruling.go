package gradebook

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// Act is what a ruling does, such as to drop a question. Its constants name the fields of Ruling that each uses.
type Act string

// The acts.
const (
	Award   Act = "award"   // everyone gets the marks for Question
	Drop    Act = "drop"    // Question counts for nothing
	Accept  Act = "accept"  // for Question, the answer Text is right too, or what Rules give on each paper
	Reweigh Act = "rubric"  // Item of Question's rubric carries Marks
	Set     Act = "set"     // Student gets Marks for Question, or those of the items in Rubric
	Adjust  Act = "adjust"  // Student's total changes by Marks
	Answer  Act = "answer"  // Student's answer to Question is Text
	Assign  Act = "assign"  // Entry is Student's, and answers Paper
	Ignore  Act = "ignore"  // Entry counts for nobody
	Remove  Act = "remove"  // Upload is as if it had never come
	Confirm Act = "confirm" // what is blank in Upload's black-and-white pictures is blank on the paper
)

// Ruling is a teacher's decision. It stands until it is undone.
type Ruling struct {
	Number  int    `json:"number,omitempty"`
	Act     Act    `json:"act"`
	Student string `json:"student,omitempty"`
	// Question is as on the student's own paper or, with no student, as on the exam's first.
	Question question.Label    `json:"question,omitzero"`
	Marks    *Points           `json:"marks,omitempty"`
	Text     string            `json:"text,omitempty"`
	Rules    map[string]string `json:"rules,omitempty"` // settings by rule name, as flags spell both
	// Rubric has the numbers of the items that were earned, from 1. It is nil if the rubric was not used.
	Rubric []int `json:"rubric,omitzero"`
	Item   int   `json:"item,omitempty"`
	// Entry is the number of the entry to assign or ignore. For Set, Adjust and Answer it is the entry that counted then.
	Entry  int      `json:"entry,omitempty"`
	Upload int      `json:"upload,omitempty"`
	Paper  paper.ID `json:"paper,omitempty"`
	Why    string   `json:"why,omitempty"`

	// Edition, if not 0, is the number of the edition that the entry is assigned to, or whose Question is meant.
	Edition int `json:"-"`
	// NeedsPaper marks a choice for which the teacher has to say which paper was sat.
	NeedsPaper bool `json:"-"`

	// The book fills in the fields below.

	// Asked has the id that Question had on the first paper, so that the ruling does not hold for a question that
	// replaces it. Only whole-class rulings have it, and only those from format 2 have several ids.
	Asked []question.ID `json:"asked,omitempty"`
	// Counts says that an assigned entry was the student's already, so the teacher has chosen it over the student's other
	// entries. If it is false, the entry was moved to the student and is a rival to those entries.
	Counts  bool `json:"counts,omitempty"`
	Uploads int  `json:"uploads,omitempty"` // how many the book had when the ruling was made
	Undone  bool `json:"undone,omitempty"`
}

func (r Ruling) onAnswerOrTotal() bool { return r.Act == Set || r.Act == Adjust || r.Act == Answer }

// holdsIn reports whether a ruling is for the whole class, and on a question that an edition has.
func (r Ruling) holdsIn(edition *exam.Edition) bool {
	return slices.Contains(r.Asked, questionID(edition, r.Question))
}

// labelsOn returns the parts that a ruling for the class is on, by their labels on one paper.
func (r Ruling) labelsOn(p *paper.Paper) []question.Label {
	return filter(p.Labels(), func(label question.Label) bool { return r.Question.Covers(p.Unshuffled(label)) })
}

// questionID returns the id of the question with a label on an edition's first paper, or "" if there is none.
func questionID(edition *exam.Edition, label question.Label) question.ID {
	questions := edition.Papers[0].Questions
	if label.Number < 1 || label.Number > len(questions) {
		return ""
	}
	return questions[label.Number-1].ID
}

func (r Ruling) points() Points {
	if r.Marks == nil {
		return 0
	}
	return *r.Marks
}

// Points is marks that are given by hand, in hundredths. They may be negative.
type Points int

// ParsePoints reads a number such as 2, -0.5 or +1.
func ParsePoints(text string) (Points, error) {
	const most = 1_000_000 * 100
	value, err := tree.ParseValue(strings.TrimSpace(text))
	if err == nil {
		hundredths := new(big.Rat).Mul(value.Rat(), big.NewRat(100, 1))
		if hundredths.IsInt() && hundredths.Num().CmpAbs(big.NewInt(most)) <= 0 {
			return Points(hundredths.Num().Int64()), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a number of marks, such as 2 or -0.5, with two decimals or fewer", text)
}

func rounded(score grader.Score) Points { return Points(math.Round(100 * score.Float())) }

func (p Points) score() grader.Score { return grader.ScoreOf(question.Marks(p), big.NewRat(1, 1)) }

func (p Points) String() string { return p.score().String() }

// MarshalJSON writes the marks as a number.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Points) UnmarshalJSON(data []byte) (err error) {
	*p, err = ParsePoints(string(data))
	return err
}
