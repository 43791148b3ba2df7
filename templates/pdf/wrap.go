package pdf

import (
	"slices"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/templates/layout"
)

// shorten returns text on one line of the given width. Text that is too long is cut, and ends with "…".
func shorten(text string, font layout.Font, width float64) string {
	if lines := wrap(text, font, width-font.Size); len(lines) > 1 {
		return lines[0] + "…"
	} else if len(lines) == 1 {
		return lines[0]
	}
	return ""
}

// wrap makes text printable and breaks it into lines.
func wrap(text string, font layout.Font, width float64) []string {
	text, _ = Printable(text)
	return breakLines(text, font, width)
}

// wrapSpans makes a paragraph printable and breaks it into lines. It measures a power at full size, so a line that has
// one ends a little early.
func wrapSpans(paragraph question.Paragraph, font layout.Font, width float64) []question.Paragraph {
	text, ends := "", make([]int, len(paragraph))
	for i, s := range paragraph {
		// The bars keep the spaces at the span's ends, which Printable would trim.
		barred, _ := Printable("|" + s.Text + "|")
		text += barred[1 : len(barred)-1]
		ends[i] = len(text)
	}
	var lines []question.Paragraph
	at, i := 0, 0
	for _, printed := range breakLines(text, font, width) {
		at += strings.Index(text[at:], printed)
		var line question.Paragraph
		for end := at + len(printed); at < end; at = min(end, ends[i]) {
			for ends[i] <= at {
				i++
			}
			s := paragraph[i]
			s.Text = text[at:min(end, ends[i])]
			line = append(line, s)
		}
		lines = append(lines, line)
	}
	return lines
}

// breakLines breaks printable text into lines. It keeps "α = 3" and the like on one line.
func breakLines(text string, font layout.Font, width float64) []string {
	plain := encodable(text)
	var lines []string
	for text != "" {
		end, used := 0, 0.0
		for end < len(text) {
			next := nextBreak(text, end)
			if plain {
				used += font.Width(text[end:next])
			} else {
				used = textWidth(text[:next], font)
			}
			if used > width {
				break
			}
			end = next
		}
		if end == 0 {
			end = breakWord(text, font, width)
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// nextBreak returns the index of the first space after from that is not beside =, ≤ or ≥, or else len(text).
func nextBreak(text string, from int) int {
	for at := from + 1; at < len(text); at++ {
		if text[at] != ' ' {
			continue
		}
		if !slices.ContainsFunc([]string{"=", "≤", "≥"}, func(sign string) bool {
			return strings.HasSuffix(text[:at], sign) || strings.HasPrefix(text[at+1:], sign)
		}) {
			return at
		}
	}
	return len(text)
}

// breakWord returns how many bytes of an overlong word fit in width. It takes at least one character.
func breakWord(text string, font layout.Font, width float64) int {
	end := 0
	for at, r := range text {
		if at == 0 || unicode.Is(unicode.M, r) {
			continue
		}
		if end > 0 && textWidth(text[:at], font) > width {
			return end
		}
		end = at
	}
	if end == 0 {
		return len(text)
	}
	return end
}
