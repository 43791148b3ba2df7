package question

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
)

// ID names a question by its content. Stored exams hold IDs, so nothing that is hashed in this file may change.
type ID string

// Fingerprint is equal for questions that repeat each other: the same kind, tree, rules and target, whatever the form
// and options. The options do count in a teacher's own question, and so do the claims of a question with no tree.
type Fingerprint uint64

func idOf(content []byte) ID {
	var digits [16]byte
	sum := sha256.Sum256(content)
	hex.Encode(digits[:], sum[:8])
	return ID(digits[:])
}

func fingerprintOf(sum [sha256.Size]byte) Fingerprint {
	return Fingerprint(binary.BigEndian.Uint64(sum[:]))
}

// identify sets the item's ID and Fingerprint from its content. It also sets notation and spelled, for the record.
func (it *Item) identify() {
	traits := it.Kind.Traits()
	top, target := "", traits.Target.Spell(it.Problem)
	if it.Tree != nil {
		top = it.Tree.Top.String()
	}
	content := append(make([]byte, 0, 512), traits.Name...)
	for _, line := range [...]string{top, it.Rules.Order.String(), it.Rules.Cutoff.String(), target} {
		content = append(append(content, '\n'), line...)
	}
	for name, value := range laterRules(it.Rules) {
		content = append(content, "\n"+name+"="+value...)
	}
	content = append(content, '\n')
	treeAt := len(content)
	if it.Tree != nil {
		content = it.Tree.Append(content)
	}
	it.notation = string(content[treeAt:])
	for i, option := range it.Options {
		it.spelled[i] = option.String()
	}
	options := it.spelled[:len(it.Options)]
	if !it.Solved() { // a teacher's own question is known by its words
		content = fmt.Append(content, append([]string{it.Wording.Text}, slices.Sorted(slices.Values(options))...))
	}
	for _, name := range it.ClaimNames() {
		content = append(append(content, '\n'), name...)
	}
	problem := sha256.Sum256(content)

	content = append(append(content[:0], problem[:]...), it.Form.String()...)
	for _, option := range options {
		content = append(append(content, '\n'), option...)
	}
	if it.Wording.Own {
		content = append(content, "\n\n"+it.Wording.Text...)
	}
	it.ID, it.Fingerprint = idOf(content), fingerprintOf(problem)
}

// identityOf returns the ID and Fingerprint of a question that has these parts, and no setting.
func identityOf(parts []Part) (ID, Fingerprint) {
	if len(parts) == 1 {
		return parts[0].ID, parts[0].Fingerprint
	}
	var ids, prints []byte
	for i := range parts {
		ids = append(ids, parts[i].ID...)
		prints = binary.BigEndian.AppendUint64(prints, uint64(parts[i].Fingerprint))
	}
	return idOf(ids), fingerprintOf(sha256.Sum256(prints))
}

// In returns a copy of the question with s as its Setting. A setting's text and figures are part of what is asked, so
// they change the ID and the Fingerprint.
func (q *Question) In(s Setting) Question {
	set := *q
	set.Setting = s
	if !s.asks() && !q.asks() {
		return set
	}
	set.Parts = slices.Clone(q.Parts)
	for i := range set.Parts {
		set.Parts[i].identify()
	}
	if set.ID, set.Fingerprint = identityOf(set.Parts); !s.asks() {
		return set
	}
	content := s.Text
	for _, figure := range s.Figures {
		content += fmt.Sprint("\n", figure.Top, figure)
	}
	set.ID = idOf([]byte(string(set.ID) + content))
	set.Fingerprint = fingerprintOf(sha256.Sum256(fmt.Append(nil, set.Fingerprint, content)))
	if len(q.Parts) == 1 { // its record has one id for the question and the part
		set.Parts[0].ID = set.ID
	}
	return set
}
