package pdf

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// ClassReport is the teacher's summary: a histogram of scores, figures for each question, and the mistakes.
type ClassReport struct {
	Heading                     question.Heading
	Graded, UnderReview, Absent int
	Scores                      []float64 // ascending
	Mean, Median                float64
	Max                         question.Marks
	Shuffled                    bool // the papers number their questions differently
	Edition                     int  // that of Questions, if students sat editions with other questions
	Questions                   []QuestionFigures
	Groups                      []GroupFigures // by set or edition, if there are several
	Causes                      []CauseFigures // commonest first
}

// QuestionFigures sum up the answers to one question or part.
type QuestionFigures struct {
	Label  question.Label
	Item   *question.Item // as on the first paper
	Ruling grader.Ruling
	Counts [grader.Correct + 1]int // by status
	// Facility is the share of students who got it right: the lower, the harder.
	Facility float64
	// Discrimination is the correlation between getting it right and the score on
	// the other questions. It is NaN if either is the same for everyone.
	Discrimination float64
}

// GroupFigures sum up the students who sat one set.
type GroupFigures struct {
	Name      string
	Students  int
	Mean      float64
	Questions []QuestionFigures
}

// CauseFigures say how many students made a mistake, and in how many answers.
type CauseFigures struct {
	Mistake           solver.Mistake
	Students, Answers int
	// Student and Label point to an example.
	Student question.Student
	Label   question.Label
}

// Write renders the report.
func (r ClassReport) Write(w io.Writer) error {
	width, height := pageSize(r.Heading.Page)
	d := newDocument(width, height, "Class report: "+r.Heading.Title)
	counts := fmt.Sprintf("%d graded, %d under review, %d absent.", r.Graded, r.UnderReview, r.Absent)
	blocks := slices.Concat(d.title(r.Heading.Title, joined("Class report", r.Heading.Course)), d.full(counts, bodyFont))
	if len(r.Scores) > 0 {
		summary := fmt.Sprintf("Over the %s that could be marked: mean %s, median %s, lowest %s and highest %s, out of %s.",
			question.Count(len(r.Scores), "paper", "papers"), decimal(r.Mean), decimal(r.Median),
			decimal(r.Scores[0]), decimal(r.Scores[len(r.Scores)-1]), r.Max)
		blocks = slices.Concat(blocks, d.full(summary, bodyFont),
			d.section("Scores", one(d.histogram(r.Bins()))),
			d.section("Questions", d.questionTable(r)))
		if len(r.Groups) > 0 {
			title := "Questions by set"
			if r.Edition != 0 {
				title = "Questions by edition"
			}
			blocks = append(blocks, d.section(title, d.groupTables(r))...)
		}
		blocks = append(blocks, d.section("Mistakes", d.causeTable(r.Causes))...)
	}
	d.print(d.paginate(blocks), running{tag: "Class report", foot: joined(r.Heading.Course, r.Heading.Title)})
	return d.write(w)
}

func decimal(x float64) string {
	if math.IsNaN(x) {
		return "–"
	}
	return tree.Minus(strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64))
}

func (d *document) section(title string, body []block) []block {
	return slices.Concat(one(gap(12)), together(d.full(title, headingFont), one(gap(4)), body[:1]), body[1:])
}

// Bin counts the scores from Low up to High. The last bin has its upper end too.
type Bin struct {
	Low, High float64
	Count     int
}

// Bins counts the scores in about 20 bins at most.
func (r ClassReport) Bins() []Bin {
	if len(r.Scores) == 0 {
		return nil
	}
	most, _ := r.Max.Rat().Float64()
	least, most := min(0, r.Scores[0]), max(most, r.Scores[len(r.Scores)-1])
	width := 1.0
	for step := 0; (most-least)/width > 22; step++ {
		width *= [...]float64{2, 2.5, 2}[step%3]
	}
	low := math.Floor(least/width) * width
	bins := make([]Bin, max(1, int(math.Ceil((most-low)/width))))
	for i := range bins {
		bins[i].Low, bins[i].High = low+width*float64(i), low+width*float64(i+1)
	}
	for _, score := range r.Scores {
		bins[min(int((score-low)/width+1e-9), len(bins)-1)].Count++
	}
	return bins
}

func (d *document) histogram(bins []Bin) block {
	const plot = 110.0
	low, bin := bins[0].Low, bins[0].High-bins[0].Low
	counts := make([]int, len(bins))
	for i := range bins {
		counts[i] = bins[i].Count
	}
	return block{height: plot + 40, draw: func(y float64) {
		c, base, each := canvas{document: d}, y+12+plot, (d.bodyWidth()-20)/float64(len(counts))
		for i, count := range counts {
			x, tall := margin+10+each*float64(i), plot*float64(count)/float64(slices.Max(counts))
			if count > 0 {
				d.box(layout.Box{X: x, Y: base - tall, Width: each, Height: tall}, thinPen, layout.Shade)
				c.Label(layout.Point{X: x + each/2, Y: base - tall - 3}, strconv.Itoa(count), noteFont)
			}
		}
		for i := range len(counts) + 1 {
			c.Label(layout.Point{X: margin + 10 + each*float64(i), Y: base + 11}, decimal(low+bin*float64(i)), noteFont)
		}
		d.rule(margin+10, base, d.bodyWidth()-20, thinPen)
		const caption = "Students by score. A score on a boundary counts in the bar to its right."
		c.Label(layout.Point{X: d.width / 2, Y: base + 24}, caption, marginFont)
	}}
}

func percent(share float64) string {
	if math.IsNaN(share) {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

func (d *document) questionTable(r ClassReport) []block {
	columns := []column{
		{"Q.", 28}, {"Kind", d.bodyWidth() - 384}, {"Type", 42}, {"Marks", 44}, {"Right", 34}, {"Partly", 36},
		{"Wrong", 38}, {"Blank", 34}, {"Share right", 56}, {"Discrimination", 72},
	}
	rows := one(d.row(margin, columns))
	for _, q := range r.Questions {
		marks := [...]string{grader.AsSet: q.Item.Marks.String(), grader.Awarded: "MTA", grader.Dropped: "dropped"}[q.Ruling]
		kind := q.Item.Kind.Traits().Name + ", " + q.Item.Difficulty.String()
		rows = append(rows, d.row(margin, columns, q.Label.String(), kind, q.Item.Form.Display(), marks,
			strconv.Itoa(q.Counts[grader.Correct]), strconv.Itoa(q.Counts[grader.PartlyRight]),
			strconv.Itoa(q.Counts[grader.Wrong]), strconv.Itoa(q.Counts[grader.Blank]+q.Counts[grader.Unreadable]),
			percent(q.Facility), decimal(q.Discrimination)))
	}
	note := "Discrimination is the correlation between getting a question right and the score on the others. " +
		"Above 0.3 it separates strong from weak students well; near or below 0, look at the question. " +
		"A dash means that everyone did the same. Blank includes what could not be read. MTA is marks to all."
	if r.Edition != 0 {
		note += fmt.Sprintf(" These are the questions of edition %d, which most students sat. "+
			"Those of other editions count here only where they are of the same kind and type.", r.Edition)
	}
	if r.Shuffled {
		note += " Questions are numbered as on the first paper."
	}
	return slices.Concat(rows, one(gap(4)), d.full(note, noteFont))
}

// groupTables gives each set a column, in as many tables as that takes.
func (d *document) groupTables(r ClassReport) []block {
	const abreast, first = 6, 60.0
	var rows []block
	for groups := range slices.Chunk(r.Groups, abreast) {
		columns, students, means := []column{{"", first}}, []string{"Students"}, []string{"Mean"}
		for _, g := range groups {
			columns = append(columns, column{g.Name, (d.bodyWidth() - first) / abreast})
			students, means = append(students, strconv.Itoa(g.Students)), append(means, decimal(g.Mean))
		}
		rows = append(rows, together([]block{
			d.row(margin, columns), d.row(margin, columns, students...), d.row(margin, columns, means...),
		})...)
		for i, q := range r.Questions {
			cells := []string{"Q" + q.Label.String()}
			for _, g := range groups {
				cells = append(cells, percent(g.Questions[i].Facility)+" · "+decimal(g.Questions[i].Discrimination))
			}
			rows = append(rows, d.row(margin, columns, cells...))
		}
		rows = append(rows, gap(6))
	}
	return append(rows, d.full("Each question has the share who got it right, and then its discrimination. "+
		"Small groups differ a good deal by chance alone.", noteFont)...)
}

func (d *document) causeTable(causes []CauseFigures) []block {
	if len(causes) == 0 {
		return d.full("No student's answers show a known mistake.", bodyFont)
	}
	columns := []column{
		{"Mistake", 92}, {"Students", 48}, {"Answers", 46}, {"Example", 80}, {"What to go over", d.bodyWidth() - 266},
	}
	rows := one(d.row(margin, columns))
	for _, c := range causes {
		_, id := who(&c.Student)
		rows = append(rows, d.row(margin, columns, c.Mistake.String(), strconv.Itoa(c.Students), strconv.Itoa(c.Answers),
			id+", Q"+c.Label.String(), c.Mistake.Advice()))
	}
	const note = "A mistake counts only where the student's whole paper shows it, " +
		"and not where it merely could give the answer."
	return slices.Concat(rows, one(gap(4)), d.full(note, noteFont))
}
