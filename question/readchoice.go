package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

var (
	errNoOption     = errors.New("it is neither an option's letter nor its text")
	errLetterOrLeaf = errors.New(`a letter could be an option's or a name; for an option, write as in "option B"`)
)

// AsLetters puts "option " before text that is known to be options' letters, as a key's or a bubble's is, where
// [Item.Read] could otherwise take the letters for names of leaves. Any other text is returned as it is.
func (it *Item) AsLetters(text string) string {
	if !it.Form.HasOptions() {
		return text
	}
	if _, err := it.Read(text); errors.Is(err, errLetterOrLeaf) {
		return "option " + text
	}
	return text
}

// readChoice takes letters, or letters that each have their text, or the options' own text.
func readChoice(r *reader) (Answer, error) {
	choice, err := r.choice()
	if err == nil && r.Form == MCQ && choice.Len() > 1 {
		err = errors.New("it chooses several options, and an MCQ takes one")
	}
	r.tokens = nil
	return choice, err
}

func (r *reader) choice() (Choice, error) {
	byLetter := r.letters()
	if r.letterNamesLeaf() {
		return r.choiceOrLeaves(byLetter)
	} else if byLetter != 0 {
		return byLetter, nil
	}
	choice, err := r.letteredText() // an option's letter is also a node's label, so text alone is tried last
	if errors.Is(err, errNoOption) {
		return r.optionText()
	} else if err != nil && r.quotedOptions() != 0 { // "B-D, B-E" only looks like a letter with the wrong text
		return r.quotedOptions(), nil
	}
	return choice, err
}

func (t token) isPunctuation() bool {
	return t.isAny(",;+.:/"+openers+closers) || t.is("option|options|opt|choice|both|and|true")
}

// letters returns the options that the tokens name by letter, or by "all" in an msq. It returns 0 if a token is neither
// such a letter nor punctuation, or if a letter is repeated. It takes no tokens.
func (r *reader) letters() (choice Choice) {
	if r.Form == MSQ && !r.HasWordedOptions() && r.readerOf(r.tokens).all("all|all four|all of them|all of the above") {
		return 1<<len(r.Options) - 1
	}
	for i, t := range r.tokens {
		bullet := t.text == dash && (i == 0 || r.peek(i-1).text == "option")
		if t.isPunctuation() || bullet {
			continue
		}
		for _, letter := range t.text {
			i := int(letter - 'a')
			if i < 0 || i >= len(r.Options) || choice.Has(i) {
				return 0
			}
			choice |= Option(i)
		}
	}
	return choice
}

// optionText returns the option (for an msq, the options) whose text the tokens give, or errNoOption.
func (r *reader) optionText() (choice Choice, err error) {
	text := *r
	text.labelsOnly = true
	answer, err := text.whole(r.written())
	if errors.Is(err, errNoNumeral) || errors.Is(err, errDash) {
		return 0, err
	} else if err == nil {
		choice = r.offering(answer)
	}
	if leaves, isSet := answer.(*Leaves); isSet && err == nil && r.Form == MSQ {
		choice = cmp.Or(choice, r.offering(leaves.members()...))
	}
	if choice == 0 {
		choice = r.quotedOptions()
	}
	if choice == 0 {
		return 0, errNoOption
	}
	return choice, nil
}

// offering returns the options that equal the answers. It returns 0 unless each answer equals exactly one option.
func (r *reader) offering(answers ...Answer) (choice Choice) {
	for _, answer := range answers {
		equal := r.optionsWhere(func(option Answer) bool { return option.String() == answer.String() })
		if equal.Len() != 1 {
			return 0
		}
		choice |= equal
	}
	return choice
}

// quotedOptions returns the options that the tokens repeat word for word, or 0. Online forms list ticked options so.
func (r *reader) quotedOptions() (choice Choice) {
	const between = ".|..|,|;|and"
	said := r.readerOf(r.tokens)
	for said.takeAll(between); !said.done(); said.takeAll(between) {
		said.unframeStart()
		longest, chosen := 0, 0
		for i, option := range r.Options {
			text := r.reader(option.Display())
			text.unframe()
			length := len(text.tokens)
			if length > longest && slices.EqualFunc(said.tokens[:min(length, len(said.tokens))], text.tokens, token.repeats) {
				longest, chosen = length, i
			}
		}
		if longest == 0 || choice != 0 && r.Form != MSQ {
			return 0
		}
		choice, said.tokens = choice|Option(chosen), said.tokens[longest:]
	}
	return choice
}

// letteredText reads "(A) L4, (C) L5", where each letter has its text, or "A;C (L4, L5)".
func (r *reader) letteredText() (Choice, error) {
	const shortest = 2 // a letter and its text
	for at := shortest; at+3 < len(r.tokens); at++ {
		letter := r.readerOf(r.tokens[at+1:][:1]).letters()
		if r.peek(at).isAny("(,;") && letter.Len() == 1 && r.peek(at+2).text == ")" {
			first, err := r.readerOf(r.tokens[:at]).lettersThenText()
			if err != nil {
				return 0, err
			}
			rest, err := r.readerOf(r.tokens[at:]).letteredText()
			return first | rest, err
		}
	}
	return r.readerOf(r.tokens).lettersThenText()
}

// lettersThenText returns the options that some letters name, if the rest of the tokens is their text.
func (r *reader) lettersThenText() (Choice, error) {
	const longestLetters = 4 * MaxOptions // with brackets and commas
	err := errNoOption
	r.dropLast(",|;|and|, and")
	for end := min(longestLetters, len(r.tokens)-1); end > 0; end-- {
		letters, text := r.readerOf(r.tokens[:end]).letters(), r.readerOf(r.tokens[end:])
		if letters == 0 || r.peek(end-1).isAny(openers) {
			continue
		}
		const joints = ",|;|and|/|option" // as in "(B) and C", even if option B is a leaf named c
		moreLetters := text.letters() != 0 && (r.peek(end-1).is(joints) || r.peek(end).is(joints))
		named, _ := text.optionText()
		if named != letters && (text.take("-|=|->") || text.unwrap()) {
			named, _ = text.optionText()
		}
		if named == letters && !moreLetters {
			return letters, nil
		} else if named != letters && named != 0 {
			err = fmt.Errorf("the letter is %s but the text is that of %s", letters, named)
		}
	}
	return 0, err
}

// letterNamesLeaf reports whether the options name leaves, and the answer has a bare letter that is also a leaf's name.
func (r *reader) letterNamesLeaf() bool {
	first, _ := r.Meaning(0)
	if _, located := first.(Located); !located || strings.HasPrefix(r.peek(0).text, "opt") {
		return false
	}
	for i, t := range r.tokens {
		named := func(id tree.NodeID) bool { return strings.EqualFold(r.Tree.Label(id), t.text) }
		if t.isAny("abcdef"[:len(r.Options)]) && r.peek(i+1).text != ")" && slices.ContainsFunc(r.Tree.Leaves, named) {
			return true
		}
	}
	return false
}

// choiceOrLeaves reads an answer whose letters could name options or leaves; byLetter is the reading as options, or 0.
// A letter in brackets names an option. So do bare capitals, unless they are also the text of other options. Any other
// answer must have only one reading.
func (r *reader) choiceOrLeaves(byLetter Choice) (Choice, error) {
	capitals, spellsLeaves := byLetter != 0, r.index(")") < 0
	for _, t := range r.tokens {
		isLeaf := slices.ContainsFunc(r.Tree.Leaves, func(id tree.NodeID) bool { return r.Tree.Label(id) == t.typed })
		if !t.isPunctuation() {
			capitals, spellsLeaves = capitals && t.typed == strings.ToUpper(t.typed), spellsLeaves && isLeaf
		}
	}
	if withText, err := r.letteredText(); err == nil && !r.peek(1).is(",|;|and") {
		if r.peek(1).text == ")" || r.peek(2).text == ")" {
			return withText, nil
		}
		byLetter = cmp.Or(byLetter, withText)
	}
	byText, err := r.optionText()
	if capitals && (err != nil || !spellsLeaves) {
		return byLetter, nil
	} else if byLetter != 0 && byText != byLetter {
		return 0, errLetterOrLeaf
	}
	return byText, err
}

// teachersOption returns the Worded option whose text the answer repeats, or 0. Read tries this before the usual
// grammar, which would take "B only" for the letter B.
func (r *reader) teachersOption() (choice Choice, err error) {
	if !r.HasWordedOptions() {
		return 0, nil
	}
	typed := r.rest()
	var exact Choice // options can differ in letter case alone
	for i, option := range r.Options {
		if slices.EqualFunc(r.tokens, r.reader(option.String()).tokens, token.repeats) {
			choice |= Option(i)
		}
		if typed == option.String() {
			exact = Option(i)
		}
	}
	choice, letters := cmp.Or(exact, choice), r.letters()
	couldBeLetters := letters != 0 && (r.Form == MSQ || letters.Len() == 1)
	switch {
	case couldBeLetters && exact == 0 && typed == strings.ToUpper(typed): // "B" is a letter, even if an option says "b"
		return 0, nil
	case couldBeLetters && choice != 0 && letters != choice:
		return 0, errLetterOrLeaf
	case choice.Len() > 1:
		return 0, errors.New("several options have those words: give the letter")
	}
	return choice, nil
}
