package gradebook

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/pdf"
)

// report words the statistics for the class report.
func (c *Class) report() pdf.ClassReport {
	s, r := c.Statistics(), pdf.ClassReport{Heading: c.Edition.Heading, Summary: []string{c.Tally() + "."}}
	if s.Marked == 0 {
		return r
	}
	r.Summary = append(r.Summary, fmt.Sprintf(
		"Over the %s that could be marked: mean %s, median %s, lowest %s and highest %s, out of %s.",
		question.Count(s.Marked, "paper", "papers"), s.Mean, s.Median, s.Lowest, s.Highest, s.Max))
	if s.Marked > c.Count(Graded) {
		r.Summary = append(r.Summary, "That includes the provisional scores of students who are under review.")
	}
	for _, bin := range s.Bins {
		r.Bins = append(r.Bins, pdf.Bin(bin))
	}
	r.Sections = []pdf.Section{s.questionSection(c.Edition.Number)}
	if len(s.Groups) > 0 {
		r.Sections = append(r.Sections, s.groupSection())
	}
	r.Sections = append(r.Sections, s.mistakeSection())
	return r
}

func percent(share Figure) string {
	if math.IsNaN(float64(share)) {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

func (s *Statistics) questionSection(edition int) pdf.Section {
	table := layout.Table{Heads: []string{
		"Q.", "Kind", "Type", "Marks", "Right", "Partly", "Wrong", "Blank", "Share right", "Discrimination",
	}}
	for _, q := range s.Questions {
		marks := [...]string{grader.AsSet: q.Item.Marks.String(), grader.Awarded: "MTA", grader.Dropped: "dropped"}[q.Ruling]
		kind := q.Item.Kind.Traits().Title
		if q.Item.Solved() {
			kind += ", " + q.Item.Difficulty.String()
		}
		table.Rows = append(table.Rows, []string{
			q.Label.String(), kind, q.Item.Form.Display(), marks,
			strconv.Itoa(q.Right), strconv.Itoa(q.Partly), strconv.Itoa(q.Wrong), strconv.Itoa(q.Blank),
			percent(q.Facility), q.Discrimination.String(),
		})
	}
	note := "Discrimination is the correlation between getting a question right and the score on the others. " +
		"Above 0.3 it separates strong from weak students well; near or below 0, look at the question. " +
		"A dash means that everyone did the same. Blank includes what could not be read. MTA is marks to all."
	if s.ByEdition {
		note += fmt.Sprintf(" These are the questions of edition %d, which most students sat. "+
			"Those of other editions count here only where they are of the same kind and type.", edition)
	}
	if s.Shuffled {
		note += " Questions are numbered as on the first paper."
	}
	return pdf.Section{Title: "Questions", Tables: []layout.Table{table}, Note: note}
}

// groupSection gives each set or edition a column, in as many tables as that takes.
func (s *Statistics) groupSection() pdf.Section {
	const abreast = 6
	section := pdf.Section{
		Title: "Questions by set",
		Note: "Each question has the share who got it right, and then its discrimination. " +
			"Small groups differ a good deal by chance alone.",
	}
	if s.ByEdition {
		section.Title = "Questions by edition"
	}
	for groups := range slices.Chunk(s.Groups, abreast) {
		table := layout.Table{Heads: []string{""}, Rows: [][]string{{"Students"}, {"Mean"}}}
		for _, q := range s.Questions {
			table.Rows = append(table.Rows, []string{"Q" + q.Label.String()})
		}
		for _, g := range groups {
			cells := []string{strconv.Itoa(g.Students), g.Mean.String()}
			for _, q := range g.Questions {
				cells = append(cells, percent(q.Facility)+" · "+q.Discrimination.String())
			}
			table.Heads = append(table.Heads, g.Name)
			for i, cell := range cells {
				table.Rows[i] = append(table.Rows[i], cell)
			}
		}
		section.Tables = append(section.Tables, table)
	}
	return section
}

func (s *Statistics) mistakeSection() pdf.Section {
	if len(s.Causes) == 0 {
		return pdf.Section{Title: "Mistakes", Note: "No student's answers show a known mistake."}
	}
	table := layout.Table{Heads: []string{"Mistake", "Students", "Answers", "Example", "What to go over"}}
	for _, c := range s.Causes {
		table.Rows = append(table.Rows, []string{
			c.Mistake.Title(), strconv.Itoa(c.Students), strconv.Itoa(c.Answers),
			c.Student.Student.ID + ", Q" + c.Example.Label.String(), c.Mistake.Advice(),
		})
	}
	return pdf.Section{
		Title:  "Mistakes",
		Tables: []layout.Table{table},
		Note: "A mistake counts only where the student's whole paper shows it, " +
			"and not where it merely could give the answer.",
	}
}
