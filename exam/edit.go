package exam

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// Edit is several changes to a draft, to be made at once. Everything else stays as it is, on every paper.
type Edit struct {
	// Replace has the numbers of the questions to replace, as on the exam's first paper.
	Replace []int
	// Spec holds the settings in which each new question is to differ from the question that it replaces.
	Spec  generator.Spec
	Trees *generator.OwnTrees // the teacher's own, one for each new question
	Marks question.Marks      // of each new question; 0 keeps the old question's

	Exclude []string // the paths of more exams and banks whose trees the exam is to avoid from now on

	Students []paper.Student // a class list, whose new students get papers
	Spares   int             // more unnamed papers

	Printing paper.Printing // what to print in addition
	Seed     generator.Seed // if empty, the exam's
}

// Revise makes an edit to the draft.
func (d *Draft) Revise(ctx context.Context, edit Edit, o Observer) (*Draft, error) {
	if edit.Trees != nil && len(edit.Trees.Sources) != len(edit.Replace) {
		return nil, fmt.Errorf("%s given, to replace %s", question.Count(len(edit.Trees.Sources), "tree is", "trees are"),
			question.Count(len(edit.Replace), "question", "questions"))
	}
	excluded, err := readExclusions(ctx, edit.Exclude)
	if err != nil {
		return nil, err
	}
	next, o := d.clone(), withoutRepeats(o)
	next.seed, next.Excluded = edit.Seed, d.Excluded.With(excluded.trees...)
	next.Printing.Solutions = d.Printing.Solutions || edit.Printing.Solutions
	next.Printing.Split = d.Printing.Split || edit.Printing.Split
	next.Printing.Bubbles = d.Printing.Bubbles || edit.Printing.Bubbles
	next.Printing.RollDigits = cmp.Or(edit.Printing.RollDigits, d.Printing.RollDigits)
	for i, number := range edit.Replace {
		if err := d.checkNumber(number); err != nil {
			return nil, err
		} else if slices.Contains(edit.Replace[:i], number) {
			return nil, fmt.Errorf("question %d is named twice", number)
		}
		if err := next.replace(ctx, &edit, i, o); err != nil {
			return nil, fmt.Errorf("question %d: %w", number, err)
		}
	}
	if next.Printing.SelfCheck {
		secrets := generator.SecretsOf(excluded.exams)
		n := slices.IndexFunc(next.Papers[0].Questions, func(q question.Question) bool { return secrets.Has(&q) })
		if n >= 0 {
			return nil, fmt.Errorf("question %d would give students a key of the exam that you exclude: replace it", n+1)
		}
	}
	if err := next.enrol(ctx, edit.Students, edit.Spares, o); err != nil {
		return nil, err
	}
	if next.Printing.Split && !next.ForClass() {
		return nil, refuseOnePaper("a file for each student")
	}
	return next.finished()
}

// withoutRepeats returns an observer that passes each note on once, however many questions give it.
func withoutRepeats(o Observer) Observer {
	told := map[string]bool{}
	return Observer{Progress: o.Progress, Note: func(notes ...string) {
		for _, note := range notes {
			if !told[note] {
				o.Tell(note)
			}
			told[note] = true
		}
	}}
}

// replace replaces question edit.Replace[i] on every paper, in d itself.
func (d *Draft) replace(ctx context.Context, edit *Edit, i int, o Observer) error {
	number := edit.Replace[i]
	old := d.Papers[0].Questions[number-1]
	var own *generator.OwnTrees
	if edit.Trees != nil {
		own = &generator.OwnTrees{Name: edit.Trees.Name, Sources: edit.Trees.Sources[i : i+1]}
	}
	section, notes, err := generator.Replacing(&old, edit.Spec, own)
	if err != nil {
		return err
	}
	section.Marks = cmp.Or(edit.Marks, section.Marks)
	made, err := d.generateSection(ctx, section, o)
	if err != nil {
		return err
	}
	now := &d.put(number, made).Papers[0].Questions[number-1]
	if len(now.Parts) != len(old.Parts) && d.Seating().Shuffle { // other questions would have to move
		return fmt.Errorf("the exam is shuffled, so it must keep its %s", question.Count(len(old.Parts), "part", "parts"))
	}
	for _, note := range notes {
		o.Tell(fmt.Sprintf("question %d: %s", number, note))
	}
	bothDrawn := now.Tree != nil && old.Tree != nil
	if bothDrawn && (now.Rules != old.Rules || now.Tree.Top != old.Tree.Top) {
		o.Tell(fmt.Sprintf("question %d has other rules now: %s", number, now.Rules.Brief(now.Tree.Top)))
	}
	return nil
}

// Amend edits the exam in a folder, and keeps the exam as it was as an earlier edition.
func Amend(ctx context.Context, path string, edit Edit, o Observer) (*Saved, error) {
	dir := path
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		dir = filepath.Dir(path)
		if filepath.Base(path) != RecordFile {
			return nil, fmt.Errorf("%s is not a folder that generate wrote, nor its %s", path, RecordFile)
		}
	}
	return amend(ctx, dir, o, func(e *Exam) (*Draft, error) { return e.Draft(dir, dir).Revise(ctx, edit, o) })
}
