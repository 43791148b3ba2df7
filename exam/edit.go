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
)

// Edit is a change to an exam. What it does not name stays as it is, on every paper.
type Edit struct {
	// Replace has the numbers of the questions to replace, as on the exam's first paper.
	Replace []int
	// Spec says how each new question is to differ in sort from the old. It keeps what it can of the rest.
	Spec  generator.Spec
	Trees *generator.OwnTrees // her own, to ask about in turn
	Marks question.Marks      // of each new question; 0 for those of the old

	Exclude []string // the paths of exams and banks whose trees new questions and papers avoid

	Students []question.Student // a class list, whose new students get papers
	Spares   int                // more unnamed papers

	Printing question.Printing // what to print besides
	Seed     generator.Seed    // if empty, one that follows from the exam's
}

// Revision is an exam after an edit.
type Revision struct {
	*question.Exam
	Added int // how many papers, at its end, are new students' or spares
}

// Amend edits the exam in a folder, and keeps what it was as an earlier edition.
func Amend(ctx context.Context, path string, edit Edit, o Observer) (*Saved, error) {
	dir := path
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		dir = filepath.Dir(path)
		if filepath.Base(path) != RecordFile {
			return nil, fmt.Errorf("%s is not a folder that generate wrote, nor its %s", path, RecordFile)
		}
	}
	folder, err := Destination{Dir: dir, Replace: true}.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	e, err := Load(dir)
	if err != nil {
		return nil, err
	}
	// A record of format 1 does not say that its worksheet is a self-check one.
	if latest := e.Latest(); !latest.ForClass() && !latest.Printing.SelfCheck {
		_, _, err := loadRecord(filepath.Join(dir, "worksheet.pdf"))
		latest.Printing.SelfCheck = err == nil
	}
	next, err := e.Revise(ctx, edit, o)
	if err != nil {
		return nil, err
	}
	return folder.amend(ctx, e, next, o)
}

// amend writes the next edition of the exam that is in the folder.
func (f *examFolder) amend(ctx context.Context, e *Exam, next *Revision, o Observer) (*Saved, error) {
	if digest(next.Exam) != e.Latest().digest { // they are about to be archived, whatever was done to them
		for _, name := range f.printed() {
			f.Yield(name)
		}
	}
	var err error
	var files []string
	added := next.Papers[len(next.Papers)-next.Added:]
	if len(added) > 0 && len(added) <= len(volumes(next.Exam)[0].papers) {
		files = append(files, filepath.Join(f.dir, AddedFile))
		err = f.Write(AddedFile, worksheet(ctx, next.Exam, added, true, nil))
	}
	if files != nil && next.Printing.Bubbles && !e.Latest().Printing.Bubbles { // nobody has one yet
		files = append(files, filepath.Join(f.dir, answerSheetsName+".pdf"))
	} else if err == nil && files != nil && next.Printing.Bubbles {
		files = append(files, filepath.Join(f.dir, addedSheetsFile))
		err = f.Write(addedSheetsFile, answerSheets(ctx, next.Exam)(added, nil))
	}
	if err != nil {
		return nil, err
	}
	saved, err := f.save(ctx, next.Exam, o)
	if err != nil {
		return nil, err
	}
	saved.Added, saved.AddedFiles = next.Added, files
	return saved, nil
}

// unsaved returns an exam that has been made and not saved, so that it can be revised.
func unsaved(e *question.Exam) *Exam { return &Exam{Editions: []*Edition{newEdition(e, 1, digest(e))}} }

// Revise returns the exam's next edition. It writes nothing.
func (e *Exam) Revise(ctx context.Context, edit Edit, o Observer) (*Revision, error) {
	latest := e.Latest()
	next := *latest.Exam
	next.Papers = slices.Clone(next.Papers)
	next.Printing.Solutions = next.Printing.Solutions || edit.Printing.Solutions
	next.Printing.Split = next.Printing.Split || edit.Printing.Split
	next.Printing.Bubbles = next.Printing.Bubbles || edit.Printing.Bubbles
	next.Printing.RollDigits = cmp.Or(edit.Printing.RollDigits, next.Printing.RollDigits)
	trees, err := treesOf(ctx, edit.Exclude)
	if err != nil {
		return nil, err
	}
	r := &reviser{Exam: &next, edit: edit, observer: o, ids: paperIDs{}, trees: trees}
	r.seed = cmp.Or(edit.Seed, generator.Seed(fmt.Sprint(next.Seed, "\nafter ", latest.digest)))
	e.addTrees(r.trees)
	for _, edition := range e.Editions {
		for id := range edition.papers {
			r.ids[id] = true
		}
	}
	if err := r.replace(ctx); err != nil {
		return nil, err
	}
	if err := r.enrol(ctx); err != nil {
		return nil, err
	}
	if next.Printing.Split && !next.ForClass() {
		return nil, refuse(GiveClass, "there is only one paper, and %s needs several", WithSplit)
	}
	return &Revision{Exam: &next, Added: len(next.Papers) - len(latest.Papers)}, finish(&next, o)
}

// reviser is an exam that is being changed.
type reviser struct {
	*question.Exam
	edit     Edit
	observer Observer
	seed     generator.Seed
	ids      paperIDs               // of every edition
	trees    *question.Fingerprints // of every edition
}
