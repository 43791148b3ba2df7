package page

import (
	"gametree/practice/learn"
	"gametree/question"
)

// richText is a paragraph, split where the page must show a piece differently.
type richText []spanView

// spanView is a piece of a paragraph.
type spanView struct {
	Text     string `json:"text"`
	Word     string `json:"word,omitempty"` // the glossary's word that a tap on the span explains
	Emphasis bool   `json:"emphasis,omitempty"`
	Power    bool   `json:"power,omitempty"`
}

// glossed splits a text into spans, with Word set on each span that is a term of the students' glossary.
func glossed(text string) richText {
	spans := richText{}
	for _, span := range learn.Mark(text) {
		spans = append(spans, spanView{Text: span.Text, Word: span.Word})
	}
	return spans
}

func allGlossed(texts ...string) []richText {
	all := []richText{}
	for _, text := range texts {
		if text != "" {
			all = append(all, glossed(text))
		}
	}
	return all
}

// styled returns the paragraphs of a teacher's text, with its emphasis and powers, and the glossary's terms marked.
func styled(text string) []richText {
	all := []richText{}
	for _, paragraph := range question.ParseText(text) {
		var spans richText
		for _, run := range paragraph {
			for _, span := range glossed(run.Text) {
				span.Emphasis, span.Power = run.Emphasis, run.Power
				spans = append(spans, span)
			}
		}
		all = append(all, spans)
	}
	return all
}

func (*Engine) glossary(struct{}) ([]learn.Term, error) { return learn.Glossary(), nil }
