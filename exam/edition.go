package exam

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gametree/question"
	"gametree/question/paper"
)

// Edition is an exam as it was once printed.
type Edition struct {
	*paper.Exam
	Number    int
	digest    string
	rostered  bool
	papers    paper.Index
	sets      map[string]*paper.Paper // the first paper of each set, by its letter
	spares    map[*paper.Paper]bool
	questions func() map[question.ID]*question.Question
}

func newEdition(record *paper.Exam, number int, digest string) *Edition {
	e := &Edition{
		Exam: record, Number: number, digest: digest,
		papers: record.Index(), sets: map[string]*paper.Paper{}, spares: map[*paper.Paper]bool{},
	}
	e.questions = sync.OnceValue(e.indexQuestions)
	for i := range record.Papers {
		paper := &record.Papers[i]
		if paper.Set != "" && e.sets[paper.Set] == nil {
			e.sets[paper.Set] = paper
		}
		// Only an unnamed paper after a student's is a spare. Earlier ones were printed before there was a roster.
		if paper.Student != nil {
			e.rostered = true
		} else if e.rostered {
			e.spares[paper] = true
		}
	}
	return e
}

// As returns the edition under the digest and number that a mark book has stored for it.
func (e *Edition) As(digest string, number int) *Edition {
	if e.digest == digest && e.Number == number {
		return e
	}
	other := *e
	other.digest, other.Number = digest, number
	return &other
}

// Digest returns a hash of what the edition prints, which identifies the edition.
func (e *Edition) Digest() string { return e.digest }

// HasRoster reports whether papers were printed for named students.
func (e *Edition) HasRoster() bool { return e.rostered }

// HasPaper reports whether one of the edition's papers has the id, ignoring how it was typed, such as its letter case.
func (e *Edition) HasPaper(id paper.ID) bool { return e.papers.Has(id) }

// First returns the paper by which the edition's questions are numbered.
func (e *Edition) First() Copy { return Copy{&e.Papers[0], e} }

// Sets returns how many sets there are.
func (e *Edition) Sets() int { return len(e.sets) }

// Set returns the first paper of the set that has the given letter, such as "B", or nil.
func (e *Edition) Set(letter string) *paper.Paper { return e.sets[letter] }

// Question returns the question with an id, on whichever paper, or nil.
func (e *Edition) Question(id question.ID) *question.Question { return e.questions()[id] }

func (e *Edition) indexQuestions() map[question.ID]*question.Question {
	byID := map[question.ID]*question.Question{}
	for _, paper := range e.Papers {
		for i := range paper.Questions {
			q := &paper.Questions[i]
			// If a hand edit gave two different questions one id, that id finds neither.
			if other, seen := byID[q.ID]; seen && (other == nil || other.Fingerprint != q.Fingerprint) {
				byID[q.ID] = nil
			} else {
				byID[q.ID] = q
			}
		}
	}
	return byID
}

// IsSpare reports whether a paper was printed for nobody, beside those of a roster.
func (e *Edition) IsSpare(paper *paper.Paper) bool { return e.spares[paper] }

// Shuffled reports whether any paper has the first paper's questions in a shuffled order.
func (e *Edition) Shuffled() bool {
	return slices.ContainsFunc(e.Papers, func(paper paper.Paper) bool { return paper.Order != nil })
}

// Latest returns the newest edition.
func (e *Exam) Latest() *Edition { return e.Editions[len(e.Editions)-1] }

// Edition returns the edition with a number, or the latest for 0.
func (e *Exam) Edition(number int) (*Edition, error) {
	if number == 0 {
		return e.Latest(), nil
	}
	for _, edition := range e.Editions {
		if edition.Number == number {
			return edition, nil
		}
	}
	return nil, fmt.Errorf("there is no edition %d: the latest is %d", number, e.Latest().Number)
}

// WithDigest returns the latest edition with a digest, or nil.
func (e *Exam) WithDigest(digest string) *Edition {
	for _, edition := range slices.Backward(e.Editions) {
		if edition.digest == digest {
			return edition
		}
	}
	return nil
}

// From returns the editions in the order in which to search them: the given one, then the others, latest first.
func (e *Exam) From(first *Edition) []*Edition {
	order := []*Edition{first}
	for _, edition := range slices.Backward(e.Editions) {
		if edition != first {
			order = append(order, edition)
		}
	}
	return order
}

// Copy is a paper together with the edition that it belongs to.
type Copy struct {
	*paper.Paper
	Edition *Edition
}

// SetLetter returns a set's letter from what people write for it, such as "set b".
func SetLetter(typed paper.ID) string {
	letter := strings.ToUpper(strings.Trim(string(typed), " ()"))
	if rest, ok := strings.CutPrefix(letter, "SET"); ok && rest != "" {
		return strings.TrimLeft(rest, " -:_")
	}
	return letter
}

// Find returns the paper with the typed id, from any edition. If a set's letter was typed, it returns that set's paper
// in the given edition.
func (e *Exam) Find(typed paper.ID, in *Edition) (Copy, error) {
	if paper := in.sets[SetLetter(typed)]; paper != nil {
		return Copy{paper, in}, nil
	}
	for _, edition := range e.From(in) {
		if edition.papers.Has(typed) {
			in = edition
			break
		}
	}
	paper, err := in.papers.Find(typed)
	if err != nil && len(in.sets) > 0 && len(SetLetter(typed)) <= len(setName(len(in.sets)-1)) {
		err = fmt.Errorf("there is no set %q: the sets are A to %s", typed, setName(len(in.sets)-1))
	}
	return Copy{paper, in}, err
}

// setName returns the letter of the i-th set, from 0: A to Z, then AA.
func setName(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return setName(i/26-1) + setName(i%26)
}
