package notation

import (
	"strings"

	"gametree/tree"
)

// Source is the text of one tree among several.
type Source struct {
	Line   int // the line on which Text starts, from 1
	Indent int // how many characters come before Text on that line
	Text   string
}

// Split cuts a text into its trees, without parsing them. A tree ends with the line on which its brackets close. A tree
// that is written a node a line, or a leaf a line, ends at an empty line, unless node names link it to the lines that
// follow. A JSON list of trees gives a Source for each. Anything after # or // is a comment.
func Split(text string) ([]Source, error) {
	written, err := splitLines(text)
	var sources []Source
	for _, source := range written {
		sources = append(sources, source.splitList()...)
	}
	return sources, err
}

// splitLines is Split, but leaves a list of trees whole.
func splitLines(text string) ([]Source, error) {
	if len(text) > tree.MaxBytes {
		return nil, tree.ErrTooLong
	}
	text = tree.Normalize(text)
	code := blankComments(text)
	var spans []span
	var run []span // the paragraphs of node lines since the last other tree
	var last lineKind
	lines := statements(code)
	if len(lines) > tree.MaxNodes {
		return nil, tree.ErrTooManyNodes
	}
	for _, line := range lines {
		kind := kindOf(code[line.start:line.end])
		continues := kind == last && !afterEmptyLine(text, line)
		switch {
		case kind == nodeLine && continues:
			run[len(run)-1].end = line.end
		case kind == nodeLine:
			run = append(run, line)
		case kind == leafLine && continues:
			spans[len(spans)-1].end = line.end
		default:
			spans = append(append(spans, joinLinked(code, run)...), line)
			run = nil
		}
		last = kind
	}
	spans = append(spans, joinLinked(code, run)...)
	if len(spans) == 0 {
		return nil, tree.ErrEmpty
	}
	sources := make([]Source, len(spans))
	line, counted := 1, 0
	for i, s := range spans {
		line += strings.Count(text[counted:s.start], "\n")
		counted = s.start
		sources[i] = Source{Line: line, Text: text[s.start:s.end]}
	}
	return sources, nil
}

// span is a run of whole lines, by byte offsets.
type span struct{ start, end int }

type lineKind uint8

const (
	wholeTree lineKind = iota
	nodeLine
	leafLine
)

func kindOf(line string) lineKind {
	s := tree.Scanner{Text: line}
	s.SkipSpace()
	skipAssignment(&s)
	line = s.Text[s.At:]
	word := s.Word()
	s.SkipSpace()
	s.Skip(",")
	switch {
	case tree.StartsWithGame(line):
		return wholeTree
	case definesNode(line), tree.IsWord(word) && s.Peek() == tree.EndOfText && !tree.IsSymbol(word):
		return nodeLine
	case startsWithLeaf(line) && s.Peek() == tree.EndOfText:
		return leafLine
	}
	return wholeTree
}

// afterEmptyLine reports whether an empty line comes just before the span.
func afterEmptyLine(text string, s span) bool {
	before := strings.TrimSuffix(text[:s.start], "\n")
	return strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) == ""
}

// statements returns the spans of the non-empty lines. A line that leaves a bracket open runs on until that closes.
func statements(code string) []span {
	var spans []span
	start, open := 0, 0
	for i := 0; i <= len(code) && len(spans) <= tree.MaxNodes; i++ {
		switch {
		case i == len(code), code[i] == '\n' && open <= 0 && !awaitsBracket(code[start:i], code[i+1:]):
			if strings.TrimSpace(code[start:i]) != "" {
				spans = append(spans, span{start, i})
			}
			start, open = i+1, 0
		case tree.CloserOf(rune(code[i])) != 0:
			open++
		case tree.IsCloser(rune(code[i])):
			open--
		case code[i] == '"' || code[i] == '\'':
			i += quotedLength(code[i:]) - 1
		}
	}
	return spans
}

// awaitsBracket reports whether a line is such as "max" or "tree =", and the next line starts with its bracket.
func awaitsBracket(line, next string) bool {
	next = strings.TrimLeft(next, " \t")
	if next == "" || tree.CloserOf(rune(next[0])) == 0 {
		return false
	}
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, "=") || isType(line)
}

// quotedLength returns the length in bytes, quotes included, of the string that opens a text. It returns 1 if the quote
// is not closed on its line, or within 500 bytes.
func quotedLength(text string) int {
	const longest = 500 // so that many lone quotes cannot make a long line slow
	for i := 1; i < min(len(text), longest) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return i + 1
		}
		if text[i] == '\\' {
			i++
		}
	}
	return 1
}

// joinLinked returns one span over all the paragraphs of node lines, if any paragraph uses a name that only another
// defines. Otherwise it returns the paragraphs, each a tree of its own.
func joinLinked(code string, paragraphs []span) []span {
	if len(paragraphs) < 2 {
		return paragraphs
	}
	anywhere := map[string]bool{}
	var wanted []string
	for _, p := range paragraphs {
		defined := map[string]bool{}
		for line := range strings.Lines(code[p.start:p.end]) {
			if h, defines := readHeading(&tree.Scanner{Text: line}); defines {
				defined[h.Name], anywhere[h.Name] = true, true
			}
		}
		for word := range strings.FieldsFuncSeq(code[p.start:p.end], tree.OutsideName) {
			if !defined[word] && tree.IsWord(word) {
				wanted = append(wanted, word)
			}
		}
	}
	for _, word := range wanted {
		if anywhere[word] || isLetterRow(word, func(name string) bool { return anywhere[name] }) {
			return []span{{paragraphs[0].start, paragraphs[len(paragraphs)-1].end}}
		}
	}
	return paragraphs
}

// infinities replaces Python's infinities, such as math.inf, with inf, padded so that byte offsets do not change.
var infinities = func() *strings.Replacer {
	var pairs []string
	for _, spelling := range []string{`float('inf')`, `float("inf")`, `math.inf`, `np.inf`} {
		pairs = append(pairs, spelling, "inf"+strings.Repeat(" ", len(spelling)-3))
	}
	return strings.NewReplacer(append(pairs, `float('-inf')`, "-inf         ", `float("-inf")`, "-inf         ")...)
}()

// blankComments blanks out a text's comments, Markdown's fences, and the semicolon that
// ends a line of a program. Every other byte stays where it was, so that errors
// can point at it.
func blankComments(text string) string {
	code := []byte(infinities.Replace(text))
	semicolon := -1 // the offset of a semicolon that is so far the last code on its line, or -1
	for i := 0; i <= len(code); i++ {
		switch {
		case i == len(code) || code[i] == '\n':
			if semicolon >= 0 {
				code[semicolon] = ' '
			}
			semicolon = -1
		case code[i] == '#', strings.HasPrefix(text[i:], "//"), strings.HasPrefix(text[i:], "```"):
			for ; i < len(code) && code[i] != '\n'; i++ {
				code[i] = ' '
			}
			i--
		case code[i] == ';':
			semicolon = i
		case code[i] == '"' || code[i] == '\'':
			i += quotedLength(text[i:]) - 1
			semicolon = -1
		case code[i] > ' ':
			semicolon = -1
		}
	}
	return string(code)
}
