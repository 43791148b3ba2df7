package exam

import (
	"context"

	"gametree/question"
	"gametree/question/paper"
)

// exclusions are the trees of some banks, and of some exams in all their editions.
type exclusions struct {
	trees question.TreeSet
	files []string      // the paths that were read
	exams []*paper.Exam // the exams whose keys are secret: all that were read, except self-check worksheets
}

func readExclusions(ctx context.Context, paths []string) (*exclusions, error) {
	x := &exclusions{}
	for _, path := range paths {
		if err := x.read(ctx, path); err != nil {
			return nil, err
		}
		for _, earlier := range earlierRecords(x.files[len(x.files)-1]) {
			if err := x.read(ctx, earlier); err != nil {
				return nil, err
			}
		}
	}
	return x, nil
}

func (x *exclusions) read(ctx context.Context, path string) error {
	source, err := Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	var trees []question.TreeHash
	for stored, err := range source.Questions(ctx) {
		if err != nil {
			return err
		}
		trees = append(trees, stored.TreeHash())
	}
	x.trees, x.files = x.trees.With(trees...), append(x.files, source.Path)
	if isSecret(source.Exam) {
		x.exams = append(x.exams, source.Exam)
	}
	return nil
}

// addModel excludes the trees of the exam that Plan.Like names, and the trees that the exam itself excludes.
func (x *exclusions) addModel(model *Exam) {
	x.trees = x.trees.With(model.trees()...).With(model.Latest().Excluded...)
	for _, edition := range model.Editions {
		if isSecret(edition.Exam) {
			x.exams = append(x.exams, edition.Exam)
		}
	}
}

// isSecret reports whether e is an exam whose keys students must not have: it is not nil, and not for self-check.
func isSecret(e *paper.Exam) bool { return e != nil && !e.Printing.SelfCheck }

// trees returns the trees of all the exam's editions.
func (e *Exam) trees() (trees question.TreeSet) {
	for _, edition := range e.Editions {
		trees = trees.With(edition.Trees()...)
	}
	return trees
}
