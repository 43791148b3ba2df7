package terminal_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"gametree/internal/examtest"
	"gametree/internal/treetest"
	"gametree/templates/layout"
	"gametree/templates/terminal"
)

func drawn(f layout.Figure) string {
	var out strings.Builder
	terminal.Screen{Out: &out, Width: 80}.Tree(f)
	return out.String()
}

func TestAUsualTreeStaysATreeAt80Columns(t *testing.T) {
	for _, q := range examtest.Questions(t, "", 200) {
		for _, f := range []layout.Figure{layout.Plain(q.Tree), layout.Solution(q.Tree, q.Explain().Trace)} {
			picture := drawn(f)
			words := strings.Fields(strings.NewReplacer("│", " ", "*", " ").Replace(picture))
			whole := " " + strings.Join(words, " ") + " "
			for _, id := range f.Tree.Leaves {
				value := f.Tree.LeafText(f.Tree.Nodes[id].FirstLeaf)
				if !strings.Contains(whole, " "+f.Name(id)+" ") || !strings.Contains(whole, " "+value+" ") {
					t.Fatalf("%s = %s is written over in\n%s", f.Name(id), value, picture)
				}
			}
			for line := range strings.Lines(picture) {
				if utf8.RuneCountInString(line) > 81 || strings.Contains(line, "sideways") {
					t.Fatalf("it is too wide or sideways:\n%s", picture)
				}
			}
		}
	}
}

func TestWideCharactersTakeTwoColumns(t *testing.T) {
	lines := strings.Split(drawn(layout.Plain(treetest.Parse(t, "[葉葉=1,b=2]"))), "\n")
	values, names := lines[len(lines)-3], lines[len(lines)-2]
	before, _, _ := strings.Cut(names, "b")
	if column := utf8.RuneCountInString(before) + 2; column != strings.Index(values, "2") {
		t.Errorf("b is not under its value:\n%s\n%s", values, names)
	}
}
