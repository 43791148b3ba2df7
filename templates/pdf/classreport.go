package pdf

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// ClassReport renders the teacher's summary: a histogram of scores, figures for each question, and the mistakes.
func ClassReport(w io.Writer, class *grader.Class) error {
	heading, figures := class.Exam.Heading, class.Figures()
	width, height := pageSize(heading.Page)
	d := newDocument(width, height, "Class report: "+heading.Title)
	blocks := slices.Concat(d.title(heading.Title, joined("Class report", heading.Course)), d.full(fmt.Sprintf("%d graded, %d under review, %d absent.",
		class.Count(grader.Graded), class.Count(grader.UnderReview), class.Count(grader.Absent)), bodyFont))
	if scores := figures.Scores; len(scores) > 0 {
		summary := fmt.Sprintf("Over the %s that could be marked: mean %s, median %s, lowest %s and highest %s, out of %s.",
			question.Count(len(scores), "paper", "papers"), decimal(figures.Mean()), decimal(figures.Median()),
			decimal(scores[0]), decimal(scores[len(scores)-1]), class.Max())
		most, _ := class.Max().Rat().Float64()
		blocks = slices.Concat(blocks, d.full(summary, bodyFont),
			d.section("Scores", one(d.histogram(scores, most))),
			d.section("Questions", d.questionTable(class, figures)),
			d.section("Mistakes", d.mistakeTable(figures)))
	}
	d.print(d.paginate(blocks), running{tag: "Class report", foot: joined(heading.Course, heading.Title)})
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

// histogram counts scores in at most about 20 bins. A bin has its lower end, and the last also its upper.
func (d *document) histogram(scores []float64, most float64) block {
	const plot = 110.0
	bin := 1.0
	for step := 0; (most-min(0, scores[0]))/bin > 22; step++ {
		bin *= [...]float64{2, 2.5, 2}[step%3]
	}
	low := math.Floor(min(0, scores[0])/bin) * bin
	counts := make([]int, max(1, int(math.Ceil((most-low)/bin))))
	for _, score := range scores {
		counts[min(int((score-low)/bin+1e-9), len(counts)-1)]++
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
		c.Label(layout.Point{X: d.width / 2, Y: base + 24}, "Students by score. A score on a boundary counts in the bar to its right.", marginFont)
	}}
}

func (d *document) questionTable(class *grader.Class, figures grader.Figures) []block {
	columns := []column{
		{"Q.", 26}, {"Kind", d.bodyWidth() - 400}, {"Type", 42}, {"Marks", 44}, {"Right", 34}, {"Wrong", 38}, {"Blank", 34},
		{"Unreadable", 56}, {"Difficulty", 52}, {"Discrimination", 74},
	}
	rows := one(d.row(margin, columns))
	for i, f := range figures.Questions {
		q := &class.Exam.Papers[0].Questions[i]
		marks := [...]string{q.Marks.String(), "MTA", "dropped"}[class.Marking.Rulings[i+1]]
		rows = append(rows, d.row(margin, columns, strconv.Itoa(i+1), q.Kind.Traits().Name+", "+q.Difficulty.String(), q.Form.Display(), marks,
			strconv.Itoa(f.Counts[grader.Correct]), strconv.Itoa(f.Counts[grader.Wrong]+f.Counts[grader.PartlyRight]),
			strconv.Itoa(f.Counts[grader.Blank]), strconv.Itoa(f.Counts[grader.Unreadable]), fmt.Sprintf("%.0f%% right", 100*f.Facility), decimal(f.Discrimination)))
	}
	return slices.Concat(rows, one(gap(4)), d.full("Discrimination is the correlation between getting a question right and the score on the others. "+
		"Above 0.3 it separates strong from weak students well; near or below 0, look at the question. "+
		"A dash means that everyone did the same. MTA is marks to all.", noteFont))
}

func (d *document) mistakeTable(figures grader.Figures) []block {
	if len(figures.Mistakes) == 0 {
		return d.full("No wrong answer matches a known mistake.", bodyFont)
	}
	columns := []column{{"Mistake", 92}, {"Students", 48}, {"Answers", 46}, {"What to go over", d.bodyWidth() - 186}}
	rows := one(d.row(margin, columns))
	for _, m := range figures.Mistakes {
		rows = append(rows, d.row(margin, columns, m.Mistake.String(), strconv.Itoa(m.Students), strconv.Itoa(m.Answers), m.Mistake.Advice()))
	}
	return slices.Concat(rows, one(gap(4)), d.full("A wrong answer counts for the likeliest mistake that gives exactly that answer.", noteFont))
}
