package notation_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/fuzztest"
	"gametree/internal/treetest"
	"gametree/tree"
	"gametree/tree/notation"
)

// brought holds trees as people keep them, each with its canonical spelling and a part of the note that it gets.
var brought = []struct{ why, typed, want, note string }{
	{"a line that names the root", "root: A\nA: B C\nB: 3 5\nC: 2 8", "[[3,5],[2,8]]", ""},
	{"names", "A[B[3,12,8],C[2,4,z=6]]", "[[3,12,8],[2,4,z=6]]", ""},
	{"names and spaces", "top [ left [3, 5], C [2, y = 8] ]", "top[left[3,5],[2,y=8]]", ""},
	{"names below an unnamed root", "[P[3,5], Q[2,8]]", "[P[3,5],Q[2,8]]", ""},
	{"names before round brackets", "R(S(3,5),T(2,8))", "R[S[3,5],T[2,8]]", ""},
	{"a name takes a default label", "B[[1,2],[a=3,L1=4]]", "B[D[L1_2=1,2],[a=3,L1=4]]", ""},
	{"names that differ in case", "A[a=1,2]", "A[a=1,2]", ""},
	{"names with types", "min R[max[1],S=min[2],chance T[1/2:u=1,1/2:V[3]]]",
		"R[[1],min S[2],chance T[1/2:u=1,1/2:V[3]]]", ""},
	{"other scripts", "जड़[बाएँ[1],é=2]", "जड़[बाएँ[1],é=2]", ""},
	{"an unknown before a subtree", "[2 [x [1 3]]]", "[2,[x,[1,3]]]", ""},
	{"a named unknown", "[2,[p=x,q=?]]", "[2,[p=x,q=?]]", ""},
	{"estimates", "A=1[B=5[3,4],max Z=-2.5[1]]", "A=1[B=5[3,4],max Z=-2.5[1]]", ""},
	{"wins and losses", "[[-inf,+∞],[Infinity,−INF]]", "[[-inf,inf],[inf,-inf]]", ""},
	{"Python's infinities", "[[float('inf'), -math.inf], [float('-inf')]]", "[[inf,-inf],[-inf]]", ""},
	{"payoffs", "[[(10,1), (8,3)],[z=(1,2)]]", "[[(10,1),(8,3)],[z=(1,2)]]", ""},
	{"payoffs in one ply", "[(3,5),(2,8)]", "[(3,5),(2,8)]", ""},
	{"round plies", "((3,5),(2,8))", "[[3,5],[2,8]]", ""},
	{"round plies of two lengths", "[(3,5),(2,8,1)]", "[[3,5],[2,8,1]]", ""},
	{"round plies beside a leaf", "[(3,5),4]", "[[3,5],4]", ""},
	{"a line of a program", "game_tree = [[3,5],  # left\n  [2,8]];", "[[3,5],[2,8]]", ""},
	{"a bracket on the next line", "```python\ntree =\n[[3,5],[2,8]]\n```", "[[3,5],[2,8]]", ""},
	{"braces", "{{3,5},{2,8}};", "[[3,5],[2,8]]", ""},
	{"a root named with =", "R=[[3,5],[2,8]]", "R[[3,5],[2,8]]", ""},

	{"Python lists", "['A', ['B', ('d',3), ('e',5)], ['C', ('f',2)]]", "[[d=3,e=5],[f=2]]", ""},
	{"the same as JSON", `["R", ["S", ["d",3], ["e",5]], ["T", ["f",2]]]`, "R[S[d=3,e=5],T[f=2]]", ""},
	{"a list with one leaf", "['R', ['S', 3], ['T', 2, 4]]", "R[S[3],T[2,4]]", ""},
	{"None for a value", `("R", None, ("S", None, ("d", 2), ("e", 1)), ("f", 4))`, "R[S[d=2,e=1],f=4]", ""},
	{"children in a list", "('R', [('S', [3, 5]), ('T', [('u', 2)])])", "R[S[3,5],T[u=2]]", ""},
	{"named payoffs", "('R', [('d', (1, 2)), ('e', (3, 4))])", "R[d=(1,2),e=(3,4)]", ""},
	{"types for names", "['min', ['max', 1, 2], ['min', 3]]", "[[1,2],min[3]]", ""},
	{"curled quotes", "[‘R’, [‘S’, 1, 2], 3]", "R[S[1,2],3]", ""},
	{"quoted numbers", `[["3","5"],["2"]]`, "[[3,5],[2]]", ""},
	{"Lisp", "(R (S 3 5) (T (u 2) (v 8)))", "R[S[3,5],T[u=2,v=8]]", ""},
	{"Lisp with types", "(MAX (MIN 3 5) (MAX 2 8))", "[[3,5],max[2,8]]", ""},
	{"lists with bare names", "[R, [S, 3, 5], [T, 2, 8]]", "R[S[3,5],T[2,8]]", ""},

	{"a node a line", "n: [p, q]\r\nq=9\r\n\r\nm: [n, o]\r\n# leaves\r\no 4\r\np: -1\r\n", "m[n[p=-1,q=9],o=4]", ""},
	{"children with spaces", "r: s 4\ns -> 1 2", "r[s[1,2],4]", ""},
	{"assigned lists", "r = [s, t]\ns = [1, 2]\nt = x", "r[s[1,2],t=x]", ""},
	{"types on lines", "min r: s t\ns: chance[1/4: u, 3/4: 2]\nt: [1] [2]\nu = 1",
		"r[chance s[1/4:u=1,3/4:2],t[[1],[2]]]", ""},
	{"rows of letters", "PQRST\nP: QR\nQ: ST\nR 1\nS 2\nT -3", "P[Q[S=2,T=-3],R=1]", ""},
	{"two parents", "m: n o\nn: p\no: p\np: q 1\nq 2", "m[n[p[q=2,1]],o[p_2[q_2=2,1]]]", "p, p_2"},

	{"an object of names", `{"S": [9, 2], "R": ["S", 4, "t"], "t": 1}`, "R[S[9,2],4,t=1]", ""},
	{"its root is named", `{"root": "R", "R": [1, [2, 3]]}`, "R[1,[2,3]]", ""},
	{"its root has a type", `{"R": [1, [2]], "root": "chance"}`, "chance R[1,[2]]", ""},
	{"nested names", "t = {'R': {'S': {'u': 1, 'v': 2}, 'w': 3}}", "R[S[u=1,v=2],w=3]", ""},
	{"moves as keys", `{"R": {"r1": "S", "r2": "t"}, "S": [1], "t": 2}`, "R[S[1],t=2]", ""},
	{"children and values", `{"children": [{"children": [{"value": 6}, 7]}, {"value": 1, "children": []}]}`,
		"[[6,7],1]", ""},
	{"a wrapper and more keys", `{"title": "#1", "root": {"id": "R", "type": "MIN", "value": null, "children": [
		{"type": "chance", "children": [{"value": 1, "p": 0.25}, {"id": "z", "value": 2, "p": "3/4"}]}]}}`,
		"R[chance[1/4:1,3/4:z=2]]", `not read: ["title"]`},
	{"values on inner nodes", `{value: 0, children: [{value: 1}, {value: 2}]}`, "[1,2]", "are not read"},
	{"numbers for names", `{"id": 1, "children": [{"id": 2, "value": 5}]}`, "[5]", "usual labels"},
	{"an escape", `{"caf\u00e9": [1, 2]}`, "café[1,2]", ""},

	{"one ply", "[3,5,6,9]", "[3,5,6,9]", "one ply"},
	{"a game", "Nim: 1, 1", "nim:1,1 [[-1],[-1]]", ""},
}

func TestReadTakesEveryForm(t *testing.T) {
	for _, c := range brought {
		reading, err := notation.Read(c.typed, notation.Options{})
		if err != nil {
			t.Errorf("%s: %v", c.why, err)
			continue
		}
		got, notes := reading.Tree.String(), fmt.Sprint(reading.Notes)
		if got != c.want || !strings.Contains(notes, c.note) || c.note == "" && reading.Notes != nil {
			t.Errorf("%s: got %s with notes %s, want %s with %q", c.why, got, notes, c.want, c.note)
		}
		again, err := tree.Parse(got, reading.Tree.Top)
		if err != nil || again.String() != got {
			t.Errorf("%s: %s reads back as %v, %v", c.why, got, again, err)
		}
	}
}

func TestReadRefusesWhatItCouldMisread(t *testing.T) {
	for typed, want := range map[string]string{
		"A[B[1],B[2]]":                        "column 8: two nodes are named B",
		"['A', ['B', [3,5]], ['C', [2,8]]]":   "children or its only child",
		"[[3,5],['x',8]]":                     "a name or an unknown leaf",
		"max([min([3,5]),min([2,8])])":        "one ply or two",
		"max[chance[(0.9,3),(0.1,8)],2]":      "as in 0.9:3",
		"root: B\nA: B 1\nB: 3 5":             "is A, and not B",
		"root: A":                             "A is given neither children nor a value",
		"A[none=1,2]":                         "a meaning of its own",
		"['A', ('b c', 1), ('d', 2)]":         `"b c" cannot be a name`,
		"[B [3 5] C [2 8]]":                   "with no space if B is a name",
		"[B=5 [3 4] 2]":                       "if the number is its estimate",
		"[B:[3,5]]":                           "with no colon",
		"array([[3,5],[2,8]])":                "a call in a program",
		"('A', 5, ('B', 3), ('C', 4))":        "own value or its first child",
		"A[B(5)[3,4],C(2)[1]]":                "as in B=5[3,4]",
		`[{"children": [1, 2]}]`:              "take its brackets off",
		`{"root": "B", "A": ["B"], "B": [1]}`: "is A, and not B",
		"chance[inf,1]":                       "infinite leaf",
		"a: b c\nb: a\nc 1":                   "line 2, column 4: a is below itself",
		"r: 1 2\na: b\nb: a":                  "cycle",
		"a: b c\nb 1":                         "column 6: c is given neither",
		"a: b\nb 1\nc 2":                      "line 3, column 1: neither a nor c",
		"a: b\na: c\nb 1\nc 2":                "a is defined twice",
		"a: b\nb = 3,5":                       "give b one value",
		"1: [2, 3]\n2: [4]":                   "named by a number",
		`{"1": [2, 3]}`:                       "named by a number",
		`{"A": ["B"]}`:                        "B is given neither",
		`{"root": {"A": [1, 2]}}`:             "could be a node with one child",
		`{"children": [{"val2": 1}]}`:         "neither children nor a value",
		`{"children": [1], "type": "and"}`:    "not a type of node",
		`{"children": [{"value": [1]}]}`:      "as many numbers",
		`{"A": [1, 2}`:                        "expected ']'",
		"['A, 1]":                             "quote is never closed",
		"3,5 2,5":                             "comma is missing",
		"3 5 6 9":                             "4 leaves need a branching",
		"[1,2]\n[3,4]":                        "there are 2 trees",
		"digraph { a -> b }":                  "any of these forms",
		"A\n  B\n    3\n    5":                "any of these forms",
		"<node value='3'/>":                   "any of these forms",
		"# nothing":                           "empty",
	} {
		reading, err := notation.Read(typed, notation.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v, want %s", typed, reading.Tree, err, want)
		}
	}
}

func TestBareLeavesTakeABranching(t *testing.T) {
	for _, c := range []struct {
		typed     string
		branching []int
		want      string
		fits      [][]int
	}{
		{"3 5 6 9 1 2 0 -1", []int{2}, "[[[3,5],[6,9]],[[1,2],[0,-1]]]", nil},
		{"scores = [3, 5, x, 9]", []int{2}, "[[3,5],[x,9]]", nil},
		{"1;2;3;4;5;6", []int{3, 2}, "[[1,2],[3,4],[5,6]]", nil},
		{"1\n2\n3\ninf\n", []int{2}, "[[1,2],[3,inf]]", nil},
		{"[[1],[2]]", []int{3}, "[[1],[2]]", nil},
		{strings.Repeat("1 ", 16), nil, "", [][]int{{2}, {4}, {16}}},
		{"1,2,3,4,5,6", []int{2}, "", [][]int{{2, 3}, {3, 2}, {6}}},
		{"1 2 3", []int{1}, "", [][]int{{3}}},
	} {
		reading, err := notation.Read(c.typed, notation.Options{Branching: c.branching})
		if refusal, refused := errors.AsType[*notation.BranchingError](err); refused {
			if diff := cmp.Diff(c.fits, refusal.Fits); diff != "" {
				t.Errorf("%q: %s", c.typed, diff)
			}
		} else if err != nil || reading.Tree.String() != c.want {
			t.Errorf("%q: got %v, %v, want %s", c.typed, reading.Tree, err, c.want)
		}
	}
}

func TestSplitFindsEachTreeAndItsLine(t *testing.T) {
	const file = `# Week 3
[[3,5],[2,8]]  # easy
[
  [1, 2],

  [3, 4]
]
a: b c
b 1
c 2

a: b 7
b 3

{"P": [1,
  2]}
nim:1,1
 [1,,2]
`
	sources, err := notation.Split(file)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, source := range sources {
		reading, err := source.Read(notation.Options{})
		if err != nil {
			got = append(got, strings.Split(err.Error(), ":")[0])
		} else {
			got = append(got, fmt.Sprint(source.Line, " ", reading.Tree))
		}
	}
	want := []string{
		"2 [[3,5],[2,8]]", "3 [[1,2],[3,4]]", "8 a[b=1,c=2]", "12 a[b=3,7]", "15 P[1,2]", "17 nim:1,1 [[-1],[-1]]",
		"line 18, column 5",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSharedNodesCannotOutgrowTheLimit(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "n%d: n%d n%[2]d\n", i, i+1)
	}
	if _, err := notation.Read(text.String()+"n60 1", notation.Options{}); !errors.Is(err, tree.ErrTooManyNodes) {
		t.Error(err)
	}
}

func TestAHugeTreeIsRefusedBeforeItIsDrafted(t *testing.T) {
	text := "[" + strings.Repeat("1,", tree.MaxNodes) + "]"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := notation.Read(text, notation.Options{})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, tree.ErrTooManyNodes) || used > 60<<20 {
		t.Errorf("%v, after %d bytes", err, used)
	}
}

func TestAListOfTreesIsNotOneTree(t *testing.T) {
	const first, second = `{"children": [[3,5], {"children": [{"value": 2}, 8]}]}`, `{"children": [[1,9],[4,7]]}`
	const both = "[[3,5],[2,8]] [[1,9],[4,7]]"
	for text, want := range map[string]string{
		"[" + first + "," + second + "]":                        both,
		"[\n  " + first + ", // easy\n  " + second + ",\n]":     both,
		`[{"tree": ` + first + `}, {"root": ` + second + `}]`:   both,
		`["[[3,5],[2,8]]", '[[1,9],[4,7]]']`:                    both,
		`{"week": 3, "trees": [[[3,5],[2,8]], ` + second + "]}": both,
		"my_trees = [[[3,5],[2,8]], [[1,9],[4,7]]]":             both,
		`[{"A": [3, 5]}, {"A": ["B", 1], "B": [2, 8]}]`:         "[3,5] [[2,8],1]",
		"[" + first + "]": "[[3,5],[2,8]]",
	} {
		sources, err := notation.Split(text)
		var got []string
		for _, source := range sources {
			reading, err := source.Read(notation.Options{})
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			got = append(got, reading.Tree.String())
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s is split into %s (%v), want %s", text, got, err, want)
		}
		_, err = notation.Read(text, notation.Options{})
		if list, ok := errors.AsType[*notation.ListError](err); !ok || list.Trees != len(got) {
			t.Errorf("%s, as one tree, gives %v", text, err)
		}
	}
	for text, want := range map[string]string{
		`{"children": [` + first + "," + second + "]}":  "[[[3,5],[2,8]],[[1,9],[4,7]]]",
		`[{"value": 3}, {"value": 5, "children": []}]`:  "[3,5]",
		`[{"children": [3, 5]}, {"value": 4}]`:          "[[3,5],4]",
		`{"trees": [3, 5]}`:                             "trees[3,5]",
		"\u202a［[\u200e-3\u202c，5],[﹣2,\u00a08]］\u202c": "[[-3,5],[-2,8]]",
	} {
		sources, _ := notation.Split(text)
		if reading, err := notation.Read(
			text,
			notation.Options{},
		); err != nil || reading.Tree.String() != want ||
			len(sources) != 1 {
			t.Errorf("%s is read as %v (%v), and split in %d", text, reading.Tree, err, len(sources))
		}
	}
	sources, _ := notation.Split("[\n" + first + `,` + "\n  " + `{"children": 4}]`)
	if _, err := sources[1].Read(notation.Options{}); err == nil || !strings.HasPrefix(err.Error(), "line 3, column 16") {
		t.Error(err)
	}
}

// FuzzRead holds that a text in any notation is refused with a reason, or else gives trees that round-trip.
func FuzzRead(f *testing.F) {
	samples := []string{"3 5 6 9", "tictactoe:XOX/.O./.X. depth=2 merged", "grundy:5 [[[-1]],[[1]]]"}
	for _, c := range brought {
		samples = append(samples, c.typed)
	}
	fuzztest.Seed(f, samples...)
	f.Fuzz(func(t *testing.T, text string) {
		sources, _ := notation.Split(text)
		for _, source := range sources {
			reading, err := source.Read(notation.Options{Top: tree.Type(len(text) % 2), Branching: []int{2}[:len(text)/2%2]})
			if err == nil {
				treetest.CheckRoundTrip(t, text, reading.Tree)
			} else if len(err.Error()) < 15 {
				t.Fatalf("%q is refused with %q", text, err)
			}
		}
	})
}
