package question

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gametree/tree"
)

// LongestAnswer is the most bytes that Read accepts. It is far beyond any real answer, and bounds the work of reading.
const LongestAnswer = 8000

// Read makes sense of a typed answer. What is malformed or could mean two things is an error, never a guess.
func (it *Item) Read(text string) (Answer, error) {
	if len(text) > LongestAnswer {
		return nil, errors.New("it is far too long")
	}
	text = strings.TrimSuffix(strings.TrimSpace(text), pickRemark)
	r := it.reader(text)
	if choice, err := r.teachersOption(); choice != 0 || err != nil {
		return choice, err
	}
	answer, err := r.whole(it.Expects())
	if err != nil && date().MatchString(text) {
		return nil, errors.New("it looks like a date, which a spreadsheet may have made of the answer")
	}
	return answer, err
}

// date matches "4-May", "May 4", "2027-04-05" and "4/5/27".
var date = sync.OnceValue(func() *regexp.Regexp {
	const month = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
	return regexp.MustCompile(`(?i)\d\W*` + month + `\b|\b` + month + `\W+\d|^(\d\d+[-/]\d+[-/]\d|\d+[-/]\d+[-/]\d\d)`)
})

// framing is what students write around any answer. A kind adds its own words.
const framing = "answer|ans|final|solution|sol|result|correct|my|the|is|are|was|were|will be|would be|it|so|" +
	"therefore|hence|only|i think"

// whole reads all the tokens as one answer of type t, skipping framing words. Any token left over is an error.
func (r *reader) whole(t *AnswerType) (Answer, error) {
	r.unframe()
	// "root" stands for the root's label, though not among options, where A would be read as a letter.
	if t.Control != OptionList && r.Tree != nil && r.index("root") >= 0 {
		r.respell(func() string {
			if r.takeWord("root") {
				return r.Tree.Label(tree.Root)
			}
			return ""
		})
	}
	answer, err := t.read(r)
	if err == nil && !r.done() {
		return nil, fmt.Errorf("it goes on after the answer, with %.20q", r.rest())
	}
	return answer, err
}

// unframe drops the words and punctuation before and after the answer. It never drops everything.
func (r *reader) unframe() {
	r.unframeStart()
	for more := true; more; {
		more = r.dropLast(r.Kind.Traits().Words) || r.dropLast(framing) || r.dropLast(".|..|,|;|!")
	}
}

func (r *reader) unframeStart() {
	framed := func(phrases string) bool { return r.attempt(func() bool { return r.takeWord(phrases) && !r.done() }) }
	for framed(r.Kind.Traits().Words) || framed(framing) {
		r.separator()
	}
}

// pickRemark ends an answer that was picked from a list, on a platform that cannot mark typed text. A pick earns all
// the marks or none, whereas the same text would earn part marks if a student had worked it out.
const pickRemark = " (picked from a list)"

// AsPick returns an answer's text with the remark that IsPick looks for.
func AsPick(text string) string { return text + pickRemark }

// IsPick reports whether an answer was picked from a platform's list of answers, and so earns no part marks.
func IsPick(text string) bool { return strings.HasSuffix(strings.TrimSpace(text), pickRemark) }

// blankPhrases say that there is no answer. They are spelled by their letters alone, so "N/A" and "n.a." are "na".
var blankPhrases = strings.Fields(`na notapplicable noanswer noresponse blank leftblank skip skipped pass
	notattempted unattempted notanswered unanswered didnotattempt didntattempt
	idk dk dunno dontknow donotknow idontknow idonotknow noidea ihavenoidea noclue
	unsure notsure imnotsure iamnotsure`)

// fillers are the characters that IsBlank ignores. Brackets are not among them: "{}" is the empty set.
const fillers = "?¿!.…:/#_" + dash + minus + quotes

// IsBlank reports whether text gives no answer: it is empty, it is only dashes, dots or question marks, or it is a
// phrase such as "N/A" or "don't know". Where the question is known, use [Item.IsBlank].
func IsBlank(text string) bool {
	said := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(fillers, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, tree.Normalize(text))
	said = strings.TrimPrefix(strings.TrimPrefix(said, "answer"), "ans")
	return said == "" || slices.Contains(blankPhrases, said)
}

// IsBlank reports whether text gives no answer to the item. Unlike the function IsBlank, it takes "NA" for an answer if
// a node has that name, and "D-K" if nodes are named D and K.
func (it *Item) IsBlank(text string) bool {
	if !IsBlank(text) {
		return false
	}
	r := it.reader(text)
	r.unframe()
	namesNode := len(r.tokens) == 1 && r.isLabel(0)
	namesEdge := len(r.tokens) == 3 && r.isLabel(0) && r.isLabel(2)
	return !namesNode && (!namesEdge || r.tokens[1].text != dash)
}
