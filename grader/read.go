// Package grader reads answers as people type them, marks them, and says what
// went wrong. It goes by the type of an answer, never by the kind of question.
package grader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// pattern compiles a regular expression when it is first needed, not at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	symbols = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(
			"−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "≤", "<=", "⩽", "<=", "≦", "<=", "=<", "<=", "≥", ">=", "⩾", ">=", "≧", ">=",
			"=>", ">=", "∞", "inf", "infinity", "inf", "α", "alpha", "β", "beta", "→", ">", "->", ">", "∈", " in ", `\,`, ",", "\u200b", "", "\ufeff", "",
		)
	})
	answerPrefix = pattern(`^(?:answer|ans)\b[ :.=]*`)
)

// tidy folds the spellings that cannot change an answer's meaning.
func tidy(text string) string {
	text = strings.Join(strings.Fields(symbols().Replace(strings.ToLower(width.Fold.String(text)))), " ")
	// Spreadsheets put an apostrophe before a minus sign, and people quote.
	text = strings.TrimSpace(strings.Trim(text, `'"‘’“”`+"`"))
	if strings.HasPrefix(text, "ans") {
		text = answerPrefix().ReplaceAllString(text, "")
	}
	if len(text) > 1 {
		text = strings.TrimRight(text, ".,; ")
	}
	return text
}

// IsBlank reports whether text is no answer at all. Moodle writes a dash for that.
func IsBlank(text string) bool {
	text = tidy(text)
	return strings.Trim(text, "_") == "" || text == "-"
}

// longestAnswer is far beyond any real answer, and bounds the work of reading one.
const longestAnswer = 8000

// Read makes sense of a typed answer. What is malformed or could mean two
// things is an error, never a guess.
func Read(it *question.Item, text string) (question.Answer, error) {
	if len(text) > longestAnswer {
		return nil, errors.New("it is far too long")
	}
	text = tidy(text)
	if looksLikeDate().MatchString(text) && it.Expects() != question.OrderType {
		return nil, errors.New("it looks like a date, which a spreadsheet may have made of the answer")
	}
	if it.Form.HasOptions() {
		return readChoice(it, text)
	}
	return readAs(it.Expects(), it.Problem, text)
}

var looksLikeDate = pattern(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]\d|\d[- ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b`)

func readAs(expected question.AnswerType, p question.Problem, text string) (question.Answer, error) {
	switch expected {
	case question.LeavesType:
		return readLeaves(p.Tree, text)
	case question.RangeType:
		return readRange(p.Letter(), text)
	case question.WindowType:
		return readWindow(text)
	case question.NodeValuesType:
		return readNodeValues(p.Tree.Shape, text)
	case question.OrderType:
		return readOrder(p.Tree.Moves(), text)
	case question.ClaimType:
		return nil, errors.New("it is not one of the statements")
	default:
		return readNumber(expected, text)
	}
}

// unwrap removes one pair of brackets from around text.
func unwrap(text string) string {
	if len(text) >= 2 && slices.Contains([]string{"()", "[]", "{}"}, text[:1]+text[len(text)-1:]) {
		return strings.TrimSpace(text[1 : len(text)-1])
	}
	return text
}

var (
	numberWords = map[question.AnswerType]func() *regexp.Regexp{
		question.ValueType:    pattern(`^(?:(?:root value|root|value|a) ?[=:]|value|=) ?`),
		question.EstimateType: pattern(`^(?:(?:root value|root|value|a) ?[=:]|value|=|≈|~) ?`),
		question.MoveType:     pattern(`^(?:best move|move|#) ?[=:]? ?`),
		question.CountType:    pattern(` ?(?:leaves|leaf|cut-?offs?)(?: pruned)?$`),
	}
	thousands = pattern(`^\d{1,3}(?:,\d{3})+$`)
)

var errDash = errors.New("the dash could be a minus sign or a separator")

func readNumber(expected question.AnswerType, text string) (question.Answer, error) {
	text = numberWords[expected]().ReplaceAllString(unwrap(text), "")
	if expected == question.CountType && (text == "none" || text == "zero") {
		text = "0"
	} else if expected == question.CountType && thousands().MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	exact, err := tree.ParseFraction(text)
	switch {
	case strings.Contains(text, ","):
		return nil, errors.New("a comma could be a decimal point or a list; give one number")
	case strings.HasPrefix(text, "- "):
		return nil, errDash
	case errors.Is(err, tree.ErrDigits):
		return nil, err
	case err != nil, strings.Contains(text, "/") && (expected == question.MoveType || expected == question.CountType):
		return nil, errors.New("it is not one number")
	case expected == question.EstimateType:
		return question.Estimate{Exact: exact}, nil
	}
	digits, finite := exact.FloatPrec()
	value, err := tree.ParseValue(exact.FloatString(digits))
	if err != nil || !finite {
		return nil, errors.New("it is not a decimal number")
	}
	return question.Number{Value: value}, nil
}

// items splits a list on spaces, commas, semicolons and "and".
func items(text string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;&", r) }),
		func(item string) bool { return item == "and" })
}

func readBound(text string) (tree.Value, bool) {
	return tree.ParseBound(strings.Replace(strings.TrimSpace(text), "oo", "inf", 1))
}

var namedBound = pattern(`^(alpha|beta|a|b) ?[=:] ?([^ ,;]+)[ ,;]*(?:and )?(alpha|beta|a|b) ?[=:] ?([^ ,;]+)$`)

func readWindow(text string) (question.Answer, error) {
	ends := items(unwrap(text))
	if m := namedBound().FindStringSubmatch(unwrap(text)); m != nil && m[1][0] != m[3][0] {
		if ends = []string{m[2], m[4]}; m[1][0] == 'b' {
			slices.Reverse(ends)
		}
	}
	if len(ends) == 2 {
		alpha, alphaRead := readBound(ends[0])
		if beta, betaRead := readBound(ends[1]); alphaRead && betaRead {
			return question.Window{Window: solver.Window{Alpha: alpha, Beta: beta}}, nil
		}
	}
	return nil, errors.New("it is not two bounds, α and then β")
}

var nodeValue = pattern(`^([a-z]+) ?([=:]?) ?([-+]?[\d.]+)(?:[ ,;]+(?:and )?|$)`)

func readNodeValues(s *tree.Shape, text string) (question.Answer, error) {
	given := map[tree.NodeID]tree.Value{}
	for rest := unwrap(text); rest != "" || len(given) == 0; {
		m := nodeValue().FindStringSubmatch(rest)
		if m == nil {
			return nil, fmt.Errorf("%.20q is not a node's letter with an exact value", rest)
		}
		id, known := s.FindInner(m[1])
		value, err := tree.ParseValue(m[3])
		earlier, repeated := given[id]
		switch {
		case !known:
			return nil, fmt.Errorf("the tree has no node %s", strings.ToUpper(m[1]))
		case m[2] == "" && m[3][0] == '-':
			return nil, errDash
		case err != nil:
			return nil, fmt.Errorf("the value of %s is not a number", s.Label(id))
		case repeated && earlier != value:
			return nil, fmt.Errorf("%s has two values", s.Label(id))
		}
		given[id], rest = value, rest[len(m[0]):]
	}
	var values question.NodeValues
	for _, id := range s.Inner {
		if value, ok := given[id]; ok {
			values = append(values, question.NodeValue{Label: s.Label(id), Value: value})
		}
	}
	return values, nil
}

var orderWords = pattern(`moves?|then|[->]`)

func readOrder(moves int, text string) (question.Answer, error) {
	parts := items(orderWords().ReplaceAllString(unwrap(text), " "))
	if len(parts) == 1 {
		parts = strings.Split(parts[0], "") // 213
	}
	var order question.Order
	for _, part := range parts {
		if move, err := strconv.Atoi(part); err == nil && part[0] != '0' && move >= 1 && move <= moves && !slices.Contains(order, move) {
			order = append(order, move)
		}
	}
	if len(order) != moves || len(parts) != moves {
		return nil, fmt.Errorf("it does not list each of the moves 1 to %d once", moves)
	}
	return order, nil
}
