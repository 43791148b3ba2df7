package exam

import (
	"context"
	"fmt"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// Reword changes a question's words and marks on every paper, and leaves its trees, options and keys. words carries the
// new text and marks, as a section with a hand-marked part for each part of the question. If usual[j] is set, part j
// gets its kind's standard prompt in place of the prompt in words.
func (d *Draft) Reword(ctx context.Context, number int, words generator.Section, usual []bool) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	}
	made, err := Draw(ctx, "", generator.Request{Sections: []generator.Section{words}, Papers: 1}, Observer{})
	if err != nil {
		return nil, err
	}
	model := &made[0].Questions[0]
	return d.clone().alter(number, func(_ int, q *question.Question) {
		for j := range q.Parts {
			part, from := &q.Parts[j], &model.Parts[j]
			if !usual[j] {
				part.Reword(from.Wording.Text)
			} else if reversed := part.Wording.Reversed; part.Wording.Own {
				part.Set(part.Kind, part.Form, part.Difficulty, &part.Problem, part.Options)
				part.Wording.Reversed = reversed
			}
			part.Marks, part.Lines, part.Solution, part.Rubric = from.Marks, from.Lines, from.Solution, from.Rubric
		}
		joined := question.JoinOn(q.Problem, q.Parts)
		joined.Own, joined.Spec, joined.Setting = q.Own, q.Spec, q.Setting
		*q = joined.In(model.Setting)
	}).finished()
}

// Rewrite replaces question number, on every paper, with a question made from section. Nothing of the old one is kept.
func (d *Draft) Rewrite(ctx context.Context, number int, section generator.Section, o Observer) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	}
	made, err := d.generateSection(ctx, section, o)
	if err != nil {
		return nil, err
	}
	return d.clone().put(number, made).finished()
}

// Exchange is Rewrite, but keeps the teacher's words around the question, and the marks: each part's if both questions
// have equally many parts, and otherwise the total.
func (d *Draft) Exchange(ctx context.Context, number int, section generator.Section, o Observer) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	} else if section.Count != 1 {
		return nil, fmt.Errorf("one question cannot be exchanged for %d", section.Count)
	}
	old := &d.Papers[0].Questions[number-1]
	section.Marks, section.Setting = old.Marks(), old.Setting
	next, err := d.Rewrite(ctx, number, section, o)
	if err != nil {
		return nil, err
	}
	return next.alter(number, func(_ int, q *question.Question) {
		for j := 0; len(q.Parts) == len(old.Parts) && j < len(q.Parts); j++ {
			q.Parts[j].Marks = old.Parts[j].Marks
		}
	}).finished()
}

// put replaces question number on each paper i, in d itself, with the only question of made[i]. On a shuffled paper it
// shuffles that question's options.
func (d *Draft) put(number int, made []paper.Paper) *Draft {
	return d.alter(number, func(i int, q *question.Question) {
		p, fresh := &d.Papers[i], made[i].Questions
		if p.Order != nil {
			purpose := fmt.Sprint("options ", fresh[0].ID, p.Set, p.Order)
			fresh, _ = generator.Shuffled(&made[i], generator.Seed(d.Seed).Rand(purpose))
		}
		*q = fresh[0]
	})
}

// RewriteOnItsTrees is Rewrite for a question that is to keep its generated tree on each paper. on is given a paper's
// old question, and returns the section from which to make the new question on that tree.
func (d *Draft) RewriteOnItsTrees(
	ctx context.Context, number int, on func(*question.Question) (generator.Section, error), o Observer,
) (*Draft, error) {
	if err := d.checkNumber(number); err != nil {
		return nil, err
	}
	o = withoutRepeats(o)
	made, known := make([]paper.Paper, len(d.Papers)), map[question.Fingerprint]paper.Paper{}
	for i := range d.Papers {
		old := &d.Papers[i].Questions[placeOf(&d.Papers[i], number)]
		if _, seen := known[old.Fingerprint]; !seen {
			section, err := on(old)
			if err != nil {
				return nil, err
			}
			request := generator.Request{
				Sections: []generator.Section{section}, Papers: 1, Seed: generator.Seed(d.Seed + string(old.ID)),
				FitsAnswerSheet: answerSheetFilter(d.Printing),
			}
			papers, err := Draw(ctx, "", request, Observer{Note: o.Note})
			if err != nil {
				return nil, err
			}
			papers[0].Questions[0].Own, papers[0].Questions[0].Spec = false, old.Spec
			known[old.Fingerprint] = papers[0]
		}
		made[i] = known[old.Fingerprint]
	}
	return d.clone().put(number, made).finished()
}
