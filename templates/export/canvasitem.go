package export

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"gametree/question"
)

// qtiItem is what differs between Canvas's types of question.
type qtiItem struct {
	kind       string
	blanks     string // HTML that follows the question's text
	response   string
	conditions string
}

func (z *canvasZip) addItem(e *exported, i int) {
	part := z.quizPart(e, i, e.Parts[i].Alone())
	z.count++
	_, _ = io.WriteString(z.identity, string(part.ID)+z.schemeOf(e).String())
	ident := fmt.Sprintf("item%d_%x", z.count, uint64(part.Fingerprint))
	tag := e.tagOf(i)
	var item qtiItem
	switch part.inputType {
	case byNumber:
		item = numerical(&part.inputs[0])
	case byEssay:
		item = qtiItem{kind: "essay_question", response: `<response_str ident="response1" rcardinality="Single">` +
			`<render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>`}
	case byNodes, byTrace:
		item, tag.Blanks = z.blanks(&part, ident), true
	default:
		item = z.choices(&part, ident)
	}
	statement := append(e.sectionTitle(i), e.alone(e.onPaper(part.label), part.prompt, part.Part)...)
	text := z.html(z.draw, statement, part.listed) + item.blanks + z.html(nil, plain(noteStyle, tag.String()))
	const field = "<qtimetadatafield><fieldlabel>%s</fieldlabel><fieldentry>%s</fieldentry></qtimetadatafield>"
	z.items.put(`<item ident="`, ident, `" title="`, part.label, " ", part.Kind.Traits().Name, `">`,
		"<itemmetadata><qtimetadata>")
	z.items.printf(field+field, "question_type", item.kind, "points_possible", part.Marks)
	z.items.put("</qtimetadata></itemmetadata>\n",
		"<presentation>", material("html", text), item.response, "</presentation>\n",
		`<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>`,
		`<respcondition continue="Yes"><conditionvar><other/></conditionvar>`,
		`<displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>`,
		item.conditions, "</resprocessing>\n",
		`<itemfeedback ident="general_fb"><flow_mat>`, material("html", z.feedback(&part)),
		"</flow_mat></itemfeedback></item>\n")
}

// feedback returns a solution's HTML without its figure, cut to the 5,120 bytes that Canvas keeps. The search's last
// steps are left out first, and then the last reasons.
func (z *canvasZip) feedback(part *quizPart) string {
	room := 5120 - 320 // less some bytes, since Canvas rewrites HTML and may lengthen it
	elements := new(solutions).of(part.Part, "", part.answer)
	kept := make([]string, len(elements))
	for _, steps := range [...]bool{false, true} {
		for i, e := range elements {
			if e.style == figureStyle || (e.style == stepStyle) != steps {
				continue
			}
			markup := z.html(nil, elements[i:i+1])
			if room -= len(markup); room >= 0 {
				kept[i] = markup
			}
		}
	}
	if kept[0] == "" { // only a trace has such a long answer, and Canvas shows it in the blanks
		return "<p>The right answer is shown above.</p>"
	}
	markup := oneList(strings.Join(kept, ""))
	if room < 0 {
		markup += "<p>The rest of the working is too long to show here.</p>"
	}
	return markup
}

func material(format, text string) string {
	return `<material><mattext texttype="text/` + format + `">` + content(text) + "</mattext></material>"
}

func equals(response, value string) string {
	return `<varequal respident="` + response + `">` + value + "</varequal>"
}

func scored(test string) string {
	return `<respcondition continue="No"><conditionvar>` + test +
		`</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>`
}

func responseLabel(ident, text string) string {
	return `<response_label ident="` + ident + `">` + material("plain", oneLine(text)) + "</response_label>"
}

func numerical(in *input) qtiItem {
	item := qtiItem{kind: "numerical_question", response: `<response_str ident="response1" rcardinality="Single">` +
		`<render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>`}
	for _, number := range in.numbers {
		centre, tolerance := centreOf(number)
		low, high := centre, centre
		if tolerance != "0" {
			low, high = question.Limits(number, estimatePlaces)
		}
		// A bare varequal would import with no answer.
		item.conditions += scored("<or>" + equals("response1", centre) + `<and><vargte respident="response1">` + low +
			`</vargte><varlte respident="response1">` + high + "</varlte></and></or>")
	}
	return item
}

func (z *canvasZip) choices(part *quizPart, ident string) qtiItem {
	in := &part.inputs[0]
	var labels, test string
	for i, c := range in.choices {
		label := fmt.Sprint(ident, "_", i+1)
		labels += responseLabel(label, c.text)
		if c.right() {
			test += equals("response1", label)
		} else if in.several {
			test += "<not>" + equals("response1", label) + "</not>"
		}
	}
	kind, cardinality := "multiple_choice_question", "Single"
	if in.several {
		kind, cardinality, test = "multiple_answers_question", "Multiple", "<and>"+test+"</and>"
		z.note("Canvas takes as much off for a wrong tick as a right one earns; "+
			"gametree takes off the marks divided by the number of wrong boxes", part.label)
	} else if slices.ContainsFunc(in.choices, func(c choice) bool { return c.share.Sign() < 0 }) {
		z.note("Canvas has no negative marks: a wrong MCQ scores 0 there, and not minus a third", part.label)
	}
	response := `<response_lid ident="response1" rcardinality="` + cardinality + `"><render_choice>` + labels +
		"</render_choice></response_lid>"
	return qtiItem{kind: kind, response: response, conditions: scored(test)}
}

// blanks makes a fill-in-the-blanks question, in which each blank earns an equal share of the marks.
func (z *canvasZip) blanks(part *quizPart, ident string) qtiItem {
	inputs := part.inputs
	if part.inputType == byTrace {
		inputs[len(inputs)-1] = listBlank(&inputs[len(inputs)-1])
	}
	z.note("Canvas compares a blank as text, so only the usual spellings of a number count, "+
		"and an expected value must have two decimals", part.label)
	name := func(i int) string { return fmt.Sprintf("n%03d", i+1) }
	item := qtiItem{kind: "fill_in_multiple_blanks_question"}
	item.blanks = inputLines(inputs, func(i int) string { return "[" + name(i) + "]" })
	for i := range inputs {
		response, first, labels := "response_"+name(i), ident+"_"+name(i)+"_0", ""
		for k, spelling := range typed(&inputs[i]) {
			labels += responseLabel(fmt.Sprint(ident, "_", name(i), "_", k), spelling)
		}
		item.response += `<response_lid ident="` + response + `"><material><mattext>` + name(i) +
			"</mattext></material><render_choice>" + labels + "</render_choice></response_lid>"
		item.conditions += "<respcondition><conditionvar>" + equals(response, first) + "</conditionvar>" +
			`<setvar varname="SCORE" action="Add">` + percent(big.NewRat(1, int64(len(inputs)))) + "</setvar></respcondition>"
	}
	return item
}

// listBlank turns the checkboxes of the pruned leaves into a blank for a typed list, since Canvas cannot mix the two.
func listBlank(ticks *input) input {
	var right []string
	for _, c := range ticks.choices {
		if c.right() {
			right = append(right, c.text)
		}
	}
	lists := []string{strings.Join(right, ", "), strings.Join(right, ","), strings.Join(right, " ")}
	caption := "Pruned leaves, each by its label from the left, or none:"
	return input{node: ticks.node, caption: caption, spellings: slices.Compact(lists)}
}

// typed returns the texts that a blank accepts.
func typed(in *input) []string {
	texts := in.spellings
	for _, number := range in.numbers {
		centre, tolerance := centreOf(number)
		values := []string{centre}
		if tolerance != "0" {
			low, high := question.Limits(number, 2)
			values = slices.Compact([]string{low, high})
		}
		for _, value := range values {
			exact, _ := new(big.Rat).SetString(value)
			texts = append(texts, spellings(decimal(exact, leafPlaces))...)
		}
	}
	return texts
}
