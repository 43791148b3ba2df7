package generator

import (
	"fmt"
	"slices"
	"strconv"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// manyPapers is the fewest papers at which a common answer gets a warning, or gets its recipe dropped.
const manyPapers = 4

// answerCounts counts, for one place in the papers, how many papers each answer is right on.
type answerCounts struct {
	given       map[string]int // the number of papers, by each text from answersOf
	count, most int            // the number of papers so far, and the largest number in given
}

func (t *answerCounts) add(q *question.Question) {
	if t.given == nil {
		t.given = map[string]int{}
	}
	t.count++
	for _, answer := range answersOf(q, true) {
		t.given[answer]++
		t.most = max(t.most, t.given[answer])
	}
}

// commonest returns on how many papers so far the commonest of a question's answers is right.
func (t *answerCounts) commonest(q *question.Question) (papers int) {
	for _, answer := range answersOf(q, true) {
		papers = max(papers, t.given[answer])
	}
	return papers
}

// copyable reports whether one answer is right on more than half of the papers, rounded up.
func (t *answerCounts) copyable() bool { return t.most > (t.count+1)/2 }

// answerSample measures how much the answers of a sample of questions vary.
type answerSample struct {
	taken          []string // the answers of the questions that count towards variety
	variety, count int      // how many questions share no answer, up to enoughVariety; and how many there are
}

// with returns the sample with one more question.
func (s answerSample) with(q *question.Question) answerSample {
	s.count++
	answers := answersOf(q, false)
	shared := slices.ContainsFunc(answers, func(answer string) bool { return slices.Contains(s.taken, answer) })
	if s.variety < enoughVariety && !shared {
		s.variety, s.taken = s.variety+1, append(s.taken, answers...)
	}
	return s
}

// answersOf returns the texts that a student could copy from a neighbour: each part's right answers and, if letters is
// set, the letters of the right options.
func answersOf(q *question.Question, letters bool) []string {
	var answers []string
	for i := range q.Parts {
		part := &q.Parts[i]
		for _, values := range extremeAnswers(part) {
			answers = append(answers, strconv.Itoa(i)+":"+values.String())
		}
		for _, key := range part.Key {
			if letters || !part.Form.HasOptions() {
				answers = append(answers, strconv.Itoa(i)+":"+key.String())
			}
			if choice, ok := key.(question.Choice); ok && part.Form == question.MCQ {
				answers = append(answers, strconv.Itoa(i)+"="+part.Options[choice.Indexes()[0]].String())
			}
		}
	}
	return answers
}

// extremeAnswers returns the right answers that make each unknown very low or very high, if the part asks for values.
// Such an answer can serve on other trees too.
func extremeAnswers(part *question.Part) (right []question.Assignment) {
	if part.Kind.Traits().Material != question.Unknowns {
		return nil
	}
	letters := solver.Unknowns(part.Tree)
	for highs := range 1 << len(letters) {
		values := question.Assignment{}
		for i, letter := range letters {
			values[letter] = tree.Int((2*(highs>>i&1) - 1) * (maxValue + 1))
		}
		if question.Accepted(part.Key, values) {
			right = append(right, values)
		}
	}
	return right
}

// noteCopyable warns if answers, which counts the question just dealt, is copyable on manyPapers or more. why ends the
// warning with its cause or remedy.
func (b *builder) noteCopyable(answers *answerCounts, why string) {
	if n := len(b.papers[0]); answers.copyable() && answers.count >= manyPapers {
		b.note(fmt.Sprintf("question %d (%s) has the same answer on more than half of the papers: %s",
			n, b.papers[0][n-1].KindName(), why))
	}
}
