package desk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/config"
	"gametree/internal/ui/rpc"
	"gametree/question"
)

// write adds r.Written as a new question if r.Was is nil. Otherwise it changes question r.Number, and keeps as much of
// the generated trees and options as the teacher's changes allow.
func write(c call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	if r.Was == nil {
		section, err := r.Written.Section()
		if err != nil {
			return nil, err
		}
		return draft.Add(c, section, c.observer())
	}
	number := r.Number
	if number < 1 || number > len(draft.Papers[0].Questions) {
		return nil, rpc.ErrMalformed
	}
	old := &draft.Papers[0].Questions[number-1]
	if r.Written.AsksTheSame(r.Was) && len(r.Written.Parts) == len(old.Parts) {
		return reword(c, draft, number, r.Written)
	}
	ownOptions := r.dropGeneratedOptions(c, old)
	if keepsTrees := r.Written.Tree != "" && r.Written.Tree == r.Was.Tree; keepsTrees && !old.Own && !ownOptions {
		return draft.RewriteOnItsTrees(c, number, r.onTreeOf, c.observer())
	}
	section, err := r.Written.Section()
	if err != nil {
		return nil, err
	}
	if section.Trees != nil && !old.Own && !exam.OnePaper(draft.Exam) {
		c.note("every paper now has this tree in question " + strconv.Itoa(number))
	}
	return draft.Rewrite(c, number, section, c.observer())
}

// reword gives question number the words and marks of w, and keeps its trees, options and keys.
func reword(c call, draft *exam.Draft, number int, w config.Written) (*exam.Draft, error) {
	words := config.Written{Title: w.Title, Scheme: w.Scheme, Text: w.Text, Figures: w.Figures}
	var usual []bool
	for i, part := range w.Parts {
		old := &draft.Papers[0].Questions[number-1].Parts[i]
		usual = append(usual, old.Solved() && (strings.TrimSpace(part.Prompt) == "" || part.Prompt == part.Usual))
		if usual[i] {
			part.Prompt = old.Wording.Text
		}
		words.Parts = append(words.Parts, config.WrittenPart{
			Prompt: part.Prompt, Marks: cmp.Or(part.Marks, config.Numeral(old.Marks.String())), Lines: part.Lines,
			Solution: part.Solution, Rubric: part.Rubric,
		})
	}
	section, err := words.Section()
	if err != nil {
		return nil, err
	}
	return draft.Reword(c, number, section, usual)
}

// dropGeneratedOptions removes from r.Written the options that gametree chose and the teacher has not changed, since
// they suit only the old question. It reports whether any part that the solver answers has the teacher's own options.
func (r *questionRequest) dropGeneratedOptions(c call, old *question.Question) (ownOptions bool) {
	dropped := false
	for i := range r.Written.Parts {
		part := &r.Written.Parts[i]
		if part.Kind == "" || len(part.Options) == 0 {
			continue
		}
		j := slices.IndexFunc(r.Was.Parts, func(was config.WrittenPart) bool {
			return slices.Equal(was.Options, part.Options)
		})
		if j >= 0 && j < len(old.Parts) && !old.Parts[j].HasWordedOptions() {
			part.Options, part.Key, dropped = nil, "", true
		} else {
			ownOptions = true
		}
	}
	if dropped {
		c.note("the options that gametree chose have been chosen again, to suit the change")
	}
	return ownOptions
}

// onTreeOf returns r.Written as a section on the tree of q, which is one paper's old question. Where the teacher has
// not changed a part's target (the node or leaf that it asks about), the part keeps q's target.
func (r *questionRequest) onTreeOf(q *question.Question) (generator.Section, error) {
	w, own := r.Written, config.WrittenOf(q)
	w.Tree, w.Parts = own.Tree, slices.Clone(w.Parts)
	for i := range w.Parts {
		part := &w.Parts[i]
		j := slices.IndexFunc(r.Was.Parts, func(was config.WrittenPart) bool {
			return was.Kind == part.Kind && was.Target == part.Target
		})
		if j >= 0 && j < len(own.Parts) {
			part.Target = own.Parts[j].Target
		}
	}
	return w.Section()
}
