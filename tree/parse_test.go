package tree_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/tree"
)

func TestParseTakesTreesAsTyped(t *testing.T) {
	for _, c := range []struct{ why, typed, want string }{
		{"round brackets", "((3,5),(2,8,1))", "[[3,5],[2,8,1]]"},
		{"spaces for commas", "[[3 5] [2 8 1]]", "[[3,5],[2,8,1]]"},
		{"line breaks and trailing commas", "[\r\n [3, 5,],\n [2, 8, 1],\n]\n", "[[3,5],[2,8,1]]"},
		{"signs", "[+3, −3, –4, -0]", "[3,-3,-4,0]"},
		{"decimals lose only zeros", "[2.50, .5, 007, -3.01]", "[2.5,0.5,7,-3.01]"},
		{"an implied type is not spelled", "MAX[min[1,2],Max [3]]", "[[1,2],max[3]]"},
		{"a chance node passes the turn on", "[chance[min[1,2],max[3]]]", "[chance[[1,2],max[3]]]"},
		{"weights", "chance[1/4:8, 0.75 : 4]", "chance[1/4:8,3/4:4]"},
		{"unknowns", "[2,[x,?],é]", "[2,[x,?],é]"},
	} {
		if got := treetest.Parse(t, c.typed).String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

func TestParsePointsAtTheFault(t *testing.T) {
	for _, c := range []struct {
		typed        string
		line, column int
		cause        string
	}{
		{"[[3,5],[2,8,1]", 1, 1, "never closed"},
		{"[[3,5],[2,8,1]]]", 1, 16, "has ended"},
		{"[3,5],[2,8]", 1, 6, "has ended"},
		{"[3,,5]", 1, 4, "missing"},
		{"[3,\n [−5,abc]]", 2, 6, `"abc" is not a leaf`},
		{"[3,[]]", 1, 4, "no children"},
		{"[3,5)", 1, 5, "expected ']'"},
		{"[3,5 2,5]", 1, 6, "comma is missing"},
		{"[5[5,6],2[2,8]]", 1, 3, "only leaves have values"},
		{"[5 [5,6], 2 [2,8]]", 1, 4, "comma is missing"},
		{"chance[0.333333333333333333:1,0.666666666666666667:2]", 1, 8, "too many digits"},
		{"[1e9]", 1, 2, "not a leaf"},
		{"[1;2]", 1, 3, "expected a number"},
		{"7", 1, 1, "starts with a bracket"},
		{"[max]", 1, 5, "bracket must follow"},
		{"[1/2:3,1/2:4]", 1, 2, "only the children of chance"},
		{"chance[1/2:3,4]", 1, 7, "every child"},
		{"chance[1/2:3,1/3:4]", 1, 7, "add up to 5/6"},
		{"chance[1/0:3]", 1, 8, "not a probability"},
		{"[1234567890123456789]", 1, 2, "18 digits"},
	} {
		_, err := tree.Parse(c.typed, tree.Max)
		syntax, ok := errors.AsType[*tree.SyntaxError](err)
		if !ok || syntax.Line != c.line || syntax.Column != c.column || !strings.Contains(syntax.Cause, c.cause) {
			t.Errorf("%q: got %v, want %d:%d %s", c.typed, err, c.line, c.column, c.cause)
		}
	}
}

func TestLimitsFromBothSides(t *testing.T) {
	deep := func(levels int) string { return strings.Repeat("[", levels) + "1" + strings.Repeat("]", levels) }
	wide := func(nodes int) string { return "[" + strings.Repeat("1,", nodes-1) + "]" }
	long := func(bytes int) string { return "[1]" + strings.Repeat(" ", bytes-3) }
	for _, c := range []struct{ within, beyond, names string }{
		{deep(1000), deep(1001), "1,000 levels"},
		{wide(1_000_000), wide(1_000_001), "1,000,000 nodes"},
		{long(8 << 20), long(8<<20 + 1), "8 MB"},
	} {
		if _, err := tree.Parse(c.within, tree.Max); err != nil {
			t.Errorf("at %s: %v", c.names, err)
		}
		if _, err := tree.Parse(c.beyond, tree.Max); err == nil || !strings.Contains(err.Error(), c.names) {
			t.Errorf("past %s: %v", c.names, err)
		}
	}
}

func TestValuesAgreeWithFractions(t *testing.T) {
	decimal := rapid.StringMatching(`-?[0-9]{1,18}(\.[0-9]{1,18})?`)
	treetest.Check(t, func(t *rapid.T) {
		var values [2]tree.Value
		var want [2]*big.Rat
		for i := range values {
			text := decimal.Draw(t, "text")
			values[i], _ = tree.ParseValue(text)
			want[i], _ = new(big.Rat).SetString(text)
			if again, _ := tree.ParseValue(values[i].Display()); again != values[i] || values[i].Rat().Cmp(want[i]) != 0 {
				t.Fatalf("%s was read as %s", text, values[i])
			}
		}
		if values[0].Compare(values[1]) != want[0].Cmp(want[1]) {
			t.Fatalf("%s and %s are out of order", values[0], values[1])
		}
	})
}
