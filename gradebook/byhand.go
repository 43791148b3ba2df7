package gradebook

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
)

// marksCell is the cell of an uploaded spreadsheet that holds a student's marks for a part that is marked by hand.
type marksCell struct {
	text  string
	row   *placedEntry
	file  string // without its folder
	rival string // what another of the student's rows in that file gives, if it differs
}

// marksSource is the student and the part that a marksCell is for.
type marksSource struct {
	student *student
	label   question.Label
}

// takeMarks adds a spreadsheet's cells of marks to each student's marks, replacing the cells from any file of the same
// name. Only a changed cell becomes the latest, so uploading a file again does not undo another file's marks.
func (h *history) takeMarks(u *Upload) {
	file, cells := filepath.Base(u.File), map[marksSource]marksCell{}
	for _, p := range h.placed(u) {
		for label, text := range p.Marks {
			source := marksSource{p.student, label}
			switch other := cells[source]; {
			case !p.counts():
			case other.text == "":
				cells[source] = marksCell{text: text, row: p, file: file}
			case text != "" && text != other.text:
				other.rival = text
				cells[source] = other
			}
		}
	}
	for source, cell := range cells {
		had := source.student.marks[source.label]
		isThisFiles := func(other marksCell) bool { return other.file == file }
		if i := slices.IndexFunc(had, isThisFiles); i >= 0 && had[i].text == cell.text && had[i].rival == cell.rival {
			had[i] = cell
		} else {
			source.student.marks[source.label] = append(slices.DeleteFunc(had, isThisFiles), cell)
		}
	}
}

// marksFor returns a student's latest non-empty cell for a part, or the zero cell. It skips the cell of a row whose
// student was in doubt, once a new version of the file has replaced that row.
func (s *student) marksFor(label question.Label) marksCell {
	for _, cell := range slices.Backward(s.marks[label]) {
		if corrected := cell.row.superseded && cell.row.studentInDoubt(); cell.text != "" && !corrected {
			return cell
		}
	}
	return marksCell{}
}

// givesMarks reports whether a row has marks for a part that is marked by hand.
func (e *Entry) givesMarks() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(e.Marks)), func(text string) bool { return text != "" })
}

// points reads the cell as marks for a part.
func (m marksCell) points(part *question.Part) (Points, error) {
	points, err := ParsePoints(strings.Replace(m.text, ",", ".", 1))
	switch {
	case !part.ByHand():
		return 0, errors.New("it is not marked by hand on this student's paper")
	case m.rival != "":
		return 0, fmt.Errorf("another of the student's rows has %.20q", m.rival)
	case err != nil, strings.Contains(m.text, "/"): // 1/2 could be a half, or 1 out of 2
		return 0, errors.New("that is not a number of marks, such as 2 or 1.5")
	case points < 0 || points > Points(part.Marks):
		return 0, fmt.Errorf("the question carries %s", part.Marks.Display())
	}
	return points, nil
}

// addMarksCells puts the marks from uploaded spreadsheets into own.Given, for the parts that no ruling decides.
func (r *Result) addMarksCells(own *grader.Marking, class *terms) {
	parts := r.Parts()
	for i, label := range r.Labels() {
		cell := r.student.marksFor(label)
		if cell.text == "" {
			continue
		}
		_, isSet := own.Given[label]
		isRuled := isSet || class.Ruled[r.Unshuffled(label)] != grader.AsSet
		if points, err := cell.points(parts[i]); err == nil && !isRuled {
			own.Given[label] = points.score()
		}
	}
}

// checkByHand adds a doubt for each part that is still to be marked by hand, and for marks that cannot be used.
func (r *Result) checkByHand() {
	for i := range r.Report.Results {
		marked := &r.Report.Results[i]
		cell := r.student.marksFor(marked.Label)
		if cell.text == "" && !marked.Part.ByHand() {
			continue
		}
		if marked.Ruling != grader.AsSet {
			r.noteOverruled(marked, cell)
			continue
		}
		source, why := r.counting.sourceOf(marked.Label), "it is marked by hand"
		if _, err := cell.points(marked.Part); cell.text != "" {
			source, why = cell.row, fmt.Sprintf("its column of marks has %.20q, but %s", cell.text, err)
		}
		d := r.doubtAnswer(source, marked, Unmarked, "question %s has no marks yet: %s", marked.Label, why)
		d.Routine, d.Choices = cell.text == "", []Ruling{d.setting()}
		if picture := r.counting.unread[marked.Label]; picture != nil {
			d.Picture = picture.Scan.Unread[marked.Label].Picture
		}
		if len(marked.Part.Rubric) > 0 {
			d.Choices = append(d.Choices, Ruling{Act: Set, Student: r.Student.ID, Question: marked.Label, Rubric: []int{}})
		}
	}
}

// noteOverruled adds a note if a Set ruling decides a part's marks and a spreadsheet's cell gives other marks.
func (r *Result) noteOverruled(marked *grader.Result, cell marksCell) {
	points, err := cell.points(marked.Part)
	if marked.Ruling != grader.ByHand || err != nil || points.String() == marked.Score.String() {
		return
	}
	for _, ruling := range slices.Backward(r.Rulings) {
		if ruling.Act == Set && ruling.Question == marked.Label {
			r.Doubts.note(cell.row, "it gives %s for question %s, but ruling %d decides those marks until it is undone",
				cell.text, ruling.Question, ruling.Number)
			return
		}
	}
}

// Rubric returns the rubric of the part with a label on a student's paper, after any Reweigh rulings, or nil.
func (c *Class) Rubric(r *Result, label question.Label) []question.RubricItem {
	if part := r.Part(label); part != nil {
		return c.terms[r.Edition].rubric(part, r.Unshuffled(label))
	}
	return nil
}

// rubric returns a part's rubric after any Reweigh rulings. The label is the part's on the edition's first paper.
func (t *terms) rubric(part *question.Part, label question.Label) []question.RubricItem {
	items := slices.Clone(part.Rubric)
	for _, ruling := range t.rulings {
		if ruling.Act == Reweigh && ruling.Question == label && ruling.Item <= len(items) {
			items[ruling.Item-1].Marks = question.Marks(ruling.points())
		}
	}
	return items
}

// setMarks puts a Set ruling into a student's own marking. Ticked items earn their marks, up to what the part carries.
func (c *Class) setMarks(r *Result, set Ruling, own *grader.Marking) {
	points := set.points()
	delete(own.Ticked, set.Question)
	part := r.Part(set.Question)
	if set.Rubric != nil && part != nil {
		for i, item := range c.Rubric(r, set.Question) {
			tick := grader.Tick{RubricItem: item, Earned: slices.Contains(set.Rubric, i+1)}
			own.Ticked[set.Question] = append(own.Ticked[set.Question], tick)
			if tick.Earned {
				points = min(points+Points(item.Marks), Points(part.Marks))
			}
		}
	}
	own.Given[set.Question] = points.score()
	if points < 0 && part != nil { // a penalty of two thirds can only be written as -0.67
		scheme := c.terms[r.Edition].SchemeOf(&r.Questions[set.Question.Number-1])
		if penalty := penaltyOf(part, scheme); rounded(penalty) == points {
			own.Given[set.Question] = penalty
		}
	}
}

// checkItems refuses a part that has no rubric, and any item number, counted from 1, that its rubric lacks.
func checkItems(part *question.Part, label question.Label, items ...int) error {
	if len(part.Rubric) == 0 {
		return fmt.Errorf("question %s has no rubric", label)
	}
	for _, item := range items {
		if item < 1 || item > len(part.Rubric) {
			return fmt.Errorf("there is no item %d: the rubric of question %s has %d", item, label, len(part.Rubric))
		}
	}
	return nil
}

// hasMarksFrom reports whether any cell that marksFor returns for the student is from the row p.
func (s *student) hasMarksFrom(p *placedEntry) bool {
	isFrom := func(label question.Label) bool { return s.marksFor(label).row == p }
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.Marks)), isFrom)
}

// checkReweigh refuses a Reweigh ruling on no item, for negative marks, or that takes the rubric past the part's marks.
func (t *terms) checkReweigh(r *Ruling) error {
	part, err := onePart(t.first, r.Question)
	if err == nil {
		err = checkItems(part, r.Question, r.Item)
	}
	if err != nil {
		return err
	} else if r.Marks == nil || *r.Marks < 0 {
		return errors.New("an item's marks must be 0 or more")
	}
	total := question.Marks(*r.Marks)
	for i, item := range t.rubric(part, r.Question) {
		if i+1 != r.Item {
			total += item.Marks
		}
	}
	if total > part.Marks {
		return fmt.Errorf("the items would come to %s, and question %s carries %s: lower another item first",
			total.Display(), r.Question, part.Marks)
	}
	return nil
}
