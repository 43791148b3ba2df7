package grader_test

import (
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
)

type record = examtest.Record

const small = "[[3,5],[2,8,1]]"

var (
	leaves    = record{Kind: "pruned-leaves", Form: "written", Tree: small, Key: "L4, L5"}
	path      = record{Kind: "line-of-play", Form: "written", Tree: "[[2,7],[6,9],[5,8]]", Key: "A, C, L3"}
	leavesMCQ = record{Kind: "pruned-leaves", Form: "mcq", Tree: small,
		Options: []string{"L5", "L4, L5", "L3, L4, L5", "none"}, Key: "B"}
	leavesMSQ = record{Kind: "pruned-leaves", Form: "msq", Tree: small,
		Options: []string{"L4", "L3", "L5", "L2"}, Key: "A;C"}
	namedMSQ = record{Kind: "pruned-leaves", Form: "msq", Tree: "[[a=3,b=5],[c=2,d=8,e=1]]",
		Options: []string{"b", "c", "d", "e"}, Key: "C;D"}
	namedMCQ = record{Kind: "pruned-leaves", Form: "mcq", Tree: "[[a=3,b=5],[c=2,d=8,e=1]]",
		Options: []string{"d, e", "d", "c, e", "e"}, Key: "A"}
	capitalMCQ = record{Kind: "pruned-leaves", Form: "mcq", Tree: "A[B[D=3,E=5],C[F=2,G=8]]",
		Options: []string{"D", "E", "F", "G"}, Key: "D"}
	capitalMSQ = record{Kind: "pruned-leaves", Form: "msq", Tree: capitalMCQ.Tree, Options: capitalMCQ.Options, Key: "D"}
	withNodeL  = record{Kind: "pruned-leaves", Form: "written", Key: "L7, L8, L12, L16",
		Tree: "[[[[1,2],[3,4]],[[5,6],[7,8]]],[[[15,16],[11,12]],[[13,14],[9,10]]]]"}
	value      = record{Kind: "root-value", Form: "nat", Tree: small, Key: "3"}
	valueMCQ   = record{Kind: "root-value", Form: "mcq", Tree: small, Options: []string{"5", "-3", "3", "1"}, Key: "C"}
	move       = record{Kind: "best-move", Form: "nat", Tree: "[[3,5],[3,1]]", Key: "1"}
	count      = record{Kind: "pruned-count", Form: "nat", Tree: small, Key: "2"}
	ranged     = record{Kind: "unknown-range", Form: "written", Tree: "[2,[x,1]]", Target: "L3", Key: "(-inf, 2]"}
	window     = record{Kind: "node-window", Form: "written", Tree: small, Target: "C", Key: "3, inf"}
	nodeValues = record{Kind: "node-values", Form: "written", Tree: small, Key: "A=3, B=3, C=1"}
	reorder    = record{Kind: "reorder", Form: "written", Tree: "[[1,2],[5,6],[3,4]]", Key: "2, 1, 3"}
	expected   = record{Kind: "expectimax", Form: "nat", Tree: "[chance[3,4,6],4]", Key: "4.33"}
	claims     = record{Kind: "statements", Form: "msq", Tree: small, Key: "A;D", Options: []string{
		"The true minimax value of node C is 1.", "Only MIN nodes update α.",
		"The number of leaves pruned is 1.", "Node C is entered with β = +∞."}}
)

// spellings lists answers as people type them, separated by |, with what each means. "?" is unreadable.
var spellings = []struct {
	record
	meaning, typed string
}{
	{leavesMCQ, "B", "B|b|(B)|b.|b)|Option B|ans: b|Ｂ|L4, L5|{l5 l4}|(B) L4, L5|B (L4, L5)|b. L4-L5|B - L4, L5"},
	{record{Kind: "pruned-leaves", Form: "mcq", Tree: small,
		Options: []string{"L5", "L3, L4, L5", "L4, L5", "none"}, Key: "C"}, "C", "C - L4, L5|C L4 L5"},
	{leavesMCQ, "D", "none|None"},
	{namedMSQ, "C;D", "C;D|CD|C and D|d, e|d and e are pruned|(c), (d)|options c and d|(C) d, (D) e"},
	{namedMSQ, "?", "c, d|d|b and c|d e|leaves a and d|{d}|A: b"},
	{namedMSQ, "B;C", "(B) and C|(B), (C)|(B)/C"},
	{namedMSQ, "B;D", "c, e|e and c"},
	{namedMSQ, "A", "A|(a)|a)|option a|(A) b|a) b"},
	{namedMCQ, "A", "A|d, e|D, E|e, d|{d, e}|d and e|leaves d, e|(A) d, e"},
	{namedMCQ, "B", "B|(B) d|b) d"},
	{namedMCQ, "D", "D|e|(D) e|(d)"},
	{capitalMCQ, "?", "D|Ans: D|D."},
	{capitalMCQ, "D", "(D)|D)|option D|G|(D) G"},
	{capitalMCQ, "A", "A|(A) D"},
	{capitalMSQ, "?", "D"},
	{capitalMSQ, "C;D", "C;D|F, G"},
	{capitalMSQ, "A;B", "D, E"},
	{namedMCQ, "?", "d|{d}|d e|a"},
	{leavesMCQ, "?", "2|5|4, 5|E|A;B|A or B|L2|A) L4, L5|BB|Ans:"},
	{valueMCQ, "D", "1|1.0"},
	{valueMCQ, "B", "−3|'-3|B -3"},
	{valueMCQ, "?", "2|4|A) 3"},
	{leavesMSQ, "A;C", `A;C|A/C|a / c|L4/L5|L-4, L-5|a, c|AC|ca|A and C|A;C;|(A), (C)|A & C|L4; L5|L5,L4`},
	{leavesMSQ, "?", "1, 3|4, 5|A-C|L4, L1|none|add"},
	{claims, "A;D", `a d|The true minimax value of node C is 1.; Node C is entered with β = +∞.|` +
		`node c is entered with beta = +inf, the true minimax value of node c is 1`},
	{claims, "?", "The true minimax value of node C is 12.|The number of leaves pruned is 1.5|1"},
	{leaves, "L4, L5", "L4 L5|{L5, L4}|L4 and L5|L4-L5|l4–l5|L4 to L5|L4-5|L4L5|L 4, L 5|" +
		"leaf 4 and leaf 5|[L4; L5]|8, 1|4, 5|1 8|L4, 4, L5|L4, L5."},
	{leaves, "L2, L3, L4", "L2-L4|L4..L2|l2l3l4"},
	{leaves, "none", "none|None.|nil|{}|∅|no leaves"},
	{leaves, "?", "3, 5|2|L6|L0|9|0|4-5|A|L4 or L5|not L4|L4, 9|4-May|2027-04-05|L3 -> L5|8/1|L-6|B->L4|C, L4"},
	{leaves, "L4, L5", "L-4, L-5|l-4 l-5|L.4 L.5|leaf #4, leaf #5|L-4 to L-5|L4/L5|L4、L5|𝐿4, 𝐿5"},
	// An edge stands for all that lies below it.
	{leaves, "L4, L5", "(C, L4), (C, L5)|{(C,L4), (C,L5)}|C->L4, C->L5|C-L4, C-L5|C→L4 and C→L5|edges C to L4, C to L5|" +
		"(C->L4) (C->L5)|C-L4, L5|A->C->L4, A->C->L5|C-L-4, C-L-5"},
	{leaves, "L4", "C->L4|(C, L4)"},
	{leaves, "L3, L4, L5", "A->C|(A, C)"},
	// This tree has an inner node L, over the leaves with the values 15 and 16.
	{withNodeL, "L5, L6", "L-5, L-6|L 5 L 6"},
	{withNodeL, "L9, L10", "L|F-L"},
	{withNodeL, "?", "L-15|L 16"},
	{leaves, "L3, L4, L5", "C|C, L3, L4, L5"},
	{record{Kind: "pruned-leaves", Form: "written", Tree: "[[3,5],[2,-5,1]]", Key: "L4, L5"}, "?", "L4 -5"},
	{record{Kind: "pruned-leaves", Form: "written", Tree: "[[7,9],[6,9,8]]", Key: "L4, L5"}, "?", "9, 8|9"},
	{record{Kind: "pruned-leaves", Form: "written", Tree: "[[3,9],[1,4,5]]", Key: "L4, L5"}, "L4, L5", "4, 5"},
	{value, "3", "3|3.0|+3|03|3.|(3)|A = 3|6/2|３"},
	{value, "-3", "-3|−3|–3|'-3|-3.00|\u202a-3\u202c|\u200e-3|-\u200e3\u200f|\u2066−3\u2069|﹣3|－3|‒3|➖3|−𝟑"},
	{value, "4", "root=4|Root: 4"},
	{nodeValues, "A=4, B=4, C=1", "root=4, B=4, C=1|B=4 C=1 Root=4"},
	{path, "A, C, L3", "root -> C -> L3"},
	{value, "?", "3,5|3 5|- 3|three|3 or 5|≤ 3|1/3|3e0|inf|B|3²"},
	{move, "2", "2|Move 2|#2"},
	{move, "1", "B|b|move B|node B|root -> B"},
	{move, "2", "C"},
	{move, "?", "1/2|1 or 2|1, 2|A|D|B or C|L1"},
	{count, "0", "0|none"},
	{count, "1099", "1,099|1099 leaves"},
	{ranged, "(-inf, 2]", "x <= 2|x ≤ 2|2 >= x|(-inf, 2]|(−∞,2]|X=<2.0|x ∈ (-infinity, 2]|" +
		"-inf < x <= 2|[-oo; 2]|]-inf, 2]"},
	{ranged, "(-2.5, inf)", "x > -2.5|−2.5<x|(-2.5, +∞)"},
	{ranged, "[1, 3)", "1 <= x < 3|3 > x >= 1"},
	{ranged, "(-inf, inf)", "all x|R|-infinity to infinity|(-inf, inf)"},
	{record{Kind: "unknown-range", Form: "written", Tree: "[2,[α,1]]", Target: "L3", Key: "(-inf, 2]"},
		"(-inf, 2]", "α <= 2"},
	{ranged, "none", "none|∅"},
	{ranged, "?", "2|y <= 2|(2, -inf)|x <> 2|1 < x > 3|x <= 2,5|-inf, 2|x"},
	{window, "3, inf", "3, inf|(3, +∞)|3 infinity|α = 3, β = ∞|beta=inf alpha=3|[3; oo]"},
	{window, "?", "3|3, 4, 5|alpha=3, alpha=4|3, big"},
	{nodeValues, "A=3, B=3, C=-1", "A=3, B=3, C=-1|c:−1; b:3; a:3|A = 3 B = 3.0 and C = -1|A3 B 3 C=-1"},
	{nodeValues, "B=3", "B=3|b=3, B=3"},
	{nodeValues, "?", "A-3, B-3, C-1|3, 3, 1|A=3, A=4|Z=1|A=3,5|C<=2"},
	{reorder, "2, 1, 3", "2, 1, 3|213|2 > 1 > 3|2→1→3|2-1-3|move 2 then 1 then 3|(2 1 3)"},
	{reorder, "?", "2, 1|2, 2, 1|2, 1, 4|2, 1, 3, 1|B A C|02-01-03|2/1/2003"},
	{expected, "4.33", "13/3|4.33|4.333|≈4.33|4,33"},
	// As a marker would read them.
	{leaves, "L4, L5", "L4, L5 are pruned|L4(8), L5(1)|L4,5|L4 & 5|pruned: L4, L5|Ans:- L4 L5|" +
		"L4=8, L5=1|leaves L4 and L5 get cut off"},
	{leaves, "L3, L4, L5", "C|node C|L3-L4-L5"},
	{path, "A, C, L3", "A -> C -> 6|C, 6|A, C, 3|A-C-L3|A, C, L3(6)"},
	{path, "?", "2, 1|A, 2, 6|A, C, 7|A, B, 2"},
	{leaves, "?", "L4, L5 are evaluated|L4(7)|L4, L5 are not pruned|L4 maybe"},
	{leavesMCQ, "B", "Ans:- B|Ans:-B|Ans-B|The answer is (b)|option - b"},
	{leavesMSQ, "A;C", "(A) L4, (C) L5|A) L4; C) L5|both A and C|Ans:- A,C|A;C (L4; L5)"},
	{leavesMSQ, "?", "(A) L5, (C) L4"},
	{value, "3", "A->3|A(3)|Ans:- 3|Ans- 3|root value is 3|max(3, 1) = 3|3 (move 1)|Ans.3|value = 3"},
	{value, "-3", "Ans: -3|Ans:−3|Ans:- -3|A=-3|A->-3|the value is -3|minus 3"},
	{value, "?", "Ans:-3|Ans-3|Ans -3|A-3|Ans - 3|3 (or 5)|3 = 5|B = 3"},
	{valueMCQ, "?", "Ans:-3"},
	{move, "1", "move-1|Ans:-1|Ans-1|1st move|first|left|A->B|best move is 1|move no. 1|1 (value 3)"},
	{move, "?", "-1"},
	{count, "2", "Ans-2|Ans:-2|two|2 leaves are pruned|2 (L4, L5)|2 out of 5"},
	{ranged, "(-inf, 8]", "<=8|8 or less|at most 8|atmost 8|up to and including 8|{x : x <= 8}|" +
		"x is less than or equal to 8|for all x ≤ 8|{x ∈ R : x ≤ 8}"},
	{ranged, "[13, inf)", "13 or more|13 and above|x = 13 or more|at least 13|atleast 13|x is at-least 13|Ans:- x>=13"},
	{ranged, "[1, 3)", "x >= 1 and x < 3"},
	{ranged, "?", "Ans:-2 or more|up to 2|upto 5|0 to infinity|from 3|between 1 and 3|x < 1 or x > 3"},
	{window, "3, inf", "[3, inf)|C: (3, ∞)|(α, β) = (3, inf)|a=3 b=inf|3 to infinity|Ans:-(3, inf)"},
	{window, "-1.5, 10", "-3/2, 10|alpha=-3/2, beta=20/2|(-1.5; 10/1)"},
	{window, "?", "3-5|3 - inf|alpha-3, beta-5|Ans:-3, inf"},
	{nodeValues, "A=3, B=3, C=-1", "A->3, B->3, C->-1|A(3) B(3) C(-1)|A:3 B:3 C:-1|A 3, B 3, C -1"},
	{nodeValues, "?", "A:-3, B:-3, C:-1"},
	{expected, "4.33", "13/3 = 4.33|13/3 ≈ 4.3|4.33 (13/3)|0.5*4+0.5*4.66 = 4.33|approx 4.33"},
	{expected, "?", "13/3 = 4.5"},
	{smallTrace, smallTrace.Key, "A: (-inf, inf) -> 3; B (−∞, +∞) returns 3; C: α=3, β=∞ => ≤2; L4 and L5 pruned"},
	{smallTrace, smallTrace.Key, "A:-inf,inf->3 B:-inf,inf->3 C:3,inf->2 pruned: L4-L5|" +
		"A [-oo, oo] 3, B [-oo, oo] 3, C [3, oo] 2, cut L4,5"},
	{smallTrace, "B: -> 3; C: 3, inf; pruned none", "B: -> 3; C: 3, inf|B = 3; C: 3, inf; no pruning"},
	{smallTrace, "?", "A: 3|A: -inf, inf -> 3; A: -inf, inf -> 3|L1: 1, 2 -> 3|A: -inf, inf -> x|3, 3, 2"},
	{expected, "?", "4 1/3|1/0"},
}

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	for _, c := range spellings {
		q := c.Question(t)
		for typed := range strings.SplitSeq(c.typed, "|") {
			got := "?"
			answer, err := q.Read(typed)
			if err == nil {
				got = answer.String()
			}
			if got != c.meaning {
				t.Errorf("%s %s: %q is read as %s (%v), want %s", c.Kind, c.Form, typed, got, err, c.meaning)
			}
		}
	}
}

func TestEveryKeyAndExampleCanBeRead(t *testing.T) {
	for _, q := range examtest.Questions(t, "kind=all", 240) {
		typed := []string{q.Key[0].String(), q.Key[len(q.Key)-1].Display()}
		if choice, ok := q.Key[0].(question.Choice); ok {
			var texts []string
			for _, i := range choice.Indexes() {
				texts = append(texts, q.Options[i].Display())
			}
			typed = append(typed, strings.Join(texts, "; "), q.ShowKey())
		}
		for _, text := range typed {
			if r := grader.Mark(&q, text, question.GATE); r.Status != grader.Correct {
				t.Errorf("%q is %s (%v): %s", text, r.Status, r.Problem, q.AppendJSON(nil))
			}
		}
		if trouble := grader.Trouble(&q.Item, q.Example()); trouble != "" {
			t.Error(trouble)
		}
	}
}

func TestAnswerFiles(t *testing.T) {
	paper := &paper.Paper{Questions: examtest.Singly(*leavesMCQ.Question(t), *value.Question(t), *leaves.Question(t))}
	read := func(text string) (string, error) {
		file, err := grader.ParseAnswers(text)
		if err != nil {
			return "", err
		}
		typed, err := file.For(paper)
		var got []string
		for _, r := range (grader.Marking{}).Grade(paper, typed).Results {
			if got = append(got, r.Status.String()); r.Answer != nil {
				got[len(got)-1] = r.Answer.String()
			}
		}
		return string(file.Paper) + " " + strings.Join(got, " / "), err
	}
	for text, want := range map[string]string{
		"paper: X1\n1: B\n2: -3\n3: L4":                           "X1 B / -3 / L4",
		"My answers\r\n\r\n3. L4 # sure\r\nQ1) b\r\nq.2 = −3\r\n": " B / -3 / L4",
		"1. (B)\nQuestion 2 -3\n(3) L4\nName: Asha":               " B / -3 / L4",
		"Paper,X1\nQuestion,Answer\n1,B\n2,-3\n3,\"L4\"\n,,":      "X1 B / -3 / L4",
		"1\tB\n2\t-3\t\n3;L4;":                                    " B / -3 / L4",
		"paper:\n1:\n2:\n3:\n1 - B\n1: L4, L5\n2:-3\n3:- L4":      " B / -3 / L4",
		"\u200e1: B\n2: \u202a﹣3\u202c\n3: idk":                   " B / -3 / blank",
		"1-B\n2-3\nQ3":      " B / unreadable / blank",
		"2: -(3)\n1: - (b)": " B / unreadable / blank",
		"1: B\n2 .5":        `line 2: "2 .5" does not start with`,
		"1: Not attempted\n2: not answered\n3: not L4": " blank / blank / unreadable",
		"2 - 3":                      " blank / unreadable / blank",
		"1: B\n\n1: C":               `line 3: question 1 is answered "C" here but "B" on line 1`,
		"1: B\n4: C":                 "line 2: there is no question 4",
		"1: B\n3.0":                  `line 2: "3.0" does not start with`,
		"3: L4,\n   L5":              `line 2: "L5" does not start with`,
		"1a) L5\n2:- 3":              " A / 3 / blank",
		"2a: 3":                      "line 1: question 2 has no parts",
		"B\nC\n":                     "it has no answers",
		"paper: X1\npaper: X2\n1: B": "line 2 names paper",
	} {
		got, err := read(text)
		if err == nil && got != want || err != nil && (!strings.Contains(err.Error(), want) || want[0] == ' ') {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestALetterThatIsKnownToBeOneIsNeverALeaf(t *testing.T) {
	q := capitalMCQ.Question(t) // whose stored key is "D"
	for typed, want := range map[string]grader.Status{
		"D": grader.Unreadable, q.AsLetters("D"): grader.Correct, q.AsLetters("A"): grader.Wrong,
		q.Spell(q.Markup(q.Key[0])): grader.Correct,
	} {
		if got := grader.Mark(q, typed, question.GATE); got.Status != want || q.Fault() != nil {
			t.Errorf("%q is %s, want %s; the key's fault is %v", typed, got.Status, want, q.Fault())
		}
	}
}

func TestSetBuilderWithABar(t *testing.T) {
	if answer, err := ranged.Question(t).Read("{x | x <= 2}"); err != nil || answer.String() != "(-inf, 2]" {
		t.Error(answer, err)
	}
}

func TestAnswerFilesWithParts(t *testing.T) {
	paper := &paper.Paper{Questions: []question.Question{question.Join(*smallTrace.Question(t), *value.Question(t))}}
	for text, want := range map[string]string{
		"1a: A: -inf, inf -> 3\n  B: -inf, inf -> 3\npruned L4\n1b: -3": "A: -inf, inf -> 3; B: -inf, inf -> 3; pruned L4|-3",
		"1:\nQ1(b) 3":  "|3",
		"1: (b) 3":     "|3",
		"1 b: 3":       "|3",
		"1B,3":         "|3",
		"1: 3":         "line 1: question 1 has the parts 1a to 1b",
		"1c: 3":        "line 1: question 1 has the parts 1a to 1b",
		"1b: 3\n1b: 4": `line 2: question 1b is answered "4"`,
	} {
		var typed []string
		file, err := grader.ParseAnswers(text)
		if err == nil {
			typed, err = file.For(paper)
		}
		if got := strings.Join(typed, "|"); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestWordsForNoAnswerAreBlank(t *testing.T) {
	const blanks = "| |-|−|--|___|?|???|...|NA|na|N/A|n.a.|#N/A|ＮＡ|idk|IDK!|don't know|Don’t know|I dont know|" +
		"no idea|not sure|Not attempted|skipped|Ans:|Ans: N/A|Answer - idk|'-|\u200e"
	for _, r := range []record{leavesMCQ, leavesMSQ, leaves, value, count, ranged, window, smallTrace} {
		q := r.Question(t)
		for typed := range strings.SplitSeq(blanks, "|") {
			got := grader.Mark(q, typed, question.GATE)
			if got.Status != grader.Blank || grader.Trouble(&q.Item, typed) != "" {
				t.Errorf("%s %s: %q is %s, want blank", r.Kind, r.Form, typed, got.Status)
			}
		}
		for typed := range strings.SplitSeq("A|0|no|none|nil|{}|∅|3?|B, not sure|N, A", "|") {
			if q.IsBlank(typed) {
				t.Errorf("%s %s: %q is taken for a blank", r.Kind, r.Form, typed)
			}
		}
	}
	named := record{Kind: "pruned-leaves", Form: "written", Tree: "[[3,5],[2,NA=8]]", Key: "NA"}.Question(t)
	for typed, want := range map[string]grader.Status{
		"NA": grader.Correct, "Ans: na": grader.Correct, "N/A": grader.Blank,
	} {
		if got := grader.Mark(named, typed, question.GATE); got.Status != want {
			t.Errorf("with a leaf named NA, %q is %s, want %s", typed, got.Status, want)
		}
	}
}
