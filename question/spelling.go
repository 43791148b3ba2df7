package question

import (
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// parse reads an answer as records spell it, give or take spaces. Students'
// spellings are the grader's business.
func (t AnswerType) parse(s *tree.Shape, text string) (Answer, bool) {
	if t == ClaimType {
		return parseClaim(s, text), text != ""
	}
	text = strings.ReplaceAll(text, " ", "")
	parts := strings.Split(text, ",")
	ok := true
	value := func(text string) tree.Value {
		v, read := tree.ParseBound(text)
		ok = ok && read
		return v
	}
	var answer Answer
	switch t {
	case EstimateType:
		exact, err := tree.ParseFraction(text)
		answer, ok = Estimate{exact}, err == nil
	case LeavesType:
		var leaves Leaves
		for _, label := range slices.DeleteFunc(parts, func(string) bool { return text == "none" }) {
			leaf, err := s.FindLeaf(label)
			ok = ok && err == nil
			leaves.Add(leaf)
		}
		answer = leaves
	case RangeType:
		if len(parts) != 2 || strings.IndexAny(parts[0], "([") != 0 || !strings.HasSuffix(parts[1], ")") && !strings.HasSuffix(parts[1], "]") {
			return Range{}, text == "none"
		}
		low, high := value(parts[0][1:]), value(parts[1][:len(parts[1])-1])
		answer = Range{solver.Between(low, text[0] == '[', high, text[len(text)-1] == ']')}
	case WindowType:
		answer = Window{solver.Window{Alpha: value(parts[0]), Beta: value(parts[len(parts)-1])}}
		ok = ok && len(parts) == 2
	case NodeValuesType:
		var values NodeValues
		for _, part := range parts {
			label, number, _ := strings.Cut(part, "=")
			values = append(values, NodeValue{label, value(number)})
		}
		answer = values
	case OrderType:
		var order Order
		for _, part := range parts {
			move, err := strconv.Atoi(part)
			order, ok = append(order, move), ok && err == nil
		}
		answer = order
	case ChoiceType:
		var choice Choice
		for letter := range strings.SplitSeq(text, ";") {
			i := slices.Index([]string{"A", "B", "C", "D"}, letter)
			choice, ok = choice|Option(max(i, 0)), ok && i >= 0
		}
		answer = choice
	default:
		answer = Number{value(text)}
	}
	return answer, ok
}
