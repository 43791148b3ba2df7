package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"gametree/tree"
)

// graph holds nodes that are defined apart and refer to each other by name.
type graph struct {
	nodes map[string]*tree.Draft // by name; a child that is defined apart is a Draft with Link set
	order []string
	root  *tree.Draft // the A of a line "root: A", which is the root's name or type; nil with no such line

	// The fields below are used by unfold, which copies the nodes into one tree.
	placed int             // how many nodes have been copied into the tree
	above  map[string]bool // the names from the root down to the current node, to detect a cycle
	copies map[string]int  // how often each name has been placed
	shared string          // the first name to be placed twice
}

// isRootWord reports whether a word is one that names the top node, as in "root: A".
func isRootWord(word string) bool {
	return strings.EqualFold(word, "root") || strings.EqualFold(word, "start")
}

func (g *graph) define(d tree.Draft) error {
	if g.defines(d.Name) {
		return d.Errorf("%s is defined twice; list all its children in one place", d.Name)
	}
	if g.nodes == nil {
		g.nodes = map[string]*tree.Draft{}
	}
	g.nodes[d.Name], g.order = &d, append(g.order, d.Name)
	return nil
}

func (g *graph) defines(name string) bool { return g.nodes[name] != nil }

// isLetterRow reports whether a word is two or more defined one-letter names run together, as in "A: BCD".
func isLetterRow(word string, defines func(string) bool) bool {
	const alphabets = 2 * 26
	letters := utf8.RuneCountInString(word)
	undefined := func(r rune) bool { return !defines(string(r)) }
	return letters > 1 && letters <= alphabets && !strings.ContainsFunc(word, undefined)
}

func undefined(link *tree.Draft) error {
	return link.Errorf("%.30s is given neither children nor a value", link.Name)
}

func namedByNumber(name string, at int) error {
	return tree.ErrorAt(at, "a node cannot be named by a number, which could as well be a leaf; write n%.20s", name)
}

// spellOutRow turns "A: BCD" into "A: B C D", if B, C and D are defined and BCD is not. Other nodes are unchanged.
func (g *graph) spellOutRow(d *tree.Draft) {
	if len(d.Children) != 1 {
		return
	}
	row := d.Children[0]
	if plainLink := row.Link && row.Weight == nil; plainLink && !g.defines(row.Name) && isLetterRow(row.Name, g.defines) {
		d.Children = nil
		for _, letter := range row.Name {
			d.Children = append(d.Children, tree.Draft{Name: string(letter), Link: true, At: row.At})
		}
	}
}

// roots returns the names of the nodes that are nobody's child, and an error if a link names an undefined node.
func (g *graph) roots() (names []string, err error) {
	linked := map[string]bool{}
	for _, name := range g.order {
		g.spellOutRow(g.nodes[name])
		g.nodes[name].Walk(func(d *tree.Draft) {
			linked[d.Name] = linked[d.Name] || d.Link
			if err == nil && d.Link && !g.defines(d.Name) {
				err = undefined(d)
			}
		})
	}
	return slices.DeleteFunc(slices.Clone(g.order), func(name string) bool { return linked[name] }), err
}

// unfold returns the graph as a tree, whose root is the one node with no parent. A node with several parents is copied
// under each, and r gets a note of that.
func (g *graph) unfold(r *reader) (top tree.Draft, err error) {
	roots, err := g.roots()
	switch {
	case err != nil:
		return top, err
	case g.order == nil && g.root != nil:
		return top, undefined(g.root)
	case g.order == nil:
		return top, tree.ErrEmpty
	case len(roots) > 1:
		return top, g.nodes[roots[1]].Errorf("neither %s nor %s is any node's child, but a tree has one root",
			roots[0], roots[1])
	}
	g.above, g.copies = map[string]bool{}, map[string]int{}
	// A node that the root does not reach is in or below a cycle. Unfolding that node reports the cycle.
	for _, name := range append(roots, g.order...) {
		if g.copies[name] > 0 {
			continue
		}
		if top, err = g.place(tree.Draft{Name: name, Link: true}, 0, false); err != nil {
			return top, err
		}
	}
	if top.Children == nil {
		return top, top.Errorf("%s is a leaf alone; a tree needs a node with children, as in a: b c", top.Name)
	}
	if g.root != nil && !top.Typed && isType(g.root.Name) {
		top.SetType(g.root.Name)
	} else if g.root != nil && g.root.Name != top.Name {
		return top, g.root.Errorf("the node that has no parent is %s, and not %.30s", top.Name, g.root.Name)
	}
	if g.shared != "" {
		r.note("a node with several parents is drawn under each, and its copies are numbered: %s, %s",
			g.shared, tree.CopyName(g.shared, 2))
	}
	return top, nil
}

// place returns a copy of a subtree, with each link replaced by the node that the link names. again says that the
// subtree is already in the tree elsewhere, so that this copy's nodes need new names.
func (g *graph) place(d tree.Draft, depth int, again bool) (_ tree.Draft, err error) {
	g.placed++
	switch {
	case g.placed > tree.MaxNodes:
		return d, tree.ErrTooManyNodes
	case depth > tree.MaxLevels+1: // a tuple's numbers are one below the leaves
		return d, tree.ErrTooDeep
	case d.Link && g.above[d.Name]:
		return d, d.Errorf("%s is below itself, and a tree cannot have a cycle", d.Name)
	case d.Link:
		g.above[d.Name] = true
		defer delete(g.above, d.Name)
		weight := d.Weight
		d, again = *g.nodes[d.Name], g.copies[d.Name] > 0
		d.Weight = weight
	}
	d.Name, d.Children = g.copyName(d.Name, again), slices.Clone(d.Children)
	for i, child := range d.Children {
		if d.Children[i], err = g.place(child, depth+1, again); err != nil {
			return d, err
		}
	}
	return d, nil
}

// copyName counts a use of the name. It returns the name or, if again is set, an unused name such as e_2.
func (g *graph) copyName(name string, again bool) string {
	g.copies[name]++
	if name == "" || !again {
		return name
	}
	g.shared = cmp.Or(g.shared, name)
	for g.defines(tree.CopyName(name, g.copies[name])) {
		g.copies[name]++
	}
	return tree.CopyName(name, g.copies[name])
}
