package kinds_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// TestContract runs every registered kind, in each of its forms, through all that the program does with a question.
func TestContract(t *testing.T) {
	for _, kind := range kinds.All() {
		for _, form := range kind.Traits().Forms {
			settings := "kind=" + kind.Traits().Name + " form=" + form.String()
			t.Run(settings, func(t *testing.T) {
				t.Parallel()
				exam := examtest.Exam(t, settings, 1, 3)
				turned := examtest.Questions(t, settings+" root=min order=rtl cutoff=gt", 6)
				for _, part := range append(examtest.Questions(t, settings, 6), turned...) {
					keepsContract(t, &part)
				}
				prints(t, exam)
			})
		}
	}
}

// TestContractOfEachSearch does the same for every kind that each search admits, and for games.
func TestContractOfEachSearch(t *testing.T) {
	for _, rules := range []string{
		"search=negamax", "search=sss", "search=deepening", "search=maxn", "bounds=-9..9", "window=-5,8", "returns=bound",
		"returns=alpha-beta", "windows=final", "windows=final search=negamax",
		"game=nim", "game=grundy search=negamax", "game=tictactoe depth=2",
	} {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			turned := rules + " order=rtl root=min"
			if rules == "search=maxn" {
				turned = rules + " order=rtl"
			}
			for _, part := range append(examtest.Questions(t, "kind=all "+rules, 30), examtest.Questions(t, turned, 8)...) {
				keepsContract(t, &part)
			}
			prints(t, examtest.Exam(t, rules, 1, 6))
		})
	}
}

func TestContractInParts(t *testing.T) {
	for _, settings := range []string{
		"parts=node-values,best-move,pruned-leaves,pruned-leaves,unknown-range",
		"parts=trace,evaluated-leaves,node-window,statements,line-of-play,best-order",
		"parts=node-values,best-move,line-of-play,expectimax",
		"parts=root-value,pruned-leaves,pruned-count form=mcq",
		"parts=evaluated-leaves,best-strategy,strategies,root-value search=sss",
		"parts=node-values,root-value,best-move,line-of-play search=maxn",
		"parts=trace,node-values,best-move,pruned-count search=negamax",
		"parts=expectimax,pruned-leaves bounds=0..10",
		"parts=game-size,game-value,game-move",
	} {
		exam := examtest.Exam(t, settings, 1, 3)
		for _, q := range exam.Papers[0].Questions {
			line := q.AppendJSON(nil)
			again, err := question.ParseRecord(line, kinds.Parse)
			if err != nil || again.Fault() != nil || string(again.AppendJSON(nil)) != string(line) {
				t.Fatalf("%s: %v", line, err)
			}
		}
		for _, part := range exam.Papers[0].Parts() {
			keepsContract(t, part)
		}
		prints(t, exam)
	}
}

// nonZero is a trial kind that refuses some trees for their values alone.
type nonZero struct{ question.Kind }

func (k nonZero) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	if k.Solve(p, solver.NoMistake)[0].String() == "0" {
		return question.Target{}, errors.New("its value is 0")
	}
	return question.Target{}, nil
}

func TestNoFormAsksAboutATreeThatItsKindRefuses(t *testing.T) {
	for _, form := range kinds.RootValue.Traits().Forms {
		request := examtest.Request(t, "depth=2 values=-4..4 form="+form.String(), 1, 60)
		request.Sections[0].Spec.Kinds = []question.Kind{nonZero{kinds.RootValue}}
		papers, err := generator.Papers(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range papers[0].Parts() {
			if solver.Minimax(part.Tree)[tree.Root].Low == tree.Int(0) {
				t.Errorf("an %s is on %s, which is worth 0", form, part.Tree)
			}
		}
	}
}

// posedByItsKind reports whether the kind takes the part's tree, and can pick its target there.
func posedByItsKind(q *question.Part) bool {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		if p, err := question.Pose(q.Kind, q.Problem, rng); err != nil || p.Target == q.Target {
			return err == nil
		}
	}
	return false
}

func keepsContract(t *testing.T, q *question.Part) {
	t.Helper()
	fail := func(format string, args ...any) {
		t.Helper()
		t.Errorf(format+"\n%s", append(args, q.AppendJSON(nil))...)
	}
	if again, err := question.ParseRecord(
		q.AppendJSON(nil),
		kinds.Parse,
	); err != nil || again.Fault() != nil ||
		!again.Checkable() {
		fail("it is not read back: %v", err)
	}
	if !posedByItsKind(q) {
		fail("its kind would not pose it")
	}
	for _, typed := range spellingsOfKey(q) {
		for _, scheme := range question.Schemes() {
			if r := grader.Mark(q, typed, scheme); r.Status != grader.Correct || r.Score.String() != q.Marks.String() {
				fail("%q is %s (%v)", typed, r.Status, r.Problem)
			}
		}
	}
	if trouble := grader.Trouble(&q.Item, q.Example()); trouble != "" {
		fail("the example: %s", trouble)
	}
	// Hints that are the same for other values cannot give the answer away.
	other := q.Item
	if q.Tree != nil {
		other.Tree = q.Tree.Clone()
		clear(other.Tree.Values)
	}
	if hints := q.Hints(); len(hints) == 0 || !slices.Equal(hints, other.Hints()) {
		fail("the hints are %q", hints)
	}
	if len(q.Explain().Reasons) == 0 {
		fail("the key gives no reason")
	}
	wrongs := wrongAnswers(q)
	if len(wrongs) == 0 {
		fail("there is no wrong answer to offer")
	}
	for _, wrong := range wrongs {
		r := grader.Mark(q, wrong.String(), question.Method)
		f := r.Feedback()
		if !r.Status.Missed() || r.Score.Float() < 0 || r.Score.String() == q.Marks.String() || len(f.Lines) == 0 {
			fail("%q is %s (%v), scores %s and is told %q", wrong, r.Status, r.Problem, r.Score, f.Lines)
		} else if lie := lieIn(q, r.Answer, f); lie != "" {
			fail("%q is told %q: %s", wrong, f.Lines, lie)
		}
	}
}

func spellingsOfKey(q *question.Part) []string {
	typed := []string{q.Key[0].String(), q.Key[len(q.Key)-1].Display(), "Ans: " + q.Key[0].String() + "."}
	if choice, ok := q.Key[0].(question.Choice); ok {
		var texts []string
		for _, i := range choice.Indexes() {
			texts = append(texts, q.Options[i].Display())
		}
		return append(typed, strings.Join(texts, "; "), q.ShowKey())
	}
	if marked := q.Spell(q.Markup(q.Key[0])); marked != "" {
		typed = append(typed, marked)
	}
	return typed
}

// wrongAnswers returns every wrong choice, or else each mistake's answer and what an export would offer.
func wrongAnswers(q *question.Part) (wrongs []question.Answer) {
	for choice := question.Choice(1); choice < 1<<question.OptionCount; choice++ {
		if q.Form == question.MSQ || q.Form == question.MCQ && choice.Len() == 1 {
			wrongs = append(wrongs, choice)
		}
	}
	if !q.Form.HasOptions() {
		wrongs = generator.Choices(q)
		if example, err := q.Read(q.Example()); err == nil && len(wrongs) == 1 { // a choice of values has no list
			wrongs = append(wrongs, example)
		}
		for _, m := range q.PossibleMistakes() {
			wrongs = append(wrongs, q.Solve(m)...)
		}
	}
	return slices.DeleteFunc(wrongs, func(answer question.Answer) bool { return question.Accepted(q.Key, answer) })
}

var (
	saysFate  = regexp.MustCompile(`\b(L\d+) is (pruned|read)\b[^ ]`)
	listsFate = regexp.MustCompile(`(?:Missed|Extra): ([^(]+) \((pruned|evaluated)\)`)
	aBound    = regexp.MustCompile(`[αβ]`)
)

// lieIn holds feedback to the reference search and to the two answers, and returns what is false in it.
func lieIn(q *question.Part, given question.Answer, f question.Feedback) string {
	text := strings.Join(f.Lines, " ")
	if strings.Contains(text, "step ") || q.Kind.Traits().Topic == question.AboutValues && aBound.MatchString(text) {
		return "it is not in the question's own terms"
	}
	if q.Tree == nil {
		return "" // TestEveryClaimHasEvidence checks its reasons
	}
	if tr, err := solver.Solve(q.Tree, q.Rules); err == nil {
		for _, m := range append(saysFate.FindAllStringSubmatch(text, -1), listsFate.FindAllStringSubmatch(text, -1)...) {
			for _, label := range regexp.MustCompile(`L\d+`).FindAllString(m[1], -1) {
				if id, _ := q.Tree.Find(label); tr.Visits[id].Entered == (m[2] == "pruned") {
					return label + " is not " + m[2]
				}
			}
		}
	}
	names := func(answer question.Answer, id tree.NodeID) bool {
		m, n := q.Markup(answer), &q.Tree.Nodes[id]
		return slices.Contains(m.Picked, id) || n.Type == tree.Leaf && m.Crossed.Has(n.FirstLeaf)
	}
	onTree := slices.Contains([]question.Control{question.LeafMarks, question.NodeSteps}, q.TreeControl())
	for _, flag := range f.Flags {
		theirs, right := names(given, flag.Node), names(q.Key[0], flag.Node)
		if onTree && (flag.Sort == question.Missed && (theirs || !right) ||
			flag.Sort == question.Extra && (right || !theirs)) {
			return q.Tree.Label(flag.Node) + " is not " + flag.Sort.String()
		}
	}
	return ""
}
