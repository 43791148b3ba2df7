package question

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Assignment gives each of a tree's unknowns a value.
type Assignment solver.Assignment

func (a Assignment) spell(number func(tree.Value) string) string {
	return list(slices.Sorted(maps.Keys(a)), func(letter rune) string { return string(letter) + "=" + number(a[letter]) })
}

func (a Assignment) String() string { return a.spell(tree.Value.String) }

// Display implements Answer.
func (a Assignment) Display() string { return a.spell(tree.Value.Display) }

// Accepts implements Answer.
func (a Assignment) Accepts(given Answer) bool {
	other, ok := plain(given).(Assignment)
	return ok && maps.Equal(a, other)
}

// SortKey implements Answer.
func (a Assignment) SortKey() float64 { return float64(len(a.String())) }

// Distance implements Answer. It counts the unknowns whose values differ.
func (a Assignment) Distance(other Answer) (distance float64) {
	o := AssignmentOf(other)
	for letter, value := range a {
		distance += unlike(value, o[letter])
	}
	return distance
}

// AssignmentOf returns the values of an answer that is an Assignment, or nil for any other answer.
func AssignmentOf(answer Answer) solver.Assignment {
	values, _ := plain(answer).(Assignment)
	return solver.Assignment(values)
}

// AssignmentType is the type of Assignment.
var AssignmentType = &AnswerType{
	Control:     TextLine,
	instruction: func(p Problem) string { return "Write " + eachUnknown(p, "…") + " with a number for each letter." },
	example:     func(p Problem) string { return eachUnknown(p, "0") },
	read:        readAssignment,
}

// eachUnknown spells an assignment that gives every unknown the same text, as in "a=0, b=0".
func eachUnknown(p Problem, text string) string {
	return list(solver.Unknowns(p.Tree), func(letter rune) string { return string(letter) + "=" + text })
}

// readAssignment takes a number after each unknown's letter, as in "a=8, b=2" or "a=b=3". One unknown needs no letter.
func readAssignment(r *reader) (Answer, error) {
	r.unwrap()
	unknowns, values := solver.Unknowns(r.Tree), Assignment{}
	for len(values) == 0 || !r.done() {
		letters := r.unknowns(unknowns)
		if len(letters) == 0 && len(unknowns) > 1 {
			return nil, errors.New("it does not give each value after the letter of an unknown")
		} else if len(letters) == 0 {
			letters = unknowns
		}
		typed, err := r.quantity()
		value, inexact := typed.decimal()
		if err != nil || inexact != nil || !value.Finite() {
			return nil, dashOr(err, fmt.Errorf("the value of %c is not one whole or decimal number", letters[0]))
		}
		for _, letter := range letters {
			if earlier, given := values[letter]; given && earlier != value {
				return nil, fmt.Errorf("%c has two values", letter)
			}
			values[letter] = value
		}
		r.takeAll(",|;|and|.")
	}
	for _, letter := range unknowns {
		if _, given := values[letter]; !given {
			return nil, fmt.Errorf("it gives no value for %c", letter)
		}
	}
	return values, nil
}

// unknowns takes the letters before a value, such as "a=b=", and returns them. all lists the tree's unknowns.
func (r *reader) unknowns(all []rune) (letters []rune) {
	for {
		typed := r.peek(0).typed
		i := slices.IndexFunc(all, func(letter rune) bool { return string(letter) == typed })
		if i < 0 {
			i = slices.IndexFunc(all, func(letter rune) bool { return strings.EqualFold(string(letter), typed) })
		}
		if i < 0 || r.peek(1).text == "," { // "a, b = 1, 2" does not give both the value 1
			return letters
		}
		r.next()
		r.separator()
		letters = append(letters, all[i])
	}
}
