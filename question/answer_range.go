package question

import (
	"errors"

	"gametree/solver"
	"gametree/tree"
)

// Range is a set of values of an unknown.
type Range struct{ solver.Interval }

// Accepts implements Answer.
func (r Range) Accepts(given Answer) bool { return given == Answer(r) }

// SortKey implements Answer. It is the finite end of a half-line, and 0 for any other range.
func (r Range) SortKey() float64 {
	if end, half := r.End(); half {
		return end.Float()
	}
	return 0
}

// Distance implements Answer.
func (r Range) Distance(other Answer) float64 {
	o, _ := other.(Range)
	return unlike(r.Low, o.Low) + unlike(r.High, o.High) + unlike(r.LowClosed || r.HighClosed, o.LowClosed || o.HighClosed)
}

// Features implements Varied. The features are the end point, the direction, and whether the end is included.
func (Range) Features() int { return 3 }

// Vary implements Varied.
func (r Range) Vary(feature int, other Answer) Answer {
	end, half := r.End()
	o, _ := other.(Range)
	otherEnd, otherHalf := o.End()
	switch {
	case r.Low.Finite() && r.High.Finite():
		return r.varyEnds(feature, o)
	case !half:
		return [...]Range{{}, {solver.Everything}, {solver.Below(tree.Int(0), true)}}[feature]
	case feature == 1:
		return Range{r.Flipped()}
	case feature == 2:
		return Range{r.OtherEnd()}
	case r == o:
		return Range{r.EndingAt(end.Plus(1))}
	case otherHalf:
		return Range{r.EndingAt(otherEnd)}
	}
	return r
}

// varyEnds is Vary for a range with two finite ends. Its features are the low end, the high end and the brackets.
func (r Range) varyEnds(feature int, other Range) Range {
	// moved returns the other range's end if that widens this range, and otherwise the next whole step outwards.
	moved := func(end, otherEnd tree.Value, step int) tree.Value {
		if otherEnd.Finite() && otherEnd.Compare(end) == step {
			return otherEnd
		}
		return end.Plus(step)
	}
	switch feature {
	case 0:
		r.Low = moved(r.Low, other.Low, -1)
	case 1:
		r.High = moved(r.High, other.High, +1)
	default:
		r.Interval = r.OtherEnd()
	}
	return r
}

// show is Display, with an inequality as well for a half-line.
func (r Range) show(letter rune) string {
	if _, half := r.End(); half {
		return r.Display() + ", that is " + r.Inequality(letter)
	}
	return r.Display()
}

// RangeType is the type of Range.
var RangeType = &AnswerType{
	Control:     TextLine,
	instruction: always("Give an interval or an inequality."),
	example:     func(p Problem) string { return string(p.Letter()) + " <= 2" },
	read:        readRange,
}

// readRange takes "none", "all", or conditions that are joined by "and":
//
//	condition = [x "in"] interval | x "in" "R" | bound comparison x [comparison bound]
//	          | [x] comparison bound | [x "="] bound ("or" | "and") ("more" | "less")
func readRange(r *reader) (Answer, error) {
	x := r.reader(string(r.Letter())).peek(0).text
	if r.all("none|never|empty|empty set|{ }|no value|no values|no " + x) {
		return Range{}, nil
	}
	quantified := r.takeAll("for|all|any|every|when|if|real|reals|values|value|numbers|number|of")
	const everything = "r|always|- inf to inf|- inf to + inf|− inf to inf|− inf to + inf"
	anyValue := quantified && (r.done() || r.all(x))
	if anyValue || r.all(everything) {
		return Range{solver.Everything}, nil
	}
	unread := errors.New("it is neither an interval nor an inequality in " + string(r.Letter()))
	if r.index("to|upto|till|until|between|from|onwards|..") >= 0 {
		unread = errors.New(`words such as "up to" leave open whether an end is included; use <, <=, > or >=`)
	}
	g := rangeGrammar{r, x, solver.Everything}
	g.dropSetBuilder()
	for more := true; more; more = r.takeAll(",|;|and|that is") {
		if err := g.condition(); err != nil {
			return nil, dashOr(err, unread)
		}
	}
	if g.found == (solver.Interval{}) {
		return nil, errors.New("its ends are the wrong way round")
	}
	return Range{g.found}, nil
}

// rangeGrammar reads conditions on the unknown x, and keeps in found the values that meet them all.
type rangeGrammar struct {
	*reader
	x     string
	found solver.Interval
}

// dropSetBuilder drops what surrounds the conditions in "{x | …}" or "(…)".
func (g *rangeGrammar) dropSetBuilder() {
	if g.index(",|;") < 0 || g.peek(0).text == "{" {
		g.unwrap()
	}
	g.attempt(func() bool {
		g.take(g.x + "|" + g.x + " in r")
		bar := g.peek(0).text == "|" // take cannot match "|", which separates its phrases
		if bar {
			g.next()
		}
		return bar || g.take(":|such that|where|with")
	})
}

var errNoCondition = errors.New("it is no condition")

func (g *rangeGrammar) condition() error {
	named := g.take(g.x)
	if named && g.take("in r|is real") {
		return nil
	}
	if c, compared := g.comparison(); compared {
		return g.limitByNext(c)
	}
	equals := named && g.take("=|is")
	if named && g.take("in|belongs to|lies in") || g.peek(0).isAny("([]") {
		return g.interval()
	}
	g.dashed = g.dashed && !named
	end, err := g.bound()
	switch {
	case err != nil:
		return err
	case g.attempt(func() bool { return g.take("or|and") && g.take(moreWords+"|up") }):
		g.limit(atLeast, end)
	case g.attempt(func() bool { return g.take("or|and") && g.take(lessWords) }):
		g.limit(atMost, end)
	case equals:
		g.limit(atLeast, end)
		g.limit(atMost, end)
	case named:
		return errNoCondition
	default:
		return g.fromTheLeft(end)
	}
	return nil
}

func (g *rangeGrammar) interval() error {
	left := g.next()
	lowErr := g.limitByNext(comparison{above: true, closed: left.text == "["})
	separated := g.take(",|;")
	high, highErr := g.bound()
	right := g.next()
	g.limit(comparison{closed: right.text == "]"}, high)
	if !left.isAny("([]") || !separated || !right.isAny(")][") {
		return errors.Join(lowErr, errNoCondition)
	}
	return errors.Join(lowErr, highErr)
}

// fromTheLeft takes what follows the first bound of "2 < x" or "1 < x <= 3". end is that bound.
func (g *rangeGrammar) fromTheLeft(end tree.Value) error {
	first, compared := g.comparison()
	if !compared || !g.take(g.x) {
		return errNoCondition
	}
	g.limit(comparison{!first.above, first.closed}, end)
	if second, more := g.comparison(); more && second.above == first.above {
		return g.limitByNext(second)
	} else if more {
		return errNoCondition
	}
	return nil
}

// comparison is how x compares with a bound: above means > and not <, and closed lets x equal the bound.
type comparison struct{ above, closed bool }

var atLeast, atMost = comparison{above: true, closed: true}, comparison{closed: true}

const (
	moreWords = "more|greater|higher|larger|bigger|above|over"
	lessWords = "less|lesser|lower|smaller|fewer|below|under"
)

// comparison takes a sign such as "<=" or words such as "at most". If neither is next, it takes nothing
// and ok is false.
func (g *rangeGrammar) comparison() (c comparison, ok bool) {
	before := g.tokens
	g.take("is|must be|should be")
	switch {
	case g.take(">=|=>|> =|at least|atleast|at - least|not less than|no less than"):
		return atLeast, true
	case g.take("<=|< =|at most|atmost|at - most|not more than|no more than|not greater than|" +
		"up to and including|upto and including"):
		return atMost, true
	case g.take(">|" + moreWords):
		c.above = true
	case !g.take("<|" + lessWords):
		g.tokens = before
		return c, false
	}
	g.take("than")
	c.closed = g.take("or equal to|or equal|equal to|or =")
	return c, true
}

// limitByNext takes a bound, and calls limit with it.
func (g *rangeGrammar) limitByNext(c comparison) error {
	g.dashed = false
	end, err := g.bound()
	g.limit(c, end)
	return err
}

// limit narrows g.found to the values that compare with end as c says.
func (g *rangeGrammar) limit(c comparison, end tree.Value) {
	tightens := func(low, high tree.Value) bool { return low.Less(high) || low == high && !c.closed }
	switch r := g.found; {
	case r == solver.Interval{}:
	case c.above && tightens(r.Low, end):
		g.found = solver.Between(end, c.closed, r.High, r.HighClosed)
	case !c.above && tightens(end, r.High):
		g.found = solver.Between(r.Low, r.LowClosed, end, c.closed)
	}
}
