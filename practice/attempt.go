package practice

import (
	"cmp"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// KindName is a kind's name as stored in a history. The kind may be one that only a later release knows.
type KindName string

func nameOf(kind question.Kind) KindName { return KindName(kind.Traits().Name) }

// Kind returns the kind, or nil if this release has none of that name.
func (name KindName) Kind() question.Kind {
	kind, _ := kinds.Parse(string(name))
	return kind
}

// Title returns the kind in plain words.
func (name KindName) Title() string {
	if own := question.Own.Traits(); string(name) == own.Name {
		return own.Title
	}
	if kind := name.Kind(); kind != nil {
		return kind.Traits().Title
	}
	return string(name)
}

// MistakeName is a mistake's name as stored in a history. The mistake may be one that only a later release knows.
type MistakeName string

// Mistake returns the mistake, or NoMistake if this release has none of that name.
func (name MistakeName) Mistake() solver.Mistake {
	m, _ := question.ParseName("a mistake", string(name), solver.AllMistakes())
	return m
}

// Title returns the mistake in plain words.
func (name MistakeName) Title() string { return cmp.Or(name.Mistake().Title(), string(name)) }

// Topic is a kind, a difficulty and a set of rules. Review treats all questions of one topic as alike.
type Topic struct {
	Kind       KindName `json:"kind"`
	Difficulty string   `json:"difficulty"`
	Rules      string   `json:"rules,omitempty"` // the rules that differ from the defaults
}

// Verdict is how a part was marked. It holds all that Progress needs, so that old questions need not be solved again.
type Verdict struct {
	Topic
	Status   string        `json:"status"`
	Carried  bool          `json:"carried,omitempty"`
	Mistakes []MistakeName `json:"mistakes,omitempty"` // every mistake that leads to the answer, often by coincidence
	Cause    MistakeName   `json:"cause,omitempty"`    // the mistake that the evidence supported at the time
}

func verdictOn(r *grader.Result) Verdict {
	var game *tree.Game
	if r.Part.Tree != nil {
		game = r.Part.Tree.Game
	}
	topic := Topic{nameOf(r.Part.Kind), r.Part.Difficulty.String(), unusualRules(r.Part.Rules, game)}
	v := Verdict{Topic: topic, Status: r.Status.String(), Carried: r.Carried, Cause: MistakeName(r.Cause.String())}
	for _, m := range r.Mistakes {
		v.Mistakes = append(v.Mistakes, MistakeName(m.String()))
	}
	return v
}

// unusualRules lists the rules that differ from the defaults, and the game, as in "order rtl, search sss".
func unusualRules(set solver.Rules, game *tree.Game) string {
	var rules []string
	for name, spelled := range set.Unusual() {
		rules = append(rules, name+" "+spelled)
	}
	if game != nil {
		rules = append(rules, "game "+game.Name)
	}
	return strings.Join(rules, ", ")
}

// Attempt is one part that was answered or skipped.
type Attempt struct {
	Verdict
	Status grader.Status // PartlyRight, despite full marks, if Work.Stopped or Verdict.Carried is set
	At     Moment
	Took   Span
	Helped bool

	untimed  bool
	exercise *Exercise
	index    int
}

// Attempts returns every part that has been marked, oldest first. The caller must not change it.
func (s *Session) Attempts() []Attempt {
	s.refresh()
	return s.cachedAttempts()
}

// cachedAttempts is Attempts without reading the store first.
func (s *Session) cachedAttempts() []Attempt {
	if s.attempts == nil {
		for _, ex := range s.list(func(ex *Exercise) bool { return ex.Ended != 0 }) {
			s.attempts = append(s.attempts, ex.Attempts()...)
		}
		slices.SortStableFunc(s.attempts, func(a, b Attempt) int { return cmp.Compare(a.At, b.At) })
	}
	return s.attempts
}

// Attempts returns an attempt for each part of an exercise that has ended, except the parts that are marked by hand.
func (ex *Exercise) Attempts() (attempts []Attempt) {
	for i := range ex.Works {
		w := &ex.Works[i]
		// A status that only a later release knows is read as blank.
		status, _ := question.ParseName("a status", w.Verdict.Status, grader.Statuses())
		// A student who was stopped at a slip, or carried an error forward, has full marks but did not find the key.
		if status == grader.Correct && (w.Stopped || w.Verdict.Carried) {
			status = grader.PartlyRight
		}
		if status != grader.Unmarked {
			attempts = append(attempts, Attempt{w.Verdict, status, ex.Ended, w.Took, w.Helped, ex.OnPaper, ex, i})
		}
	}
	return attempts
}

// answered reports whether the attempt is an answer that could be marked right or wrong.
func (a Attempt) answered() bool { return a.Status == grader.Correct || a.Status.Missed() }

// unaided reports whether the attempt is right with no help.
func (a Attempt) unaided() bool { return a.Status == grader.Correct && !a.Helped }
