package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const allOptions = "all|all four|all of them|all of the above"

var errNoOption = errors.New("it is neither an option's letter nor its text")

// readChoice takes letters, or letters that each have their text, or the options' own text.
func readChoice(r *reader) (Answer, error) {
	read := r.choice
	if r.letterNamesLeaf() {
		read = r.choiceOrLeaves
	}
	choice, err := read()
	if err == nil && r.Form == MCQ && choice.Len() > 1 {
		err = errors.New("it chooses several options, and an MCQ takes one")
	}
	r.tokens = nil
	return choice, err
}

func (r *reader) choice() (Choice, error) {
	if choice, ok := r.letters(r.tokens); ok {
		return choice, nil
	}
	choice, err := r.letteredText() // an option's letter is also a node's label, so text alone is tried last
	if errors.Is(err, errNoOption) {
		return r.optionText(r.tokens, r.dashed)
	}
	if err != nil { // an option such as "B-D, B-E" only looks like a letter with the wrong text
		if quoted, unread := r.reader(r.tokens).quotedOptions(); unread == nil {
			return quoted, nil
		}
	}
	return choice, err
}

func isPunctuation(t token) bool {
	return slices.Contains([]string{"option", "options", "opt", "choice", "both", "and", "true"}, t.text) ||
		t.isAny(",;+.:/"+openers+closers)
}

// letters reads tokens that are only options' letters, each at most once.
func (r *reader) letters(tokens []token) (Choice, bool) {
	var choice Choice
	if whole := r.reader(tokens); r.Form == MSQ && !r.HasWordedOptions() && whole.all(allOptions) {
		return 1<<len(r.Options) - 1, true
	}
	for i, t := range tokens {
		bullet := t.text == dash && (i == 0 || tokens[i-1].text == "option")
		if isPunctuation(t) || bullet {
			continue
		}
		for _, letter := range t.text {
			i := int(letter - 'a')
			if i < 0 || i >= len(r.Options) || choice.Has(i) {
				return 0, false
			}
			choice |= Option(i)
		}
	}
	return choice, choice != 0
}

// optionText reads tokens that are the text of an option or, for an msq, of several.
func (r *reader) optionText(tokens []token, dashed bool) (Choice, error) {
	text := reader{Item: r.Item, tokens: tokens, dashed: dashed, labelsOnly: true}
	answer, err := text.whole(r.written())
	if errors.Is(err, errNoNumeral) || errors.Is(err, errDash) {
		return 0, err
	}
	if err == nil {
		if choice := r.offering(answer); choice != 0 {
			return choice, nil
		}
		if set, ok := answer.(collection); ok && r.Form == MSQ {
			if choice := r.offering(set.members()...); choice != 0 {
				return choice, nil
			}
		}
	}
	return r.reader(tokens).quotedOptions()
}

// offering returns the options that equal the answers. It returns none if some answer is not exactly one option.
func (r *reader) offering(answers ...Answer) (choice Choice) {
	for _, answer := range answers {
		var equal Choice
		for i := range r.Options {
			if option, ok := r.Meaning(i); ok && option.String() == answer.String() {
				equal |= Option(i)
			}
		}
		if equal.Len() != 1 {
			return 0
		}
		choice |= equal
	}
	return choice
}

// quotedOptions takes options word for word, as form tools join those that were ticked.
func (r *reader) quotedOptions() (choice Choice, err error) {
	for r.takeAll(".|..|,|;|and"); !r.done(); r.takeAll(".|..|,|;|and") {
		longest, chosen := 0, 0
		for i, option := range r.Options {
			if length := r.quotes(option.Display()); length > longest {
				longest, chosen = length, i
			}
		}
		if longest == 0 || choice != 0 && r.Form != MSQ {
			return 0, errNoOption
		}
		choice, r.tokens = choice|Option(chosen), r.tokens[longest:]
	}
	if choice == 0 {
		return 0, errNoOption
	}
	return choice, nil
}

// quotes returns how many of the next tokens repeat the text, or 0 if the tokens say something else.
func (r *reader) quotes(text string) int {
	quoted := r.reader(tokenize(text))
	quoted.unframe()
	said := *r
	said.unframeStart()
	for i, t := range quoted.tokens {
		typed := said.peek(i).text
		if typed != t.text && (typed != dash || t.text != minus) {
			return 0
		}
	}
	return len(r.tokens) - len(said.tokens) + len(quoted.tokens)
}

// letteredText reads "(A) L4, (C) L5", where each letter has its text, or "A;C (L4, L5)".
func (r *reader) letteredText() (Choice, error) {
	var choice Choice
	for tokens := r.tokens; len(tokens) > 0; {
		start := 0
		var lettered Choice
		// The letters end at the first token that is not a letter, or at a bracket that opens after them.
		for start < len(tokens) && (lettered == 0 || !strings.Contains(openers, tokens[start].text)) {
			more, ok := r.letters(tokens[:start+1])
			isText := !ok && !isPunctuation(tokens[start])
			closed := lettered != 0 && tokens[start-1].text == ")"
			if isText || closed && more != lettered {
				break
			}
			lettered, start = more, start+1
		}
		end := start + 1
		for end < len(tokens) && !r.startsLetter(tokens[end:]) {
			end++
		}
		if lettered == 0 || start == len(tokens) {
			return 0, errNoOption
		}
		if err := r.checkText(lettered, tokens[start:end]); err != nil {
			return 0, err
		}
		choice, tokens = choice|lettered, tokens[end:]
	}
	if choice == 0 {
		return 0, errNoOption
	}
	return choice, nil
}

// startsLetter reports whether the tokens start with "(C)" or ", C)".
func (r *reader) startsLetter(tokens []token) bool {
	if len(tokens) < 4 || tokens[2].text != ")" || len(tokens[1].text) != 1 {
		return false
	}
	_, isLetter := r.letters(tokens[1:2])
	return isLetter && tokens[0].isAny("(,;")
}

// checkText returns an error unless the tokens are the text of the options that were named by letter.
func (r *reader) checkText(lettered Choice, tokens []token) error {
	text := r.reader(tokens)
	for len(text.tokens) > 1 && text.trailing(",|;|and") > 0 {
		text.tokens = text.tokens[:len(text.tokens)-1]
	}
	readings := [][]token{text.tokens}
	if text.take("-|=|->") || text.unwrap() {
		readings = append(readings, text.tokens)
	}
	err := errNoOption
	for _, reading := range readings {
		named, unread := r.optionText(reading, false)
		if unread == nil && named == lettered {
			return nil
		} else if unread == nil {
			err = fmt.Errorf("the letter is %s but the text is that of %s", lettered, named)
		}
	}
	return err
}
