package paper

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"

	"gametree/question"
)

// ID is the short code printed on each page of a paper.
//
// Its alphabet has no look-alikes and no vowels. It starts with a letter, so a
// spreadsheet leaves it alone. Its last character is a weighted sum of the
// others modulo the prime 23, which catches any one wrong character and any swap
// of two.
type ID string

const (
	idAlphabet = "CDFHJKMNPRTVWXY23456789"
	idLetters  = 15
	idLength   = 6
)

// NewID derives an id from a hash of a paper's questions and attempt. If the id is taken, pass another attempt.
func NewID(questions []question.Question, attempt int) ID {
	content := fmt.Append(nil, attempt)
	for i := range questions {
		content = append(content, questions[i].ID...)
	}
	sum := sha256.Sum256(content)
	id := []byte{idAlphabet[sum[0]%idLetters]}
	for _, b := range sum[1 : idLength-1] {
		id = append(id, idAlphabet[int(b)%len(idAlphabet)])
	}
	return ID(append(id, checkCharacter(string(id))))
}

func checkCharacter(body string) byte {
	sum := 0
	for i := range len(body) {
		sum += (i + 1) * max(0, strings.IndexByte(idAlphabet, body[i]))
	}
	return idAlphabet[sum%len(idAlphabet)]
}

// normal returns the id in upper case, without the spaces and hyphens that people add when they copy one.
func (id ID) normal() ID {
	return ID(strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, string(id)))
}

// Index finds an exam's papers by their ids as people type them.
type Index map[ID]*Paper

// Index returns the index of the exam's papers.
func (e *Exam) Index() Index {
	index := make(Index, len(e.Papers))
	for i := range e.Papers {
		index[e.Papers[i].ID.normal()] = &e.Papers[i]
	}
	return index
}

// Has reports whether a paper has the id.
func (index Index) Has(typed ID) bool { return index[typed.normal()] != nil }

// Find returns the paper with the id. If there is none, the error says whether the id is mistyped or another exam's.
func (index Index) Find(typed ID) (*Paper, error) {
	id := string(typed.normal())
	if paper, ok := index[ID(id)]; ok {
		return paper, nil
	}
	if len(id) != idLength || strings.Trim(id, idAlphabet) != "" || checkCharacter(id[:idLength-1]) != id[idLength-1] {
		return nil, fmt.Errorf("the paper id %.40q is mistyped: copy it again from the top of the sheet", typed)
	}
	return nil, fmt.Errorf("paper %s is not part of this exam", id)
}

// Code returns six hex digits that tell the exam from others of the same title in Moodle or Canvas. It is a hash of the
// exam's ID, so an edit keeps it. For an older exam that has no ID, it is a hash of the papers' ids.
func (e *Exam) Code() string {
	identity := []byte(e.ID)
	if e.ID == "" {
		for i := range e.Papers {
			identity = append(identity, e.Papers[i].ID...)
		}
	}
	sum := sha256.Sum256(identity)
	return hex.EncodeToString(sum[:3])
}
