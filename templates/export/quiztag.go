package export

import (
	"regexp"
	"strings"
	"sync"

	"gametree/question"
)

// Tag names a question, or one part of a question, at the end of its text on a learning platform: "[tree ID]", or
// "[tree ID b]". A platform sorts, shuffles and draws questions, so their numbers there are not the paper's, and a
// download that repeats each question's text is matched to the paper by the tags.
type Tag struct {
	ID   question.ID
	Part int // from 1; 0 for the whole question
	// Blanks marks a Canvas question with blanks to fill in. Its tag has round
	// brackets, since Canvas's editor would take square brackets for one more blank.
	Blanks bool
}

func (t Tag) String() string {
	text := strings.TrimSpace("tree " + string(t.ID) + " " + question.Label{Part: t.Part}.Letter())
	if t.Blanks {
		return "(" + text + ")"
	}
	return "[" + text + "]"
}

// tagOf returns the tag of a question's i-th part. For a question of one part, that is the whole question's tag.
func (e *exported) tagOf(i int) Tag {
	return Tag{ID: e.ID, Part: question.LabelOf(e.number, i, len(e.Parts)).Part}
}

var tagPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^.*([\[(])tree\s+([^\s\])]+)(?:\s+([a-z]))?[\])]`)
})

// FindTag returns the last tag in a question's text, with the id in lower case, or false if the text has no tag.
func FindTag(text string) (Tag, bool) {
	m := tagPattern().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, wordJoiner, "")))
	if m == nil {
		return Tag{}, false
	}
	t := Tag{ID: question.ID(m[2]), Blanks: m[1] == "("}
	if m[3] != "" {
		t.Part = int(m[3][0]-'a') + 1
	}
	return t, true
}
