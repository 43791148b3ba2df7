package tree

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
)

// ErrEmpty refuses a text that holds no tree.
var ErrEmpty = errors.New("the tree is empty: write one such as [[3,5],[2,8,1]]")

// Parse reads a tree in bracket notation, as Tree.String spells it, and no other form; for what people type, see
// notation.Read. top is the type of the first player's nodes, unless the text gives the root a type of its own.
//
//	tree  = [game] inner
//	inner = [type] [name ["=" estimate]] "[" child {"," child} "]"
//	child = [probability ":"] (inner | [name "="] leaf)
//	leaf  = number | "inf" | "-inf" | letter | "?" | "(" number {"," number} ")"
func Parse(text string, top Type) (*Tree, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLong
	}
	if strings.TrimSpace(text) == "" {
		return nil, ErrEmpty
	}
	if StartsWithGame(text) {
		t, err := parseGameTree(text, top)
		return t, Locate(err, text)
	}
	t, err := parseBrackets(Scanner{Text: text}, top)
	return t, Locate(err, text)
}

func parseBrackets(s Scanner, top Type) (*Tree, error) {
	d, err := DraftBrackets(s)
	if err != nil {
		return nil, err
	}
	return d.Build(top)
}

// DraftBrackets reads the rest of a text as one tree in brackets.
func DraftBrackets(s Scanner) (Draft, error) {
	d, err := parseNode(s)
	if err == nil && d.Children == nil {
		return d, d.Errorf("a tree starts with a bracket, as in [[3,5],[2,8,1]]")
	}
	return d, err
}

// parseNode reads the rest of a text as a leaf or a subtree.
func parseNode(s Scanner) (Draft, error) {
	p := parser{Scanner: s}
	p.SkipSpace()
	d := Draft{At: p.At}
	if err := p.node(&d, 0); err != nil {
		return d, err
	}
	return d, p.Finish()
}

// DraftChildren returns parent with the children that s has next: those inside one bracket if bracketed is set, or else
// all up to the end of the text. If links is set, a word alone is a Link to a node that is defined elsewhere.
func DraftChildren(s Scanner, parent Draft, bracketed, links bool) (Draft, error) {
	p := parser{Scanner: s, links: links}
	err := p.children(&parent, bracketed, 0)
	return parent, err
}

// parser reads the bracket notation.
type parser struct {
	Scanner
	nodes     int // how many children have been read
	width     int // the capacity for the next slice of children: the length of the last such slice, up to 4
	rootNamed bool
	links     bool // a word alone is the name of a node that is defined elsewhere
}

// node reads a leaf or a subtree.
func (p *parser) node(e *Draft, depth int) error {
	inner, err := p.head(e, depth)
	if err != nil || !inner {
		return err
	}
	return p.children(e, true, depth)
}

// head reads a leaf, or an inner node's type, name and estimate. inner says that a bracket of children comes next.
func (p *parser) head(e *Draft, depth int) (inner bool, err error) {
	start := p.At
	word := p.Word()
	spaced := p.SkipSpace()
	switch {
	case word == "" && p.AtBracket():
		e.Round = p.Peek() == '(' && !e.Typed
		return true, nil
	case word == "" && p.Peek() == ',':
		return false, ErrorAt(start, "a value is missing before this comma")
	case word == "" && p.Peek() == EndOfText:
		return false, ErrorAt(start, "a value is missing here")
	case word == "":
		return false, ErrorAt(start, "expected a number or a bracket, not %q", p.Peek())
	case !e.Typed && e.SetType(word):
		return true, p.afterType(e, word, depth)
	case e.Name == "" && p.Skip("="):
		if err := e.SetName(word, start); err != nil {
			return false, err
		}
		return p.head(e, depth)
	case e.Name == "" && IsWord(word):
		return p.bareWord(e, word, start, spaced, depth)
	case p.AtBracket() && !spaced && e.Name == "":
		return false, ErrorAt(p.At, "a comma is missing before this; only leaves have values, "+
			"and an estimate follows a name, as in B=5[3,4]")
	case p.AtBracket() && spaced && e.Name != "":
		return false, ErrorAt(p.At, "put a comma before this bracket if it is the next child, "+
			"or no space if the number is its estimate")
	}
	err = e.SetLeaf(word, start)
	e.Estimated = p.AtBracket() && e.Name != ""
	if err == nil && e.Estimated && e.symbol != 0 {
		err = ErrorAt(start, "an estimate must be a number")
	}
	return e.Estimated, err
}

// afterType reads what follows max, min or chance, up to the node's bracket.
func (p *parser) afterType(e *Draft, word string, depth int) error {
	if p.AtBracket() {
		return nil
	}
	missing := ErrorAt(p.At, "a bracket must follow %s", word)
	if !unicode.IsLetter(p.Peek()) || e.Name != "" {
		return missing
	}
	inner, err := p.head(e, depth)
	if err == nil && !inner {
		return missing
	}
	return err
}

// bareWord stores a word that no "=" follows: as an inner node's name (inner is then true), as a Link, or as an unknown
// leaf. start is the word's byte offset, and spaced says that white space follows the word.
func (p *parser) bareWord(e *Draft, word string, start int, spaced bool, depth int) (inner bool, err error) {
	// In [x [1 2]] the letter may as well be an unknown, with spaces for commas.
	apart := spaced && depth > 0 && !e.Typed
	mayBeUnknown := apart && IsSymbol(word) && !p.rootNamed
	doubtful := mayBeUnknown || apart && p.links
	switch {
	case p.AtBracket() && !doubtful:
		return true, e.SetName(word, start)
	case p.links:
		e.Name, e.Link = word, true
		return false, nil
	case p.AtBracket() && word != fold(word):
		return false, ErrorAt(start, "write %s[…] with no space if %[1]s is a name, "+
			"or put a comma after it if it is an unknown", word)
	}
	return false, e.SetLeaf(word, start)
}

func (p *parser) children(e *Draft, bracketed bool, depth int) error {
	if depth == MaxLevels {
		return ErrTooDeep
	}
	if depth == 0 {
		p.rootNamed = e.Name != ""
	}
	open := p.At
	e.Children = make([]Draft, 0, cmp.Or(p.width, 3))
	err := p.List(bracketed, func() (closed bool, err error) {
		e.Children = append(e.Children, Draft{At: p.At})
		child := &e.Children[len(e.Children)-1]
		err = p.child(e, child, depth+1)
		return child.Children != nil, err
	})
	p.width = min(len(e.Children), 4)
	wrapsOneList := len(e.Children) == 1 && strings.HasPrefix(p.Text[open:], "([")
	round := bracketed && p.Text[open] == '('
	switch {
	case err != nil:
		return err
	case wrapsOneList && e.Name != "": // array([[3,5],[2,8]]) would otherwise gain a ply, and so the wrong players
		return e.Errorf("%s(…) looks like a call in a program; give the tree inside it", e.Name)
	case wrapsOneList && e.Typed:
		return e.Errorf("%s([…]) could be one ply or two; write %[1]s[…]", e.typ)
	case round && e.Name != "" && p.Peek() == '[':
		return ErrorAt(open, "if this is the node's estimate, write it as in %s=5[3,4]", e.Name)
	}
	return e.CheckChildren(open)
}

// child reads a node, and the "1/4:" before it if there is one.
func (p *parser) child(parent, e *Draft, depth int) error {
	p.nodes++
	if p.nodes == MaxNodes {
		return ErrTooManyNodes
	}
	if value, found := p.wholeNumber(); found {
		e.Value = value
		return nil
	}
	word := p.Word()
	p.SkipSpace()
	switch {
	case !p.Skip(":"):
		p.At = e.At
	case IsWord(word):
		return e.Errorf("write a name with no colon, as in %.24s[3,5] or %.24[1]s=3", word)
	case p.Peek() == EndOfText:
		return e.Errorf("a child must follow this probability")
	default:
		if err := e.SetWeight(parent, word, e.At); err != nil {
			return err
		}
		e.At = p.At
	}
	return p.node(e, depth)
}
