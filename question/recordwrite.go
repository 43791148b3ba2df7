package question

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"gametree/solver"
)

// This file writes a record. The fields that every record has are written by hand, since encoding/json would take
// longer to write them than the generator takes to make the question. TestRecordsRoundTrip checks that they read back.

// AppendJSON appends the question's record, on one line.
func (q *Question) AppendJSON(dst []byte) []byte {
	dst = strconv.AppendInt(append(dst, `{"format":`...), Format, 10)
	dst = q.appendSetting(appendString(append(dst, `,"id":`...), string(q.ID)))
	if len(q.Parts) == 1 {
		return append(q.Parts[0].appendFields(dst, nil, q.Scheme), '}')
	}
	dst = appendRating(dst, q.Difficulty(), q.Marks())
	notation := ""
	if q.Tree != nil {
		notation = q.Tree.String()
	}
	dst = append(q.appendProblem(dst, notation, q.Scheme), `,"parts":[`...)
	for i := range q.Parts {
		start := len(dst)
		dst = append(q.Parts[i].appendFields(dst, &q.Problem, nil), "},"...)
		dst[start] = '{' // in place of the comma before its first field
	}
	return append(dst[:len(dst)-1], "]}"...)
}

// AppendJSON appends the question's record without keys, except for what Part.seal has put in "sealed".
func (p *Posed) AppendJSON(dst []byte) []byte {
	q := Question{Problem: p.Problem, Setting: p.Setting, ID: p.ID}
	for _, it := range p.Items {
		q.Parts = append(q.Parts, Part{Item: it})
	}
	return q.AppendJSON(dst)
}

// AppendJSON appends the record of a question that has only this part.
func (q *Part) AppendJSON(dst []byte) []byte { return new(Join(*q)).AppendJSON(dst) }

func (q *Question) appendSetting(dst []byte) []byte {
	if usual := q.Title == "" && !q.asks() && q.Scheme == nil; usual && !q.Own {
		return dst
	}
	f := settingFields{Title: q.Title, Text: q.Text, Own: q.Own}
	for _, figure := range q.Figures {
		f.Figures = append(f.Figures, figureFields{figure.String(), figure.Top.String()})
	}
	if q.Scheme != nil {
		f.Scheme = q.Scheme.String()
	}
	return appendMembers(dst, f)
}

func appendRating(dst []byte, difficulty Difficulty, marks Marks) []byte {
	return append(append(appendWord(dst, "difficulty", difficulty.String()), `,"marks":`...), marks.String()...)
}

// appendProblem appends the tree, which notation spells, and the rules. The rules that format 1 lacked, and a
// question's own scheme, are also named under "rules", so that a release which does not know them refuses the record.
func (p *Problem) appendProblem(dst []byte, notation string, scheme *Scheme) []byte {
	if p.Tree != nil {
		dst = appendWord(appendWord(dst, "tree", notation), "root", p.Tree.Top.String()) // no name needs an escape
	}
	dst = appendWord(appendWord(dst, "order", p.Rules.Order.String()), "cutoff", p.Rules.Cutoff.String())
	var names []string
	for name, value := range laterRules(p.Rules) {
		dst, names = appendWord(dst, name, value), append(names, name)
	}
	if scheme != nil {
		names = append(names, schemeRule)
	}
	if names != nil {
		dst = append(append(dst, `,"rules":`...), marshal(names)...)
	}
	return dst
}

// laterRules yields the name and value of each rule, other than order and cutoff, that is not at its default.
func laterRules(rules solver.Rules) iter.Seq2[string, string] {
	rules.Order, rules.Cutoff = 0, 0
	return rules.Unusual()
}

// appendFields appends the part's fields. base is the question's problem, or nil for a question of only this part. A
// part that shares base's tree and rules omits them. If either differs, it writes both, with an empty field for each
// rule that base sets and the part returns to its default.
func (q *Part) appendFields(dst []byte, base *Problem, scheme *Scheme) []byte {
	traits := q.Kind.Traits()
	dst = appendRating(appendWord(appendWord(dst, "kind", traits.Name), "form", q.Form.String()), q.Difficulty, q.Marks)
	if base == nil {
		dst = q.appendProblem(dst, q.notation, scheme)
	} else if q.Changes(*base) {
		dst = q.appendProblem(dst, q.notation, nil)
		for _, rule := range solver.AllRules() {
			if rule.Get(q.Rules) == "" && rule.Get(base.Rules) != "" {
				dst = appendWord(dst, rule.Name, "")
			}
		}
	}
	if traits.Target == SizeTarget {
		dst = fmt.Appendf(dst, `,"branching":%d,"depth":%d`, q.Target.Branching, q.Target.Depth)
	} else if traits.Target != NoTarget {
		dst = appendWord(dst, "target", traits.Target.Spell(q.Problem))
	}
	dst = appendString(append(dst, `,"prompt":`...), q.Ask())
	if q.Wording.Instruction != "" { // the instruction goes before the prompt's closing quote
		dst = append(append(append(dst[:len(dst)-1], ' '), q.Wording.Instruction...), '"')
	}
	dst = q.appendOptions(dst)
	if own := (ownFields{q.Wording.Own, q.HasWordedOptions(), q.Lines, q.sealed}); own != (ownFields{}) {
		dst = appendMembers(dst, own)
	}
	if len(q.Key) > 0 {
		dst = append(appendAnswer(append(dst, `,"key":"`...), q.Key[0]), '"')
	}
	if q.hasNotes() {
		dst = appendMembers(dst, q.notes())
	}
	return dst
}

// appendAnswer appends answer.String(). An answer with an Append method saves allocating that string.
func appendAnswer(dst []byte, answer Answer) []byte {
	if appender, ok := answer.(interface{ Append(dst []byte) []byte }); ok {
		return appender.Append(dst)
	}
	return append(dst, answer.String()...)
}

func (it *Item) appendOptions(dst []byte) []byte {
	if len(it.Options) == 0 {
		return dst
	}
	dst = append(dst, `,"options":[`...)
	var claims []*ClaimRecord
	for i, option := range it.Options {
		dst = append(appendString(dst, it.spelled[i]), ',')
		if claim, ok := option.(Claim); ok {
			claims = append(claims, claim.Record())
		}
	}
	dst[len(dst)-1] = ']' // in place of the last comma
	if claims != nil {
		dst = append(append(dst, `,"claims":`...), marshal(claims)...)
	}
	return dst
}

func (q *Part) hasNotes() bool { return q.Solution != "" || len(q.Rubric) > 0 }

// notes returns the teacher's solution and rubric as they are stored.
func (q *Part) notes() secretFields {
	f := secretFields{Solution: q.Solution}
	for _, item := range q.Rubric {
		f.Rubric = append(f.Rubric, rubricFields{item.Text, json.Number(item.Marks.String())})
	}
	return f
}

// seal returns the field "sealed": an Own part's key, and the teacher's solution and rubric, as JSON in base64.
// Self-grading needs these and the solver cannot work them out. It is empty if the part has none of them.
func (q *Part) seal() string {
	f := q.notes()
	if q.Kind == Own {
		f.Key = new(q.Key[0].String())
	} else if !q.hasNotes() {
		return ""
	}
	return base64.StdEncoding.EncodeToString(marshal(f))
}

// marshal returns the JSON of a value that holds only strings and numbers, and so cannot fail.
func marshal[Value any](value Value) []byte {
	data, _ := json.Marshal(value)
	return data
}

// appendMembers appends the fields of a struct, of which at least one is set, to an open JSON object.
func appendMembers[Fields settingFields | ownFields | secretFields](dst []byte, f Fields) []byte {
	object := marshal(f)
	return append(append(dst, ','), object[1:len(object)-1]...)
}

// appendWord appends a field whose text the program has spelled, and so needs no escapes.
func appendWord(dst []byte, name, word string) []byte {
	dst = append(append(append(dst, ',', '"'), name...), `":"`...)
	return append(append(dst, word...), '"')
}

// appendString appends any text as a JSON string.
func appendString(dst []byte, text string) []byte {
	var all byte
	for _, b := range []byte(text) {
		if b < ' ' || b == '"' || b == '\\' {
			return append(dst, marshal(text)...)
		}
		all |= b
	}
	if all >= utf8.RuneSelf {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	return append(append(append(dst, '"'), text...), '"')
}
