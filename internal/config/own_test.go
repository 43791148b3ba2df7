package config_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/generator"
	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
)

// makeExam makes the exam of a file, checks that its record reads back the same, and returns it with the notes.
func makeExam(t *testing.T, text string, plan exam.Plan) (*paper.Exam, string, error) {
	t.Helper()
	file, err := read(t, text)
	if err != nil {
		return nil, "", err
	}
	plan.Heading, plan.Sections, plan.Trees, plan.Seed = file.Heading, file.Sections, file.Trees, "test"
	var notes []string
	e, err := exam.Make(t.Context(), plan, exam.Observer{Note: func(more ...string) { notes = append(notes, more...) }})
	if err == nil {
		readsBack(t, e)
	}
	return e, strings.Join(notes, "\n"), err
}

func readsBack(t *testing.T, e *paper.Exam) {
	t.Helper()
	var first, second bytes.Buffer
	_ = e.WriteJSON(&first)
	again, err := paper.ParseExam(first.Bytes())
	if err != nil || again.Fault() != nil {
		t.Fatalf("%v: %s", err, &first)
	}
	if _ = again.WriteJSON(&second); first.String() != second.String() {
		t.Fatalf("it is written as\n%s\nand then as\n%s", &first, &second)
	}
	for i := range e.Papers {
		same := func(a, b *question.Part) bool { return a.ID == b.ID && a.Rules == b.Rules }
		if !slices.EqualFunc(e.Papers[i].Parts(), again.Papers[i].Parts(), same) {
			t.Fatalf("paper %d reads back with other ids or rules: %s", i+1, &first)
		}
	}
}

func mustMake(t *testing.T, text string, plan exam.Plan) *paper.Exam {
	t.Helper()
	e, _, err := makeExam(t, text, plan)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func keysOf(p *paper.Paper) (keys []string) {
	for _, part := range p.Parts() {
		if part.ByHand() {
			keys = append(keys, "hand")
		} else {
			keys = append(keys, part.Key[0].String())
		}
	}
	return keys
}

// small is worth 4. From the left L4 and L5 are pruned, and from the right nothing is. With MIN first it is worth 7.
const small = "tree = '[[4,7],[1,9,6]]'\n"

func TestKeysOfOwnQuestions(t *testing.T) {
	const part = "\n[[section.part]]\n"
	for section, want := range map[string]string{
		small + "kind = 'root-value'\nprompt = 'Worth?'":                                             "4",
		small + "kind = 'root-value'\nkey = '4 to 4'":                                                "4",
		small + "kind = 'root-value'\noptions = [1, 7, 9, 6, -4, 4]":                                 "F",
		small + "kind = 'root-value'\noptions = [1, 7, 'None of the above.']\nkey = 'C'":             "C",
		small + "kind = 'pruned-leaves'\noptions = ['none', 'L5, L4', 'L5']":                         "B",
		small + "kind = 'pruned-leaves'\nform = 'msq'\noptions = ['L5', 'L3', 'L4', 'none']":         "A;C",
		small + "kind = 'pruned-leaves'\noptions = ['C, L4, L5', 'L4, L5', 'it depends']\nkey = 'B'": "B",
		small + "kind = 'best-move'\noptions = ['C', 'B']":                                           "B",
		small + "kind = 'node-window'\ntarget = 'C'":                                                 "4, inf",
		small + "kind = 'cutoff-count'\ntarget = 'beta'":                                             "0",
		"tree = '[4,[x,1]]'\nkind = 'unknown-range'\ntarget = 'L3'\noptions = ['x < 4', 'x ≤ 4']":    "B",
		"prompt = 'Pick'\noptions = ['α', 'β']\nkey = 'b'":                                           "B",
		"prompt = 'Pick'\noptions = ['x', 'y', 'z']\nkey = ['A', 'C']":                               "A;C",
		"prompt = 'How much?'\nkey = '0.62 to 0.63'":                                                 "0.62 to 0.63",
		"prompt = 'How much?'\nkey = -0.00001":                                                       "-0.00001",
		"prompt = 'Why?'":                                                                            "hand",
		small + part + "kind = 'pruned-count'" + part + "kind = 'pruned-count'\norder = 'rtl'" +
			part + "kind = 'root-value'\nroot = 'min'" + part + "kind = 'root-value'\ntree = '[2,8]'": "2|0|7|8",
		small + "window = '5,8'" + part + "kind = 'pruned-count'" + part + "prompt = 'Why?'":  "3|hand",
		part + "prompt = 'Why?'" + part + "kind = 'root-value'\ntree = '[2,8]'\nroot = 'min'": "hand|2",
	} {
		e, _, err := makeExam(t, "[[section]]\n"+section, exam.Plan{})
		if err != nil {
			t.Errorf("%s: %v", section, err)
		} else if got := strings.Join(keysOf(&e.Papers[0]), "|"); got != want {
			t.Errorf("%s: the keys are %s, want %s", section, got, want)
		}
	}
}

func TestAnUnfairTreeIsAskedWithANote(t *testing.T) {
	for section, want := range map[string]string{
		"tree = '[[1,2],[3,4]]'\nkind = 'pruned-leaves'":                   "nothing is pruned",
		"tree = '[[3,5],[3,4]]'\nkind = 'best-move'\nprompt = 'Which?'":    "several right answers",
		"tree = '[[3,5],[3,4]]'\nkind = 'pruned-count'\nprompt = 'Count.'": "α ≥ β or only at α > β",
	} {
		if _, notes, err := makeExam(t, "[[section]]\n"+section, exam.Plan{}); !strings.Contains(notes, want) {
			t.Errorf("%s: %v, and the notes are %q", section, err, notes)
		}
	}
}

func TestAMistakeHasItsLineAndCause(t *testing.T) {
	// The section under test starts on line 6.
	const before = "[[section]]\nprompt = '''a\n[[section]]\nkey = 1''' # [[section]]\n[[section]]\n"
	for _, c := range []struct{ section, want string }{
		{"parts = [{kind = 'node-values', marks = 2}]", "line 6: section 2: parts is a list of kinds"},
		{"marks = 1\ntree = '[[1,2],[3'", "line 7, column"},
		{"kind = 'expectimax'\n" + small, "line 7 does not suit"},
		{"prompt = 'a'\nfigures = [\n'[1,2]',\n'[1,,2]']", "figure 2: line 9, column"},
		{small + "kind = 'root-value'\nkey = 7", "line 8: section 2: key: it is 7, but the right answer is 4"},
		{small + "kind = 'root-value'\nkey = '6 to 7'", "but the right answer is 4"},
		{small + "kind = 'pruned-leaves'\nkey = 'L5'", "the right answer is L4, L5"},
		{small + "kind = 'root-value'\noptions = [1, 4]\nkey = 'A'", "line 9: section 2: key: it is (A) 1, but"},
		{small + "kind = 'root-value'\noptions = [1, 7]", "line 8: section 2: options: none is right: the answer is 4"},
		{small + "kind = 'root-value'\noptions = ['4', '4.0']", "A, B are all right"},
		{
			small + "kind = 'root-value'\noptions = ['four or so', 'none of these']",
			`option A, "four or so", cannot be read`,
		},
		{small + "kind = 'root-value'\noptions = ['4', 'cannot be determined']", "or give the key"},
		{small + "kind = 'root-value'\noptions = ['4', '7', 'it depends']\nkey = 'B'", "the right answer is (A) 4"},
		{small + "kind = 'root-value'\noptions = ['four or so', 'none of these']\nkey = 'A'", "leave out the kind"},
		{small + "kind = 'statements'\noptions = ['a', 'b']", "leave out the kind"},
		{small + "kind = 'node-window'\nprompt = 'And here?'", "give the target"},
		{small + "kind = 'node-window'\ntarget = 'Z'", "line 8: section 2: target: there is no inner node"},
		{small + "kind = 'root-value'\ntarget = 'B'", "line 8: section 2: target:"},
		{small + "kind = 'root-value'\nprompt = 'a'\ncount = 2", "line 9: section 2: count:"},
		{"tree = 'nim:3'\n[[section.part]]\nkind = 'root-value'\nroot = 'min'", "line 9: section 2: root: a game's leaves"},
		{"kind = 'root-value'\noptions = [1, 2]", "line 7: section 2: options: the tree differs"},
		{"kind = ['root-value', 'best-move']\nprompt = 'a'", "line 6: section 2: kind: a question of your own"},
		{"prompt = 'a'\noptions = ['x', 'y']", "line 7: section 2: options: give the key"},
		{"prompt = 'a'\noptions = ['x', 'y']\nkey = 'C'", "the options are A to B"},
		{"prompt = 'a'\noptions = ['x']\nkey = 'A'", "2 to 6 options"},
		{"prompt = 'a'\noptions = ['x', 'x']\nkey = 'A'", "A and B are both"},
		{"prompt = 'a'\noptions = 'x, y'\nkey = 'A'", "line 7: section 2: options: they must be a list"},
		{"prompt = 'a'\nkey = 'B'", "line 7: section 2: key: \"B\" cannot be read: with no options"},
		{"prompt = 'a'\nkey = '2 to 1'", "runs backwards"},
		{"prompt = 'a'\nform = 'mcq'", "line 7: section 2: form: mcq needs options"},
		{"prompt = 'a'\nmarks = 1\nrubric = [['b', 2]]", "line 8: section 2: rubric: its items carry 2 marks"},
		{"prompt = 'a'\nrubric = ['b', 2]", "a list of pairs"},
		{"key = 3", "line 5: section 2: it needs a kind, or a prompt"},
		{"[[section.part]]\nprompt = 'a'\n[[section.part]]\nmark = 2", `line 9: section 2: part (b): unknown key "mark"`},
		{"[section.part]\nprompt = 'a'", "line 6: section 2: part: each part must be headed"},
		{"[[section.parts]]\nprompt = 'a'", "line 6: section 2: parts is a list of kinds"},
		{"prompt = 'a'\n[[section.part]]\nprompt = 'b'", "line 6: section 2: prompt belongs in"},
		{"marks = 3\n[[section.part]]\nprompt = 'b'\nmarks = 2", "it carries 3 marks, but its parts carry 2"},
		{"count = 1\nkind = 'root-value'\ndifficulty = 'hard'\ndepth = 2", "line 9: section 2: depth 2 contradicts"},
	} {
		if _, _, err := makeExam(t, before+c.section, exam.Plan{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.section, err, c.want)
		}
	}
}

const wholePaper = `
[[section]]
title = "Part A"
scheme = "gate"
prompt = "Which is the greatest?"
options = ["b", "b^d", "bd", "d", "none of these"]
key = "B"
marks = 3

[[section]]
figures = ["[1,x]", "[2,?]"]
prompt = "Which statements hold?"
options = ["B only", "A only", "both A and B"]
key = "A"

[[section]]
prompt = "What is 5/8?"
key = "0.62 to 0.63"

[[section]]
title = "Part B"
` + small + `kind = "root-value"
options = [1, 4, 7, 9]

[[section]]
text = "This tree is *yours*."
depth = 3
count = 2
  [[section.part]]
  kind = "pruned-leaves"
  prompt = "Which leaves are skipped?"
  marks = 2
  [[section.part]]
  kind = "pruned-leaves"
  order = "rtl"
  marks = 1
  [[section.part]]
  prompt = "Why?"
  solution = "MIN has a better choice."
  rubric = [["names MIN", 1], ["gives the bound", 1.5]]
`

func TestFreshTreesGoUnderTheTeachersWords(t *testing.T) {
	e := mustMake(t, wholePaper, exam.Plan{Sets: 4})
	for _, matching := range []bool{false, true} {
		request := generator.Request{Sections: generator.Like(&e.Papers[0]), Papers: 2, Seed: "again", Matching: matching}
		request.Seed += generator.Seed(e.Papers[len(e.Papers)-1].ID)
		more, err := generator.Papers(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		e.Papers = append(e.Papers, more...)
	}
	readsBack(t, e)
	trees := map[string]bool{}
	for _, p := range e.Papers {
		for n, q := range p.Questions {
			if n < 4 && (q.ID != e.Papers[0].Questions[n].ID || q.Title != []string{"Part A", "", "", "Part B"}[n]) {
				t.Errorf("question %d differs: %s", n+1, q.AppendJSON(nil))
			} else if n < 4 {
				continue
			}
			trees[q.Tree.String()] = true
			got := []string{q.Text, q.Parts[0].Ask(), q.Parts[1].Rules.Order.String(), q.Parts[2].Solution, q.Marks().String()}
			if strings.Join(got, "|") != "This tree is *yours*.|Which leaves are skipped?|rtl|MIN has a better choice.|5.5" {
				t.Error(got)
			}
		}
	}
	if len(trees) != 2*len(e.Papers) {
		t.Errorf("%d papers have %d trees", len(e.Papers), len(trees))
	}
}

func TestPartsShareAGeneratedGame(t *testing.T) {
	const parts = "[[section.part]]\nkind = '%s'\n[[section.part]]\nprompt = 'Why?'"
	for _, kind := range []string{"root-value", "game-value"} {
		for _, p := range mustMake(t, "[[section]]\ngame = 'nim'\n"+fmt.Sprintf(parts, kind), exam.Plan{Sets: 4}).Papers {
			if q := p.Questions[0]; q.Parts[1].Changes(q.Parts[0].Problem) {
				t.Errorf("the parts show different trees: %s", q.AppendJSON(nil))
			}
		}
	}
}

func TestShufflingKeepsTitlesAndTheSenseOfOptions(t *testing.T) {
	firstOptions := map[string]bool{}
	for _, p := range mustMake(t, wholePaper, exam.Plan{Sets: 12, Shuffle: true}).Papers[1:] {
		if p.Questions[0].Title != "Part A" || p.Questions[3].Title != "Part B" || p.Order[3] != 4 {
			t.Errorf("the order is %v", p.Order)
		}
		growth, statements := p.Questions[slices.Index(p.Order, 1)], p.Questions[slices.Index(p.Order, 2)]
		part := &growth.Parts[0]
		keepsSense := strings.HasSuffix(part.ShowKey(), ") b^d") && part.Options[4].String() == "none of these"
		if !keepsSense || growth.Scheme == nil {
			t.Errorf("%s", growth.AppendJSON(nil))
		}
		if statements.Parts[0].ShowKey() != "(A) B only" || len(statements.Figures) != 2 {
			t.Errorf("%s", statements.AppendJSON(nil))
		}
		firstOptions[part.Options[0].String()] = true
	}
	if len(firstOptions) < 3 {
		t.Errorf("the options hardly move: %v", firstOptions)
	}
}

func TestOwnAnswersAreRead(t *testing.T) {
	parts := mustMake(t, wholePaper, exam.Plan{}).Papers[0].Parts()
	for i, answers := range []map[string]string{
		{"B": "correct", "b": "unreadable", "(b)": "correct", "b^d": "correct", "bd": "wrong",
			"E": "wrong", "F": "unreadable"},
		{"A": "correct", "B only": "correct", "B": "wrong", "both A and B": "wrong", "D": "unreadable", "n/a": "blank"},
		{"0.62": "correct", "0,63": "correct", "5/8": "correct", "0.631": "wrong", "0.62 to 0.63": "unreadable"},
	} {
		for typed, want := range answers {
			if r := grader.Mark(parts[i], typed, question.GATE); r.Status.String() != want {
				t.Errorf("question %d: %q is %s (%v), want %s", i+1, typed, r.Status, r.Problem, want)
			}
		}
	}
}

func TestOwnQuestionsAreMarked(t *testing.T) {
	e := mustMake(t, wholePaper, exam.Plan{})
	attached := paper.SelfCheckJSON(e.Heading, e.Papers[0].Sheet())
	if bytes.Contains(attached, []byte(`"key"`)) || bytes.Contains(attached, []byte("better choice")) {
		t.Errorf("the worksheet shows a key: %s", attached)
	}
	alone, err := paper.ParseSelfCheck(attached)
	if err != nil {
		t.Fatal(err)
	}
	// The first is wrong, and loses one of its three marks by its own scheme. The next three earn one each.
	typed := []string{"C", "A", "0.625", "B", "", "", "it is obvious", "", "", ""}
	dropFirst := map[question.Label]grader.Ruling{{Number: 1}: grader.Dropped}
	byHand := map[question.Label]grader.Score{{Number: 5, Part: 3}: grader.ScoreOf(250, question.OneMark.Rat())}
	for want, m := range map[string]grader.Marking{
		"2 of 17: 3 correct, 1 wrong, 4 blank, 2 unmarked":   {},
		"3 of 17: 3 correct, 1 wrong, 4 blank, 2 unmarked":   {Override: true},
		"2 of 12: 3 correct, 1 wrong, 4 blank, 2 unmarked":   {SelfGrading: true},
		"4.5 of 17: 4 correct, 1 wrong, 4 blank, 1 unmarked": {Given: byHand},
		"3 of 14: 3 correct, 4 blank, 2 unmarked":            {Ruled: dropFirst},
	} {
		m.Scheme = question.Method
		r := m.Grade(&alone.Papers[0], typed)
		if got := r.Score.String() + " of " + r.Max.String() + ": " + r.Tally(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if lines := r.Results[6].Feedback().Lines; !slices.Contains(lines, "Solution: MIN has a better choice.") {
			t.Error(lines)
		}
	}
}
