package grader

import (
	"errors"
	"strings"
	"unicode"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

var (
	noValue    = pattern(`^(?:none|never|empty|∅|ø|\{\}|no values?)$`)
	everyValue = pattern(`^(?:r|ℝ|always|(?:all|any|every)(?: reals?)?(?: values?| numbers?| \pL)?)$`)
	interval   = pattern(`^(?:\pL ?in ?)?([(\[\]])([^,;]+)[,;]([^,;]+)([)\[\]])$`)
	inequality = pattern(`^(?:([^<>=]+)(<=|>=|<|>|=))?(\pL)(?:(<=|>=|<|>|=)([^<>=]+))?$`)
)

// readRange reads an interval, or one or two inequalities in the letter.
func readRange(letter rune, text string) (question.Answer, error) {
	if noValue().MatchString(text) {
		return question.Range{}, nil
	}
	if everyValue().MatchString(text) {
		return question.Range{Interval: solver.Everything}, nil
	}
	if name := tidy(string(letter)); len(name) > 3 { // α and β have been spelled out
		text = strings.ReplaceAll(text, name, "x")
	}
	found, ok := solver.Everything, false
	if m := interval().FindStringSubmatch(text); m != nil {
		low, lowRead := readBound(m[2])
		high, highRead := readBound(m[3])
		found, ok = solver.Between(low, m[1] == "[", high, m[4] == "]"), lowRead && highRead
	} else if m := inequality().FindStringSubmatch(strings.ReplaceAll(unwrap(text), " ", "")); m != nil && m[2]+m[4] != "" {
		ok = m[3] == "x" || m[3] == string(unicode.ToLower(letter))
		// "2 < x" says what "x > 2" does.
		for _, side := range [][2]string{{strings.NewReplacer("<", ">", ">", "<").Replace(m[2]), m[1]}, {m[4], m[5]}} {
			if side[0] != "" {
				end, read := readBound(side[1])
				found, ok = limited(found, side[0], end), ok && read
			}
		}
		ok = ok && (m[2] == "" || m[4] == "" || m[2][0] == m[4][0] && m[2] != "=")
	}
	if !ok {
		return nil, errors.New("it is neither an interval nor an inequality in " + string(letter))
	}
	if found == (solver.Interval{}) {
		return nil, errors.New("its ends are the wrong way round")
	}
	return question.Range{Interval: found}, nil
}

// limited returns the interval with one more condition on x.
func limited(r solver.Interval, sign string, end tree.Value) solver.Interval {
	closed := strings.HasSuffix(sign, "=")
	switch sign[0] {
	case '<':
		return solver.Between(r.Low, r.LowClosed, end, closed)
	case '>':
		return solver.Between(end, closed, r.High, r.HighClosed)
	}
	return solver.Between(end, true, end, true)
}
