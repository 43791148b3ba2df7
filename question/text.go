package question

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a run of a teacher's text that has one style.
type Span struct {
	Text            string
	Emphasis, Power bool
}

// Paragraph is one line of a teacher's text. A renderer wraps it.
type Paragraph []Span

// ParseText reads a teacher's text. Each line that is not empty is a paragraph. *These words* have emphasis, and in
// b^d, b^(d/2) and b^{d/2} what follows the ^ is a power. A * or ^ is an ordinary character after a backslash, or where
// it fits neither pattern, as in "SSS*" and "2 * 3".
func ParseText(text string) []Paragraph {
	var paragraphs []Paragraph
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			paragraphs = append(paragraphs, appendSpans(nil, line, false))
		}
	}
	return paragraphs
}

// Plain returns the paragraph for an output that has no styles. Emphasis is dropped, and a power is written with ^.
func (p Paragraph) Plain() string {
	var text strings.Builder
	for _, span := range p {
		switch {
		case !span.Power:
			text.WriteString(span.Text)
		case barePower.FindString(span.Text) == span.Text:
			text.WriteString("^" + span.Text)
		default:
			text.WriteString("^(" + span.Text + ")")
		}
	}
	return text.String()
}

// PlainLines returns each paragraph of a teacher's text as Plain spells it.
func PlainLines(text string) []string {
	var lines []string
	for _, paragraph := range ParseText(text) {
		lines = append(lines, paragraph.Plain())
	}
	return lines
}

// PlainLine returns a teacher's text as Plain spells it, on one line.
func PlainLine(text string) string { return strings.Join(PlainLines(text), " ") }

// barePower matches a power that needs no brackets.
var barePower = regexp.MustCompile(`^[-−]?(\d+\.\d+|[\pL\d]+)`)

// appendSpans appends the spans of a line, or of the emphasised words in one.
func appendSpans(p Paragraph, line string, emphasis bool) Paragraph {
	var run []byte // the ordinary text since the last span
	flush := func() {
		if len(run) > 0 {
			p, run = append(p, Span{Text: string(run), Emphasis: emphasis}), nil
		}
	}
	for at := 0; at < len(line); {
		if rest := line[at:]; strings.HasPrefix(rest, `\*`) || strings.HasPrefix(rest, `\^`) {
			run, at = append(run, rest[1]), at+2
		} else if power, length := powerAt(line, at); length > 0 {
			flush()
			p, at = append(p, Span{Text: power, Emphasis: emphasis, Power: true}), at+length
		} else if length := emphasisAt(line, at); length > 0 && !emphasis {
			flush()
			p, at = appendSpans(p, rest[1:length-1], true), at+length
		} else {
			run, at = append(run, line[at]), at+1
		}
	}
	flush()
	return p
}

// powerAt returns the text of the power whose ^ is line[at], and its length in bytes with the ^ and any brackets. The
// length is 0 if no power starts there.
func powerAt(line string, at int) (power string, length int) {
	if line[at] != '^' || at == 0 || line[at-1] == ' ' {
		return "", 0
	}
	rest := line[at+1:]
	if bare := barePower.FindString(rest); bare != "" {
		return bare, 1 + len(bare)
	}
	depth := 0
	for i, r := range rest {
		switch r {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 && i > 1 {
			return rest[1:i], i + 2
		} else if depth <= 0 {
			break
		}
	}
	return "", 0
}

// emphasisAt returns the length in bytes, with both asterisks, of the emphasis that starts at line[at], or 0. The
// asterisks must stand at the start and the end of words.
func emphasisAt(line string, at int) int {
	if line[at] != '*' {
		return 0
	}
	before, _ := utf8.DecodeLastRuneInString(line[:at])
	words, rest, closed := strings.Cut(line[at+1:], "*")
	after, _ := utf8.DecodeRuneInString(rest)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '*' }
	hugsWords := words != "" && words == strings.TrimSpace(words) && !strings.HasSuffix(words, `\`)
	standsApart := !inWord(before) && before != ')' && !inWord(after)
	if closed && hugsWords && standsApart {
		return len(words) + 2
	}
	return 0
}
