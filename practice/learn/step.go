package learn

import (
	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/templates/layout"
	"gametree/tree"
)

// Activity is a lesson or a past question, as one student has it.
type Activity interface {
	// Do takes an action, if the student's step allows it, and returns the step to show. typed goes with Answer.
	Do(action Action, typed string) Step
}

// Action is what a student does at a step.
type Action string

// The actions.
const (
	Show    Action = ""      // changes nothing
	Begin   Action = "begin" // carries on where the student stopped, or starts again what was finished
	Answer  Action = "answer"
	Hint    Action = "hint"
	GoOn    Action = "go-on"
	Back    Action = "back" // from a lesson's drill, it goes to the last screen before the drill
	Restart Action = "restart"
)

// Step is one screen of a lesson, or one past question. It is answered by the letter of one of its Options, by labels
// of leaves if Leaves is set, and otherwise by a number. The page sends the JSON, and adds the texts and figures in
// its own form.
type Step struct {
	Lesson   LessonName `json:"lesson,omitempty"` // empty for a past question
	Title    string     `json:"title"`
	Stage    string     `json:"-"`        // where the student is, such as "Step 2 of 6"
	Progress float64    `json:"progress"` // through the lesson, from 0 to 1

	Text    []string        `json:"-"` // paragraphs
	Figures []layout.Figure `json:"-"` // if there are two, they are captioned Tree 1 and Tree 2
	Prompt  string          `json:"-"` // empty if nothing is asked
	Options []string        `json:"-"`
	Leaves  bool            `json:"leaves,omitempty"`

	Typed   string        `json:"marked,omitempty"` // the last answer
	Verdict grader.Status `json:"verdict"`          // the verdict on Typed: Blank, Unreadable, Wrong or Correct
	Reply   []string      `json:"-"`                // paragraphs of feedback on Typed
	Hint    string        `json:"-"`                // set once the student has asked for it, or has missed

	Open      bool `json:"open,omitempty"`    // an answer is taken; a "try any number" step stays open
	CanGoOn   bool `json:"canGoOn,omitempty"` // nothing is asked, or the answer is settled
	CanGoBack bool `json:"canGoBack,omitempty"`

	Finished bool       `json:"finished,omitempty"` // the lesson is done, and this step sums it up
	Next     LessonName `json:"next,omitempty"`     // the lesson to offer, after a lesson or a missed past question
}

// takes reports whether the step accepts the action: Answer while Open, or Hint until CanGoOn. Any other gives false.
func (s *Step) takes(action Action) bool {
	if action == Hint {
		return !s.CanGoOn
	}
	return action == Answer && s.Open
}

// LeavesItem returns a pruned-leaves item on t, whose Read parses an answer such as "L4, L5".
func LeavesItem(t *tree.Tree) *question.Item {
	return &question.Item{Problem: question.Problem{Tree: t}, Kind: kinds.PrunedLeaves, Form: question.Written}
}
