package exam

import (
	"context"
	"fmt"
	"slices"

	"gametree/generator"
	"gametree/internal/spreadsheet"
	"gametree/question"
)

// enrol adds a paper for each new student and each new spare, after all the others.
func (r *reviser) enrol(ctx context.Context) error {
	students := r.newcomers()
	count := len(students) + min(r.edit.Spares, question.MaxQuestions)
	switch {
	case count == 0:
		return nil
	case r.Printing.SelfCheck:
		return &Conflict{WithSelfCheck, WithRoster, whySelfCheck}
	case len(students) == 0 && !r.Rostered():
		return refuse(GiveClass, "spares go with a roster, and the exam has none")
	}
	if err := question.CheckSize(len(r.Papers)+count, len(r.Papers[0].Questions)); err != nil {
		return err
	}
	papers, err := r.morePapers(ctx, count)
	if err != nil {
		return err
	}
	for i, paper := range papers {
		paper.Student = nil
		if i < len(students) {
			paper.Student = &students[i]
		}
		r.ids.give(&paper, len(r.Papers))
		r.Papers = append(r.Papers, paper)
	}
	return nil
}

// newcomers returns the students of the edit's class list who have no paper. The notes say where else it differs.
func (r *reviser) newcomers() []question.Student {
	if r.edit.Students == nil {
		return nil
	}
	roll, present := newRoll(unsaved(r.Exam)), map[*seat]bool{}
	for _, student := range r.edit.Students {
		present[roll.byID[spreadsheet.Fold(student.ID)]] = true
	}
	var fresh []question.Student
	for _, student := range r.edit.Students {
		known := roll.byID[spreadsheet.Fold(student.ID)]
		if known == nil {
			if known = roll.sameStudent(student, present); known == nil {
				fresh = append(fresh, student)
				continue
			}
			present[known] = true
			r.observer.note(fmt.Sprintf("%s was taken for student %s, who has a paper", student.ID, known.student.ID))
		}
		r.correct(known, student)
	}
	missing := slices.DeleteFunc(slices.Clone(roll.seats), func(s *seat) bool { return present[s] })
	if len(missing) > 0 {
		r.observer.note(fmt.Sprintf("%s not in the file (first: %s), and no paper is taken away",
			question.Count(len(missing), "student of the exam is", "students of the exam are"), missing[0].student.ID))
	}
	if len(fresh) == 0 {
		r.observer.note("every student in the file already has a paper")
	}
	return fresh
}

// correct takes a student's name and address from a class list, and an id for one who had only an address.
// Marks go with the id, so it changes nothing where the row may be another person's.
func (r *reviser) correct(known *seat, given question.Student) {
	now, written := known.student, nameOf(given.Name)
	sameAddress := func(s question.Student) bool {
		return s.Email != "" && spreadsheet.Fold(s.Email) == spreadsheet.Fold(now.Email)
	}
	elsewhere := func(other question.Student) bool {
		return other != given && (sameAddress(other) || len(known.name) > 0 && slices.Equal(nameOf(other.Name), known.name))
	}
	sameAccount := sameAddress(given) || given.Login != "" && spreadsheet.Fold(given.Login) == spreadsheet.Fold(now.Login)
	renamed := len(written) > 0 && len(known.name) > 0 && !slices.Equal(written, known.name)
	misspelt := (given.Email == "" || now.Email == "") && known.name.near(written)
	if renamed && (known.name.clashes(written) || !sameAccount && !misspelt ||
		slices.ContainsFunc(r.edit.Students, elsewhere)) {
		r.observer.note(fmt.Sprintf("student %s is %q in the file, and stays %q", given.ID, given.Name, now.Name))
		return
	}
	take := func(what string, field *string, value string) {
		if value != "" && spreadsheet.Fold(value) != spreadsheet.Fold(*field) {
			r.observer.note(fmt.Sprintf("the %s of student %s is now %q", what, known.student.ID, value))
			*field = value
		}
	}
	lostZeros := withoutZeros(now.ID) != "" && withoutZeros(now.ID) == withoutZeros(given.ID)
	if awaitsID(now) && sameAccount && !lostZeros {
		take("id", &now.ID, given.ID)
	}
	if !slices.Equal(written, known.name) {
		take("name", &now.Name, given.Name)
	}
	take("address", &now.Email, given.Email)
	known.papers[0].Student = &now
}

// sameStudent returns the student whom a class list gives under another id: one that has lost
// its zeros, or with the same address or user name.
// It is never one who is in the list under their own.
func (r *roll) sameStudent(student question.Student, present map[*seat]bool) *seat {
	written := nameOf(student.Name)
	accounts := slices.Concat(r.exact[spreadsheet.Fold(student.Email)], r.exact[spreadsheet.Fold(student.Login)])
	for _, known := range slices.Concat(r.zeroless[withoutZeros(student.ID)], accounts) {
		sameName := len(written) == 0 || len(known.name) == 0 || slices.Equal(written, known.name)
		if !present[known] && (sameName || awaitsID(known.student) && !known.name.clashes(written)) {
			return known
		}
	}
	return nil
}

// morePapers returns papers of the sort that the exam's students have.
func (r *reviser) morePapers(ctx context.Context, count int) ([]question.Paper, error) {
	var papers []question.Paper
	if sets, dealt := r.sharedPapers(); len(sets) > 0 {
		for i := range count {
			papers = append(papers, sets[(dealt+i)%len(sets)])
		}
		return papers, nil
	}
	first := &r.Papers[0]
	if unsaved(r.Exam).Latest().shuffled() {
		for i := range count {
			papers = append(papers, shuffled(first, r.seed, len(r.Papers)+i))
		}
		return papers, nil
	}
	request := generator.Request{
		Sections: generator.Like(first), Papers: count, Seed: r.seed + "\nmore papers", Matching: true, Exclude: r.trees,
	}
	papers, err := Draw(ctx, "", request, r.observer)
	if err != nil && ctx.Err() == nil {
		r.observer.note("there are too few trees for the new papers to differ from all the others")
		request.Exclude = nil
		return Draw(ctx, "", request, r.observer)
	}
	return papers, err
}

// sharedPapers returns the papers that are dealt out in turn, if any are, and how many times they have been.
func (r *reviser) sharedPapers() (sets []question.Paper, dealt int) {
	for _, paper := range r.Papers {
		if paper.Student != nil {
			dealt++
		}
		newSet := paper.Set != "" && !slices.ContainsFunc(sets, func(p question.Paper) bool { return p.Set == paper.Set })
		if newSet || dealt == 0 {
			sets = append(sets, paper)
		}
	}
	return sets, dealt
}
