package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// Secrets are the questions of some exams, which a self-check sheet must not have, since it gives its keys away.
type Secrets map[secret]bool

// secret is something that a question's key is about: a tree, or the words of a part that the solver does not answer.
type secret struct {
	tree  question.TreeHash
	words string
}

// SecretsOf returns the secrets of the exams.
func SecretsOf(exams []*paper.Exam) Secrets {
	secrets := Secrets{}
	for _, e := range exams {
		for _, p := range e.Papers {
			for _, one := range secretsIn(p.Questions...) {
				secrets[one] = true
			}
		}
	}
	return secrets
}

func secretsIn(questions ...question.Question) (all []secret) {
	for _, q := range questions {
		all = append(all, secret{tree: q.TreeHash()})
		for _, part := range q.Parts {
			if !part.Solved() { // its options may have been shuffled
				options := slices.SortedFunc(slices.Values(part.Options), func(a, b question.Answer) int {
					return strings.Compare(a.String(), b.String())
				})
				all = append(all, secret{words: part.Wording.Text + join(options)})
			} else if part.Tree != q.Tree {
				all = append(all, secret{tree: new(question.Join(part)).TreeHash()})
			}
		}
	}
	return all
}

// Has reports whether a question's key would give a secret away.
func (s Secrets) Has(q *question.Question) bool {
	return len(s) > 0 && slices.ContainsFunc(secretsIn(*q), func(one secret) bool { return s[one] })
}

// leaveOutSecrets removes each question that would give a secret away from a self-check sheet, which is the first and
// only paper, and notes their numbers. It is an error if no question is left.
func (b *builder) leaveOutSecrets() error {
	var kept []question.Question
	var numbers []string
	title := ""
	for n, q := range b.papers[0] {
		title = cmp.Or(q.Title, title)
		if b.Secrets.Has(&q) {
			numbers = append(numbers, strconv.Itoa(n+1))
			continue
		}
		q.Title, title = title, ""
		kept = append(kept, q)
	}
	if numbers == nil {
		return nil
	} else if kept == nil {
		return errors.New("every question is one of the exam's, and a self-check sheet would give students its key: " +
			"set other trees or words for the sheet")
	}
	b.papers[0] = kept
	b.note(fmt.Sprintf("the sheet leaves out %s (%s), since it would give students the exam's keys",
		question.Count(len(numbers), "question", "questions"), strings.Join(numbers, ", ")))
	return nil
}
