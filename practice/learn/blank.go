package learn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// blank is one thing that the student fills in, with its key. With no prompt, it asks nothing.
type blank struct {
	prompt  string
	options []string // none for a number, or for leaves
	leaves  bool     // the answer names leaves
	key     string   // the right answer, spelled as read returns it: "3", "B" or "L4, L5"
	hint    string
	why     string // gives the key and its reason, and can be read without the prompt

	scene  *scene        // set by scene.ask
	figure layout.Figure // shown with the prompt; zero to show the scene's trees with nothing written on them
	filled layout.Figure // shown after the right answer; zero if the figure stays as it is

	// experiment, if it is set, lets the student try any number, of which key is only an example. It returns what the
	// number does to the tree, and whether the number passes the step.
	experiment func(tree.Value) (f layout.Figure, reply string, passes bool)
}

// tries holds the student's last answer, misses and hint at one blank. Its JSON is a stored format.
type tries struct {
	Typed  string `json:"typed,omitempty"`
	Misses int    `json:"misses,omitempty"`
	Hinted bool   `json:"hinted,omitempty"`
	Passed bool   `json:"passed,omitempty"`
}

// try returns t updated by an answer, or by a request for the hint. An empty or unreadable answer is not a miss.
func (b *blank) try(t tries, action Action, typed string) tries {
	if action == Hint {
		t.Hinted = true
		return t
	}
	t.Typed = strings.TrimSpace(typed)
	if verdict, _, _ := b.mark(t); verdict == grader.Correct {
		t.Passed = true
	} else if verdict == grader.Wrong {
		t.Misses, t.Hinted = t.Misses+1, true
	}
	return t
}

// mark returns the verdict on the last answer, the reply to it, and the figure that goes with the reply.
func (b *blank) mark(t tries) (grader.Status, []string, layout.Figure) {
	switch answer, err := b.read(t.Typed); {
	case t.Typed == "":
		return grader.Blank, nil, b.figure
	case err != nil:
		return grader.Unreadable, []string{"That could not be read: " + err.Error() + "."}, b.figure
	case b.experiment != nil:
		value, _ := tree.ParseBound(tree.Normalize(answer)) // read has checked that it parses
		figure, reply, passes := b.experiment(value)
		if passes || t.Passed { // once the step is passed, any number will do
			return grader.Correct, []string{reply}, figure
		}
		return grader.Wrong, []string{reply}, figure
	case answer == b.key:
		return grader.Correct, []string{b.why}, b.filled
	}
	return grader.Wrong, nil, b.figure
}

// step returns the blank as a Step, with the verdict on t's answer: the hint follows one miss, and the key two.
func (b *blank) step(t tries) Step {
	verdict, reply, figure := b.mark(t)
	s := Step{
		Prompt: b.prompt, Options: b.options, Leaves: b.leaves, Figures: b.figures(figure),
		Typed: t.Typed, Verdict: verdict, Reply: reply,
	}
	passedExperiment := b.experiment != nil && t.Passed
	s.CanGoOn = b.prompt == "" || verdict == grader.Correct || passedExperiment
	s.Open = !s.CanGoOn || b.experiment != nil
	if t.Hinted && !s.CanGoOn {
		s.Hint = b.hint
	}
	if t.Misses > 1 && verdict == grader.Wrong {
		s.Reply = append(s.Reply, b.reveal())
	}
	return s
}

// figures returns f, or if that is zero the blank's own figure, or else the scene's trees with nothing written on them.
func (b *blank) figures(f layout.Figure) (figures []layout.Figure) {
	for _, f := range []layout.Figure{f, b.figure} {
		if f.Tree != nil {
			return []layout.Figure{f}
		}
	}
	for s := b.scene; s != nil; s = s.second {
		figures = append(figures, layout.Plain(s.Tree))
	}
	return figures
}

// reveal gives the key, and the reason for it.
func (b *blank) reveal() string {
	if b.experiment != nil {
		return "Try " + b.key + "."
	}
	answer := b.key
	if b.options != nil { // a bare letter would read as a node's name
		answer = "(" + b.key + ") " + b.options[b.key[0]-'A']
	}
	return "The answer is " + answer + ". " + b.why
}

// read parses a typed answer and spells it as keys are spelled, so that the two compare with ==: "(b)" gives "B".
func (b *blank) read(typed string) (string, error) {
	switch {
	case b.options != nil:
		return b.readChoice(strings.TrimSuffix(typed, "."))
	case b.leaves:
		answer, err := LeavesItem(b.scene.Tree).Read(typed)
		if err != nil {
			return "", fmt.Errorf("%w. Name the leaves, as in L1, L2, or answer none", err)
		}
		return b.scene.ListLeaves(slices.Collect(question.SetOf(answer).All())), nil
	}
	value, ok := tree.ParseBound(strings.TrimSuffix(tree.Normalize(typed), "."))
	if !ok {
		return "", errors.New("give one number, as in 4 or -2")
	}
	return value.Display(), nil
}

// readChoice returns the capital letter of the option that was typed, by its letter or by its text.
func (b *blank) readChoice(typed string) (string, error) {
	for i, option := range b.options {
		spellings := []string{letter(i), "(" + letter(i) + ")", letter(i) + ")", option}
		if option == yes || option == no {
			spellings = append(spellings, option[:1])
		}
		if slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, typed) }) {
			return letter(i), nil
		}
	}
	return "", fmt.Errorf("give one letter from A to %s", letter(len(b.options)-1))
}

func letter(option int) string { return string(rune('A' + option)) }
