// Package treetest makes random trees for seeded property tests.
package treetest

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/tree"
)

// Check tries a property on 1,000 cases from a fixed seed. The flags
// -rapid.seed and -rapid.checks override both.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if given[name] {
			continue
		}
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Draw returns a random tree of up to five plies, with leaves at different depths, many ties, and some nodes that are
// written as max[…] or min[…].
func Draw(t *rapid.T) *tree.Tree {
	spread := rapid.SampledFrom([]int{1, 4, 50}).Draw(t, "spread")
	var node func(depth int) string
	node = func(depth int) string {
		if depth == 5 || depth > 0 && rapid.IntRange(0, 9).Draw(t, "leaf") < depth {
			return strconv.Itoa(rapid.IntRange(-spread, spread).Draw(t, "value"))
		}
		children := make([]string, rapid.SampledFrom([]int{2, 3, 2, 1}).Draw(t, "children"))
		for i := range children {
			children[i] = node(depth + 1)
		}
		typed := rapid.SampledFrom([]string{"", "", "", "", "", "", "max", "min"}).Draw(t, "type")
		return typed + "[" + strings.Join(children, ",") + "]"
	}
	return Parse(t, node(0))
}

// Parse reads a tree whose first player is MAX, and fails the test if it cannot.
func Parse(t rapid.TB, text string) *tree.Tree {
	t.Helper()
	parsed, err := tree.Parse(text, tree.Max)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return parsed
}

// CheckRoundTrip fails the test unless parsed.String() parses back to the same tree, in which each node's label finds
// that node. text is the original input, for the message. A tree of over 10,000 nodes is not checked.
func CheckRoundTrip(t *testing.T, text string, parsed *tree.Tree) {
	t.Helper()
	if len(parsed.Nodes) > 10_000 {
		return
	}
	spelled := parsed.String()
	again, err := tree.Parse(spelled, parsed.Top)
	if err != nil || again.String() != spelled || !slices.Equal(again.Nodes, parsed.Nodes) {
		t.Fatalf("%q is spelled %s, which reads back as %v, %v", text, spelled, again, err)
	}
	for id := range tree.NodeID(len(parsed.Nodes)) {
		if found, _ := again.Find(parsed.Label(id)); found != id {
			t.Fatalf("in %s, the label %s finds node %d and not %d", spelled, parsed.Label(id), found, id)
		}
	}
}
