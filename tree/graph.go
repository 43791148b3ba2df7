package tree

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// graph holds nodes that are defined apart and refer to each other by name.
type graph struct {
	nodes map[string]draft // each with links in place of the named nodes below it
	order []string
}

func (g *graph) define(d draft) error {
	name := d[0].name
	if g.defines(name) {
		return fault(int(d[0].at), name+" is defined twice; list all its children in one place")
	}
	if g.nodes == nil {
		g.nodes = map[string]draft{}
	}
	g.nodes[name] = d
	g.order = append(g.order, name)
	return nil
}

func (g *graph) defines(name string) bool { return g.nodes[name] != nil }

// spelledOut reports whether a word is a row of one-letter names, as in "A: BCD".
func spelledOut(word string, defines func(string) bool) bool {
	const alphabets = 2 * 26
	letters := utf8.RuneCountInString(word)
	undefined := func(r rune) bool { return !defines(string(r)) }
	return letters > 1 && letters <= alphabets && !strings.ContainsFunc(word, undefined)
}

func undefined(link entry) error {
	return fault(int(link.at), fmt.Sprintf("%.30s is given neither children nor a value", link.name))
}

// resolve checks every link, and returns the names that are linked to.
func (g *graph) resolve() (map[string]bool, error) {
	linked := map[string]bool{}
	for _, name := range g.order {
		d := g.nodes[name]
		if len(d) == 2 && d[1].link && !g.defines(d[1].name) && spelledOut(d[1].name, g.defines) && d[1].weight == nil {
			row := d[1]
			d = d[:1]
			for _, letter := range row.name {
				d = append(d, entry{name: string(letter), link: true, at: row.at})
			}
			d[0].children = int32(len(d) - 1)
			g.nodes[name] = d
		}
		for _, e := range d {
			if e.link && !g.defines(e.name) {
				return nil, undefined(e)
			}
			linked[e.name] = linked[e.name] || e.link
		}
	}
	return linked, nil
}

// unfold returns the tree below the one node that has no parent.
func (g *graph) unfold(r *reader) (draft, error) {
	linked, err := g.resolve()
	if err != nil {
		return nil, err
	}
	roots := slices.DeleteFunc(slices.Clone(g.order), func(name string) bool { return linked[name] })
	if len(roots) > 1 {
		cause := fmt.Sprintf("neither %s nor %s is any node's child, but a tree has one root", roots[0], roots[1])
		return nil, fault(int(g.nodes[roots[1]][0].at), cause)
	}
	u := unfolder{graph: g, above: map[string]bool{}, copies: map[string]int{}}
	// What the root does not reach hangs from a cycle, which unfolding it will find.
	for _, name := range append(roots, g.order...) {
		if u.copies[name] > 0 {
			continue
		}
		if err := u.add(entry{name: name}); err != nil {
			return nil, err
		}
	}
	if root := u.draft[0]; root.children == 0 {
		return nil, fault(int(root.at), root.name+" is a leaf alone; a tree needs a node with children, as in a: b c")
	}
	if u.shared != "" {
		r.note("a node with several parents is drawn under each, and its copies are numbered: %s, %s",
			u.shared, numbered(u.shared, 2))
	}
	return u.draft, nil
}

type unfolder struct {
	*graph
	draft  draft
	above  map[string]bool // the names on the way down
	copies map[string]int  // how often each name has been placed
	shared string          // the first name to be placed twice
}

// add appends the subtree that a link stands for.
func (u *unfolder) add(link entry) error {
	if u.above[link.name] {
		return fault(int(link.at), link.name+" is below itself, and a tree cannot have a cycle")
	}
	if len(u.above) > MaxLevels {
		return ErrTooDeep
	}
	u.above[link.name] = true
	again := u.copies[link.name] > 0
	for i, e := range u.nodes[link.name] {
		if len(u.draft) == MaxNodes {
			return ErrTooManyNodes
		}
		if i == 0 {
			e.weight = link.weight
		}
		if !e.link {
			e.name = u.copyName(e.name, again)
			u.draft = append(u.draft, e)
		} else if err := u.add(e); err != nil {
			return err
		}
	}
	delete(u.above, link.name)
	return nil
}

// copyName returns the name itself, or if the node is placed again, one such as e_2.
func (u *unfolder) copyName(name string, again bool) string {
	if name == "" {
		return ""
	}
	u.copies[name]++
	if !again {
		return name
	}
	if u.shared == "" {
		u.shared = name
	}
	for u.defines(numbered(name, u.copies[name])) {
		u.copies[name]++
	}
	return numbered(name, u.copies[name])
}
