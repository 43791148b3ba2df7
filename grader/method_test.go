package grader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/tree"
)

var (
	smallTrace = record{Kind: "trace", Form: "written", Tree: small,
		Key: "A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 2; pruned L4, L5"}
	// D and E are under B, and F and G under C. E stops after L3 and C after F, so six nodes have 18 items.
	deepTrace = record{Kind: "trace", Form: "written", Tree: "[[[5,6],[7,9]],[[1,2],[8,4]]]",
		Key: "A: -inf, inf -> 6; B: -inf, inf -> 6; D: -inf, inf -> 6; E: -inf, 6 -> 7; C: 6, inf -> 2; F: 6, inf -> 2; " +
			"pruned L4, L7, L8"}
)

func slipsOf(r *grader.Result) string {
	var slips []string
	for _, slip := range r.Slips {
		slips = append(slips, r.Part.Tree.Label(slip.Node)+" "+slip.What.String())
	}
	return strings.Join(slips, ", ")
}

func TestMethodWorkedByHand(t *testing.T) {
	const start = "A: -inf, inf -> 3; B: -inf, inf -> 3; "
	const left = "A: -inf, inf -> 6; B: -inf, inf -> 6; D: -inf, inf -> 6; "
	for _, c := range []struct {
		record
		why, typed, slips string
		right, of         int
	}{
		{smallTrace, "a value, carried on",
			"A: -inf, inf -> 5; B: -inf, inf -> 5; C: 5, inf -> 2; pruned L4, L5", "B value", 8, 9},
		{smallTrace, "a window, carried on", start + "C: -inf, inf -> 1; pruned none", "C window", 8, 9},
		{smallTrace, "a window, miscopied", start + "C: 5, inf -> 2; pruned L4, L5", "C window", 8, 9},
		{smallTrace, "windows parted by a slash",
			"A: -inf/inf -> 3; B: -inf/inf -> 3; C: 3/inf -> 2; pruned L4, L5", "", 9, 9},
		{smallTrace, "a slash is no fraction", start + "C: 3/5, 2; pruned L4, L5", "C window", 8, 9},
		{smallTrace, "a missed cut", start + "C: 3, inf -> 1; pruned none", "C cut", 8, 9},
		{smallTrace, "the trigger counted", start + "C: 3, inf -> 2; pruned L3, L4, L5", "C cut", 8, 9},
		{smallTrace, "two slips",
			"A: -inf, inf -> 5; B: -inf, inf -> 5; C: 5, inf -> 1; pruned L4, L5", "B value, C value", 7, 9},
		{smallTrace, "no leaf has 4, so it is not carried",
			"A: -inf, inf -> 4; B: -inf, inf -> 4; C: 4, inf -> 2; pruned L4, L5", "B value, C window, A value", 6, 9},
		{smallTrace, "nor is a window from an unread leaf", start + "C: 1, inf -> 1; pruned none", "C window, C cut", 7, 9},
		{smallTrace, "a node left out", start + "pruned L4, L5", "C window, C value", 6, 9},
		{smallTrace, "windows as they end, with every value a first child's by chance",
			"A: -inf, inf -> 3; B: -inf, 3 -> 3; C: 3, 2 -> 2; pruned L4, L5", "B window, C window", 7, 9},
		{record{Kind: "trace", Form: "written", Tree: "[[5,3,6],[9,8,1],[4,2,7]]",
			Key: "A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 1; D: 3, inf -> 2; pruned L9"}, "every node cut at once",
			"A: -inf, inf -> 9; B: -inf, inf -> 5; C: 5, inf -> 9; D: 9, inf -> 4; pruned L2, L3, L5, L6, L8, L9",
			"B cut, C cut", 1, 4},
		{smallTrace, "a cut at once", start + "pruned C", "A cut", 1, 4},
		{deepTrace, "a subtree wrongly skipped", left + "C: 6, inf -> 2; F: 6, inf -> 2; pruned E, G", "B cut", 14, 18},
		{deepTrace, "a slip that opens a subtree",
			left + "E: -inf, 6 -> 7; C: -inf, inf -> 2; F: -inf, inf -> 2; G: -inf, 2 -> 8; pruned L4, L8", "C window", 17, 18},
		{deepTrace, "every value and cut, but no window", "A -> 6; B -> 6; D -> 6; E -> 7; C -> 2; F -> 2; pruned L4, G",
			"A window, B window, D window, E window, C window, F window", 12, 18},
		{nodeValues, "a value, carried on", "A=5, B=5, C=1", "B value", 2, 3},
		{nodeValues, "no leaf has 4", "A=4, B=4, C=1", "B value, A value", 1, 3},
		{nodeValues, "zeros", "A=0, B=0, C=0", "C value, B value, A value", 0, 3},
	} {
		r := grader.Mark(c.Question(t), c.typed, question.Method)
		if want := float64(c.right) / float64(c.of); slipsOf(&r) != c.slips || r.Score.Float() != want {
			t.Errorf("%s: %q scores %v, not %v, with slips %q (%v)",
				c.why, c.typed, r.Score.Float(), want, slipsOf(&r), r.Problem)
		}
	}
	// Without carrying, B's slip also costs C's window and A's value.
	typed := "A: -inf, inf -> 5; B: -inf, inf -> 5; C: 5, inf -> 2; pruned L4, L5"
	for scheme, want := range map[question.Scheme]string{question.Partial: "0.67", question.GATE: "0"} {
		if r := grader.Mark(smallTrace.Question(t), typed, scheme); r.Score.String() != want {
			t.Errorf("%s: %s", scheme, r.Score)
		}
	}
}

// lazyAnswers fills in a trace or node values without working.
func lazyAnswers(q *question.Part) map[string]string {
	t := q.Tree
	fill := func(crossed tree.LeafSet, note func(n *tree.Node) question.Note) string {
		m := question.Markup{Crossed: crossed, Notes: map[tree.NodeID]question.Note{}}
		for _, id := range t.Inner {
			if n := &t.Nodes[id]; !crossed.Has(n.FirstLeaf) {
				m.Notes[id] = note(n)
			}
		}
		return q.Spell(m)
	}
	open := func(value tree.Value) question.Note {
		return question.Note{Alpha: "-inf", Beta: "inf", Value: value.String()}
	}
	var allButFirst tree.LeafSet
	allButFirst.AddRun(1, tree.LeafID(len(t.Leaves)-1))
	return map[string]string{
		"zeros": fill(tree.LeafSet{}, func(*tree.Node) question.Note {
			return question.Note{Alpha: "0", Beta: "0", Value: "0"}
		}),
		"open and zero": fill(tree.LeafSet{}, func(*tree.Node) question.Note { return open(tree.Int(0)) }),
		"one leaf":      fill(tree.LeafSet{}, func(*tree.Node) question.Note { return open(t.Values[0]) }),
		"first leaves":  fill(tree.LeafSet{}, func(n *tree.Node) question.Note { return open(t.Values[n.FirstLeaf]) }),
		"last leaves":   fill(tree.LeafSet{}, func(n *tree.Node) question.Note { return open(t.Values[n.LastLeaf()]) }),
		"a cut at once": fill(allButFirst, func(*tree.Node) question.Note { return open(t.Values[0]) }),
	}
}

func TestNoLazyAnswerEarnsAThird(t *testing.T) {
	for _, kind := range []string{"trace", "node-values"} {
		questions, total := examtest.Questions(t, "kind="+kind, 150), map[string]float64{}
		for _, q := range questions {
			for name, typed := range lazyAnswers(&q) {
				r := grader.Mark(&q, typed, question.Method)
				share := r.Score.Float() * float64(question.OneMark) / float64(q.Marks)
				total[name] += share / float64(len(questions))
				// A pattern is now and then within one slip of right, and then cannot be told from work.
				if share >= 1.0/3 && (len(r.Slips) > 1 || kind == "trace" && !strings.HasSuffix(name, "leaves")) {
					t.Errorf("%s earns %.2f on %s: %s", name, share, q.Tree, typed)
				}
			}
		}
		for name, mean := range total {
			if mean >= 1.0/3 {
				t.Errorf("%s earns %.2f of %s on average", name, mean, kind)
			}
		}
	}
}

func TestALaterPartFollowsFromAnEarlierOne(t *testing.T) {
	const three = "[[3,5],[2,8,1],[9,4]]" // B = 3, C = 1, D = 4; L4 and L5 are pruned
	keys := map[string]record{
		"node-values": {Form: "written", Key: "A=4, B=3, C=1, D=4"}, "best-move": {Form: "nat", Key: "3"},
		"root-value": {Form: "nat", Key: "4"}, "line-of-play": {Form: "written", Key: "A, D, L7"},
		"pruned-leaves": {Form: "written", Key: "L4, L5"}, "pruned-count": {Form: "nat", Key: "2"},
		"evaluated-leaves": {Form: "written", Key: "L1, L2, L3, L6, L7"}, "best-strategy": {Form: "written", Key: "L6, L7"},
		"cutoff-count": {Form: "nat", Target: "all", Key: "1"}, "node-window": {Form: "written", Target: "D", Key: "3, inf"},
		"trace": {Form: "written",
			Key: "A: -inf, inf -> 4; B: -inf, inf -> 3; C: 3, inf -> 2; D: 3, inf -> 4; pruned L4, L5"},
	}
	for _, c := range [][3]string{
		{"node-values best-move root-value line-of-play best-strategy", "A=5, B=5, C=1, D=4|1|5|A, B, L2|L1, L2", "pcccc"},
		{"node-values best-move", "A=5, B=5, C=1, D=4|3", "pc"}, // the truth is right too
		{"node-values best-move", "A=5, B=5, C=1, D=4|2", "pw"},
		{"node-values best-move root-value", "A=7, B=7, C=1, D=4|1|7", "pww"}, // no leaf under B is 7
		{"node-values root-value", "A=0, B=0, C=0, D=0|0", "ww"},
		{"best-move root-value line-of-play", "1|3|A, B, L1", "wcc"},
		{"pruned-leaves pruned-count evaluated-leaves cutoff-count", "L4, L5, L7|3|L1, L2, L3, L6|2", "pccc"},
		{"pruned-leaves pruned-count", "none|0", "ww"},
		{"pruned-leaves pruned-count cutoff-count", "L1-L7|7|0", "www"},
		{"pruned-leaves pruned-count", "L3-L7|5", "pw"},
		{"node-values root-value best-move", "A=5, B=5, C=8, D=9|5|1", "wcc"}, // MAX and MIN swapped
		{"trace pruned-count",
			"A: -inf, inf -> 4; B: -inf, inf -> 3; C: -inf, inf -> 1; D: -inf, 1 -> 9; pruned L7|1", "pc"},
		{"node-values root-value best-move", "C=8|8|2", "www"},
		{"trace pruned-count", "A: -> 4; B: -> 3; C: -> 1; D: -> 4|0", "pw"},
		{"trace node-window",
			"A: -inf, inf -> 4; B: -inf, inf -> 3; C: 3, inf -> 2; D: 100, 200 -> 4; pruned L4, L5|100, 200", "pw"},
		{"pruned-count pruned-leaves", "3|L4, L5, L7", "wp"},
		{"trace node-window pruned-count best-move",
			"A: -inf, inf -> 5; B: -inf, inf -> 5; C: 5, inf -> 2; D: 5, inf -> 4; pruned L4, L5|5, inf|2|1", "pccc"},
	} {
		var parts []question.Part
		for kind := range strings.FieldsSeq(c[0]) {
			r := keys[kind]
			r.Kind, r.Tree = kind, three
			parts = append(parts, *r.Question(t))
			parts[len(parts)-1].Tree = parts[0].Tree
		}
		q, got := question.Join(parts...), ""
		for _, r := range grader.MarkQuestion(&q, strings.Split(c[1], "|"), question.Method) {
			got += r.Status.String()[:1]
		}
		plain := grader.MarkQuestion(&q, strings.Split(c[1], "|"), question.Partial)
		if got != c[2] || slices.ContainsFunc(plain, func(r grader.Result) bool { return r.Carried }) {
			t.Errorf("%s, answered %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestPartsInJSON(t *testing.T) {
	q := question.Join(*nodeValues.Question(t), *value.Question(t))
	q.Parts[1].Tree = q.Tree
	paper := &question.Paper{Questions: []question.Question{q}}
	data, err := grader.Marking{Scheme: question.Method}.Grade(paper, []string{"A=5, B=5, C=1", "5"}).MarshalJSON()
	for _, want := range []string{
		fmt.Sprintf(`"questions":[{"number":1,"id":%q,"status":"partial","score":1.67,"max":2,`+
			`"parts":[{"number":1,"part":"a",`, q.ID),
		`"slips":[{"node":"B","what":"value"}]`, `"cause":null,"slips":[],"carried":true`,
	} {
		if err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%v: no %s in %s", err, want, data)
		}
	}
}
