package grader

import (
	"errors"
	"fmt"
	"strings"

	"gametree/question"
)

var (
	letterNoise  = pattern(`\b(?:options?|and)\b|[ ,;&+(){}\[\].]`)
	letterLeads  = pattern(`^(?:option )?\(?([a-d](?:[;,] ?[a-d]\b)*)(?:[).:]| - | ) ?(.+)$`)
	leafNumeral  = pattern(`(?:^|[ ,;({\[])[-+]?\d`)
	errNoOption  = errors.New("it is neither an option's letter nor its text")
	errNoNumeral = errors.New("options go by their letters, never by number")
)

// readChoice reads letters, or the options' own text, or a letter with its text.
func readChoice(it *question.Item, text string) (question.Answer, error) {
	choice, ok := readLetters(text)
	var err error
	if !ok {
		choice, err = readOptionText(it, text)
	}
	if m := letterLeads().FindStringSubmatch(text); err != nil && m != nil {
		choice, _ = readLetters(m[1])
		// The letter may be repeated in brackets around its text, as the key shows it.
		for _, rest := range [...]string{m[2], unwrap(m[2])} {
			if named, textErr := readOptionText(it, rest); textErr == nil && named == choice {
				err = nil
			} else if textErr == nil {
				return nil, fmt.Errorf("the letter is %s but the text is that of %s", choice, named)
			}
		}
	}
	switch {
	case err != nil:
		return nil, err
	case it.Form == question.MCQ && len(choice.Indexes()) > 1:
		return nil, errors.New("it chooses several options, and an MCQ takes one")
	}
	return choice, nil
}

func readLetters(text string) (question.Choice, bool) {
	var choice question.Choice
	for _, letter := range letterNoise().ReplaceAllString(text, "") {
		i := int(letter - 'a')
		if i < 0 || i >= question.OptionCount || choice.Has(i) {
			return 0, false
		}
		choice |= question.Option(i)
	}
	return choice, choice != 0
}

func readOptionText(it *question.Item, text string) (question.Choice, error) {
	var choice question.Choice
	expected := it.Kind.Traits().Answer
	if expected == question.ClaimType {
		// Form tools join the sentences that were ticked.
		for i, option := range it.Options {
			if before, after, found := strings.Cut(text, tidy(option.String())); found && !startsWithDigit(strings.TrimPrefix(after, ".")) {
				choice, text = choice|question.Option(i), before+after
			}
		}
		if choice == 0 || letterNoise().ReplaceAllString(text, "") != "" {
			return 0, errNoOption
		}
		return choice, nil
	}
	if expected == question.LeavesType && leafNumeral().MatchString(leafWord().ReplaceAllString(text, "l$1")) {
		return 0, errNoNumeral
	}
	answer, err := readAs(expected, it.Problem, text)
	if err != nil {
		return 0, errNoOption
	}
	leaves, several := answer.(question.Leaves)
	several = several && it.Form == question.MSQ
	for i, option := range it.Options {
		if offered, _ := option.(question.Leaves); several && offered.Without(leaves.LeafSet).Len() == 0 {
			choice, leaves.LeafSet = choice|question.Option(i), leaves.Without(offered.LeafSet)
		} else if !several && option.String() == answer.String() {
			choice |= question.Option(i)
		}
	}
	if choice == 0 || several && leaves.Len() > 0 {
		return 0, errNoOption
	}
	return choice, nil
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }
