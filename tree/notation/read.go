package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// Forms shows each way to write a tree.
const Forms = `  brackets          [[3,5],[2,8,1]]
  with names        A[B[3,5],C[2,8,z=1]]
  Python lists      ['A', ['B', ('d',3), ('e',5)], ['C', ('f',2)]]
  a node a line     a: b c    and on further lines    b: 3 5    and    c = 2
  JSON of names     {"A": ["B", 4], "B": [9, 2]}
  JSON of children  {"children": [{"value": 3}, {"value": 5}]}
  leaves alone      3 5 6 9    with a branching
  a game            nim:1,2,3`

// FormError refuses a text that is in none of the Forms.
type FormError struct{ Line int }

func (e *FormError) Error() string {
	return fmt.Sprintf("line %d is not a tree in any of these forms:\n%s", e.Line, Forms)
}

// SeveralError refuses a text that holds more than the one tree that was wanted.
type SeveralError struct{ Lines []int }

func (e *SeveralError) Error() string {
	return fmt.Sprintf("there are %d trees here, the first on line %d and the second on line %d; give one, "+
		"or if they are one tree, put brackets around it", len(e.Lines), e.Lines[0], e.Lines[1])
}

// Options supplies the facts that a tree's text may leave out.
type Options struct {
	Top tree.Type // the first player, unless the text says who that is
	// Branching shapes a plain list of leaves. It is the number of children of every node, or one number for each level
	// from the top. Other forms of tree ignore it.
	Branching []int
}

// Reading is the tree that a text gave, with notes on how the text was understood.
type Reading struct {
	Tree    *tree.Tree
	Notes   []Note
	Grouped bool // the text was a plain list of leaves, which Options.Branching shaped
}

// Note tells of something in a text that its author may not expect.
type Note struct {
	Text string
	Fits [][]int // for a list that was read as one ply: the branchings that would make a deeper tree
}

func (n Note) String() string { return n.Text }

// Read reads one tree in any of the Forms. A text that could mean two different trees gets an error that says how
// to write each.
func Read(text string, o Options) (Reading, error) {
	sources, err := splitLines(text)
	if err != nil {
		return Reading{}, err
	}
	if list, ok := listOfTrees(blankComments(sources[0].Text)); ok {
		return Reading{}, &ListError{len(list.items)}
	}
	if len(sources) == 1 {
		return sources[0].read(o, false)
	}
	several := &SeveralError{}
	for _, source := range sources[:2] {
		// If either piece is no tree, its own error says more than a SeveralError would.
		if _, err := source.read(o, true); err != nil && !errors.As(err, new(*BranchingError)) {
			return Reading{}, err
		}
	}
	for _, source := range sources {
		several.Lines = append(several.Lines, source.Line)
	}
	return Reading{}, several
}

// Read reads the source's tree. An error's line number counts from the start of the text that was given to Split.
func (s Source) Read(o Options) (Reading, error) {
	reading, err := s.read(o, true)
	if err != nil && !errors.As(err, new(*tree.SyntaxError)) && !errors.As(err, new(*FormError)) {
		err = fmt.Errorf("line %d: %w", s.Line, err)
	}
	return reading, err
}

func (s Source) read(o Options, inFile bool) (Reading, error) {
	r := reader{Options: o, text: blankComments(s.Text)}
	t, err := r.read()
	if errors.Is(err, errForm) {
		return Reading{}, &FormError{s.Line}
	}
	if syntax, ok := errors.AsType[*tree.SyntaxError](tree.Locate(err, s.Text)); ok {
		if syntax.Line == 1 {
			syntax.Column += s.Indent
		}
		syntax.Line += s.Line - 1
		syntax.InFile = inFile
	}
	if err != nil {
		return Reading{}, err
	}
	return Reading{t, r.notes, r.grouped}, nil
}

var errForm = errors.New("no form fits")

// reader reads one tree as people write it.
type reader struct {
	Options
	text    string
	notes   []Note
	grouped bool
}

func (r *reader) note(format string, args ...any) {
	r.notes = append(r.notes, Note{Text: fmt.Sprintf(format, args...)})
}

func (r *reader) read() (*tree.Tree, error) {
	if tree.StartsWithGame(r.text) {
		return tree.Parse(r.text, r.Top)
	}
	if countNumbers(r.text) >= tree.MaxNodes { // a draft up to the limit would take hundreds of megabytes
		return nil, tree.ErrTooManyNodes
	}
	d, err := r.draft()
	if err != nil {
		return nil, err
	}
	return d.Build(r.Top)
}

// countNumbers counts the words that start as a number does, other than a probability before its colon.
func countNumbers(text string) (count int) {
	separates := func(r rune) bool { return r <= ' ' || strings.ContainsRune(",[(", r) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		if word = strings.TrimPrefix(word, "-"); word != "" && word[0]-'0' <= 9 && word[len(word)-1] != ':' {
			count++
		}
	}
	return count
}

// draft finds which of the Forms the text is in, by its start and its punctuation, and reads the text as that form.
func (r *reader) draft() (tree.Draft, error) {
	s := tree.Scanner{Text: r.text}
	s.SkipSpace()
	skipAssignment(&s)
	rest := s.Text[s.At:]
	opens := tree.CloserOf(s.Peek()) != 0
	switch {
	case rest == "":
		return tree.Draft{}, tree.ErrEmpty
	case definesNode(rest) || opensWithLetterRow(rest):
		return r.nodeLines()
	case startsWithLeaf(rest):
		return r.bareLeaves(s)
	case opens && hasStringsOrKeys(rest):
		l, err := parseLiteral(s)
		if err != nil {
			return tree.Draft{}, err
		}
		return r.fromLiteral(&l)
	case s.Peek() == '{': // an array as C and Java write it
		s.Text = strings.NewReplacer("{", "[", "}", "]").Replace(s.Text)
	case opens:
		if l, headed := headedList(s); headed {
			return r.fromLiteral(&l)
		}
	case !opensAfterName(s):
		return tree.Draft{}, errForm
	}
	d, err := tree.DraftBrackets(s)
	deeper := slices.ContainsFunc(d.Children, func(child tree.Draft) bool { return child.Children != nil })
	if err != nil || deeper || d.Typed {
		return d, err
	}
	return r.onePly(d)
}

func isType(word string) bool { return new(tree.Draft).SetType(word) }

// hasStringsOrKeys reports whether a text has quotes, or the braces and colons of an object.
func hasStringsOrKeys(text string) bool {
	return strings.ContainsAny(text, quotes) || strings.Contains(text, "{") && strings.Contains(text, ":")
}

// opensAfterName reports whether a bracket follows at most a type, a name and an estimate.
func opensAfterName(s tree.Scanner) bool {
	word := s.Word()
	typeOrName := isType(word) || tree.CheckName(word) == nil
	if !tree.IsWord(word) || !typeOrName && s.Peek() != '[' {
		return false
	}
	for range 3 {
		s.SkipSpace()
		s.Skip("=")
		s.Word()
	}
	return s.AtBracket()
}

// skipAssignment passes over the "tree =" of a tree that was copied from a program.
func skipAssignment(s *tree.Scanner) {
	ahead := *s
	word := ahead.Word()
	if slices.Contains([]string{"const", "let", "var"}, word) {
		ahead.SkipSpace()
		word = ahead.Word()
	}
	ahead.SkipSpace()
	if !ahead.Skip("=") || tree.CloserOf(ahead.Peek()) == 0 {
		return
	}
	variable := slices.ContainsFunc([]string{"tree", "game", "graph", "values", "leaves", "scores", "data"},
		func(part string) bool { return strings.Contains(strings.ToLower(word), part) })
	// Any other word is the root's name, but quotes and braces show a program too.
	if variable || ahead.Peek() == '{' || strings.ContainsAny(ahead.Text[ahead.At:], quotes) {
		*s = ahead
	}
}
