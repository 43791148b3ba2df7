package export

import (
	"fmt"
	"math/big"
	"strings"
)

// cloze makes q a cloze question, which is Moodle's name for a text with gaps (answer fields) in it, and appends each
// part with its gaps to q's text.
func (m *moodleFile) cloze(e *exported, parts []quizPart, q *moodleQuestion) {
	q.qtype = "cloze"
	weights, exact := gapWeights(parts)
	if !exact {
		q.labels = append(q.labels, "set-marks")
		m.note("Moodle takes a cloze question's marks from its gaps, each of which counts a whole number. The shares "+
			"are right, but set the question's marks in the quiz to those in its name. Each has the tag set-marks", e.name())
	}
	for i, part := range parts {
		if len(e.Parts) > 1 {
			q.text.add(m.job, e.partStatement(part.index, part.prompt, part.Marks.Display()))
		}
		q.text.add(m.job, part.listed)
		q.text.markup += inputLines(part.inputs, func(k int) string {
			weight := new(big.Int).Mul(weights[i], big.NewInt(1+part.inputs[k].extra))
			return fmt.Sprintf("{%s:%s}", weight, gap(&part.inputs[k], part.inputType))
		})
	}
}

// inputLines returns the HTML of a part's inputs, with those of one node on one line. box gives input i's markup.
func inputLines(inputs []input, box func(i int) string) string {
	var out strings.Builder
	for i, in := range inputs {
		if i > 0 && in.node == inputs[i-1].node {
			out.WriteString(" ")
		} else if i > 0 {
			out.WriteString("</div><div>")
		}
		out.WriteString(strings.TrimSpace(escape(in.caption) + " " + box(i)))
	}
	return "<div>" + out.String() + "</div>"
}

// gapWeights returns, for each part, the whole-number weight of its lightest gap; see input.extra for the others. exact
// reports whether each part's gaps then add up to its marks. Otherwise they are only in proportion to the marks.
func gapWeights(parts []quizPart) (weights []*big.Int, exact bool) {
	shares, scale := make([]*big.Rat, len(parts)), big.NewRat(1, 1)
	for i := range parts {
		units := int64(0)
		for _, in := range parts[i].inputs {
			units += 1 + in.extra
		}
		shares[i] = new(big.Rat).Quo(parts[i].Marks.Rat(), big.NewRat(units, 1))
		scale.Mul(scale, new(big.Rat).SetInt(new(big.Rat).Mul(shares[i], scale).Denom()))
	}
	exact = scale.Cmp(big.NewRat(1, 1)) == 0
	common := new(big.Int)
	for _, share := range shares {
		weight := share.Mul(share, scale).Num()
		weights = append(weights, weight)
		common.GCD(nil, nil, common, weight)
	}
	for i := 0; i < len(weights) && !exact; i++ {
		weights[i].Quo(weights[i], common)
	}
	return weights, exact
}

// inGap escapes the characters that would end a gap or one of its answers. It escapes HTML twice, since Moodle decodes
// entities once before it treats an answer as HTML.
var inGap = strings.NewReplacer(
	"&", "&amp;amp;", "<", "&amp;lt;", ">", "&amp;gt;", "}", `\}`, "#", `\#`, "~", "∼").Replace

// gap returns a gap's type and answers in Moodle's cloze syntax, as in "NUMERICAL:=3:0~…".
func gap(in *input, inputType inputType) string {
	var answers []string
	for _, number := range in.numbers {
		centre, tolerance := centreOf(number)
		answers = append(answers, "="+centre+":"+tolerance)
	}
	for _, spelling := range in.spellings {
		answers = append(answers, "="+spelling)
	}
	// Moodle makes a box as wide as its longest answer, so a long wrong answer keeps the width from being a hint.
	if in.choices == nil {
		answers = append(answers, "%0%-9999999999999")
	}
	for _, c := range in.choices {
		share := "=" // Moodle shares the marks equally among right boxes
		if !c.right() {
			share = "%" + percent(c.share) + "%"
		}
		answers = append(answers, share+inGap(oneLine(c.text)))
	}
	kind := "MULTICHOICE_V"
	switch {
	case in.numbers != nil:
		kind = "NUMERICAL"
	case in.spellings != nil:
		kind = "SHORTANSWER"
	case inputType == byOptions:
		kind = "MULTIRESPONSE"
	case in.several:
		kind = "MULTIRESPONSE_H"
	case inputType == byOptionSet:
		kind = "MULTICHOICE"
	}
	return kind + ":" + strings.Join(answers, "~")
}
