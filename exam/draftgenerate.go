package exam

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
)

// versions returns one paper for each distinct collection of questions in the draft, ignoring their order, and for each
// of the draft's papers the index of its version. Unless the exam is shuffled, each set is a version of its own.
func (d *Draft) versions() (versions []paper.Paper, ofPaper []int) {
	known, shuffled := map[string]int{}, d.Seating().Shuffle
	for _, p := range d.Papers {
		prints := make([]question.Fingerprint, len(p.Questions))
		for n := range prints {
			prints[n] = p.Questions[n].Fingerprint
		}
		slices.Sort(prints)
		key := fmt.Sprint(prints)
		if !shuffled { // sets that so far have only the teacher's own questions still get trees of their own
			key += p.Set
		}
		if _, seen := known[key]; !seen {
			known[key], versions = len(versions), append(versions, paper.Paper{Questions: p.Questions})
		}
		ofPaper = append(ofPaper, known[key])
	}
	return versions, ofPaper
}

// draw generates more questions or papers for the draft. It never uses an excluded tree. It reuses a tree of the
// draft, or of an earlier edition, only if there are too few others.
func (d *Draft) draw(ctx context.Context, request generator.Request, o Observer) ([]paper.Paper, error) {
	request.Seed = generator.Seed(fmt.Sprint(cmp.Or(string(d.seed), d.Seed), "\nafter ", digest(d.Exam)))
	request.FitsAnswerSheet = answerSheetFilter(d.Printing)
	request.Reserve = generator.Reserve{Seed: generator.Seed(d.Seed), SelfCheck: d.Printing.SelfCheck}
	request.Exclude = d.Excluded.With(d.base.trees().With(d.Trees()...)...)
	papers, err := Draw(ctx, "", request, o)
	if generator.IsShortage(err) {
		request.Exclude = d.Excluded
		papers, err = Draw(ctx, "", request, Observer{})
		if err == nil {
			o.Tell("there are too few trees, so the exam or an earlier edition of it already has some of the new ones")
		}
	}
	return papers, err
}

// generateSection returns, for each of the draft's papers, a paper with just the section's new questions. Papers that
// have the same questions get the same new ones.
func (d *Draft) generateSection(ctx context.Context, section generator.Section, o Observer) ([]paper.Paper, error) {
	versions, ofPaper := d.versions()
	request := generator.Request{Sections: []generator.Section{section}, Papers: len(versions), Beside: versions}
	made, err := d.draw(ctx, request, o)
	if err != nil {
		return nil, err
	}
	byPaper := make([]paper.Paper, len(ofPaper))
	for i, version := range ofPaper {
		byPaper[i] = made[version]
	}
	return byPaper, nil
}

// generateMatching makes more papers that match the first, question for question.
func (d *Draft) generateMatching(ctx context.Context, count int, o Observer) ([]paper.Paper, error) {
	request := generator.Request{Sections: generator.Like(&d.Papers[0]), Papers: count, Matching: true}
	return d.draw(ctx, request, o)
}
