package generator

import (
	"math/rand/v2"
	"regexp"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Shuffled returns a paper's questions in another order, each with its options in another order. from[i] is the old
// index of the i-th question. Only questions with equally many parts change places, so that every paper has the same
// labels, and only under the same title, which stays where it is.
func Shuffled(paper *paper.Paper, rng *rand.Rand) (questions []question.Question, from []int) {
	titles := make([]int, len(paper.Questions)) // the index of the question that has each question's title
	for n := 1; n < len(titles); n++ {
		if titles[n] = titles[n-1]; paper.Questions[n].Title != "" {
			titles[n] = n
		}
	}
	drawn := rng.Perm(len(paper.Questions))
	for n, place := range paper.Questions {
		next := slices.IndexFunc(drawn, func(i int) bool {
			return len(paper.Questions[i].Parts) == len(place.Parts) && titles[i] == titles[n]
		})
		model := &paper.Questions[drawn[next]]
		from, drawn = append(from, drawn[next]), slices.Delete(drawn, next, next+1)
		parts := slices.Clone(model.Parts)
		for i := range parts {
			parts[i].Rearrange(optionOrder(model, &parts[i], rng))
		}
		q, setting := question.JoinOn(model.Problem, parts), model.Setting
		q.Own, setting.Title = model.Own, place.Title
		questions = append(questions, q.In(setting))
	}
	return questions, from
}

var (
	// closingOption matches an option that is about all those before it.
	closingOption = regexp.MustCompile(
		`(?i)^\W*(none|all|neither|both)( of)?( the)?( above| these| them| others?)?( options)?\W*$`,
	)
	// aboutOptions matches words that may be about other options, or about their letters.
	aboutOptions = regexp.MustCompile(`(?i)\b(options?|choices?|answers?|above|below|these|previous|next|other|` +
		`both|neither|either)\b|\([a-f]\)|\b[a-f1-6] (and|or|&) [a-f1-6]\b|\bonly [a-f]\b|\b[a-f] only\b`)
	// namesOption matches words outside the options that may be about one of them by its letter or place.
	namesOption = regexp.MustCompile(
		`(?i)\b(option|choice)s? \(?[a-f1-6]\b|\([a-f]\)|\b(first|second|third|last) (option|choice)`,
	)
	loneLetter = regexp.MustCompile(`\b[A-F]\b`)
)

// optionOrder draws an order for Part.Rearrange, or returns nil if the options must stay. A teacher's options move only
// where that cannot change what they say: a last option such as "none of these" stays last, and if any words may refer
// to an option, none moves.
func optionOrder(q *question.Question, part *question.Part, rng *rand.Rand) []int {
	if !part.HasWordedOptions() {
		return rng.Perm(len(part.Options))
	}
	free := len(part.Options)
	for free > 0 && closingOption.MatchString(part.Options[free-1].String()) {
		free--
	}
	refers := func(option question.Answer) bool {
		return aboutOptions.MatchString(option.String()) || closingOption.MatchString(option.String())
	}
	named := loneLetter.MatchString(part.Solution) || slices.ContainsFunc(q.Parts, func(other question.Part) bool {
		return namesOption.MatchString(q.Text + "\n" + other.Wording.Text + "\n" + other.Solution)
	})
	if named || slices.ContainsFunc(part.Options[:free], refers) {
		return nil
	}
	order := rng.Perm(free)
	for i := free; i < len(part.Options); i++ {
		order = append(order, i)
	}
	return order
}
