package practice

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"gametree/question"
	"gametree/question/kinds"
)

// Link is a question, encoded as text that can go in a URL.
type Link string

// LinkTo returns a question's link. The link holds the question's whole record, so it outlasts any change to the
// generator.
func LinkTo(q *question.Question) Link {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid
	_, _ = packer.Write(q.AppendJSON(nil))                          // a write to a bytes.Buffer cannot fail
	_ = packer.Close()
	return Link(base64.RawURLEncoding.EncodeToString(packed.Bytes()))
}

var errBrokenLink = errors.New("that link is cut short or has been changed: ask for it again")

// Question reads and solves the link's question.
func (l Link) Question() (question.Question, error) {
	const longestRecord = 1 << 20
	packed, err := base64.RawURLEncoding.DecodeString(string(l))
	if err != nil {
		return question.Question{}, errBrokenLink
	}
	record, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), longestRecord))
	if err != nil {
		return question.Question{}, errBrokenLink
	}
	q, err := question.ParseRecord(record, kinds.Parse)
	if err == nil {
		err = q.Fault()
	}
	if err != nil {
		return q, fmt.Errorf("the question in that link cannot be asked: %w", err)
	}
	return q, nil
}

// SlotFor returns a slot named by a purpose and the hash of some content, such as a link or a choice of questions.
func SlotFor(purpose string, content []byte) Slot {
	sum := sha256.Sum256(content)
	return Slot(purpose + "/" + hex.EncodeToString(sum[:8]))
}
