package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
)

// ParseResponses reads a class's answers to an exam, oldest row first.
func ParseResponses(data []byte, exam *question.Exam, options Options) ([]grader.Submission, error) {
	t, err := read(data, &options)
	if err != nil {
		return nil, err
	}
	answers, err := t.answerColumns(len(exam.Papers[0].Questions), options.AnswerColumns)
	if err != nil {
		return nil, err
	}
	for _, column := range answers {
		t.roles[column] = other
	}
	t.findPapers(exam, answers)
	labelled := t.columns(studentID, login, email)
	if len(labelled)+len(t.columns(fullName, firstName, lastName, paperID)) == 0 {
		return nil, fmt.Errorf("no column says whose each row is: name it with --id-column or --paper-column; %s", t.listHeaders())
	}
	// With a roster, the roster shows which column is the id.
	identity, err := t.identity()
	if err != nil && !slices.ContainsFunc(exam.Papers, func(paper question.Paper) bool { return paper.Student != nil }) {
		return nil, err
	} else if err != nil {
		identity = labelled
	}
	t.orderByAge()

	rows := make([]grader.Submission, len(t.rows))
	for i, r := range t.rows {
		s := grader.Submission{
			Row: r.number, Student: t.student(r, identity), Paper: question.PaperID(r.first(t.columns(paperID))),
			Handed: r.first(t.columns(stamp)) != "", Fault: cmp.Or(r.fault, t.overflow(r), spill(r, answers)),
		}
		if t.delimited && len(r.cells) <= slices.Max(answers) {
			s.Note = "it has fewer cells than the header, so its last answers were taken as blank"
		}
		if word := r.first(t.columns(state)); slices.Contains([]string{"inprogress", "neversubmitted", "overdue"}, key(word)) {
			s.Unfinished = word
		}
		for _, column := range labelled {
			sort := grader.ByEmail
			if t.roles[column] == studentID {
				sort = grader.ByID
			}
			if text := r.text(column); text != "" {
				s.Labels = append(s.Labels, grader.Label{Column: t.header.cell(column), Sort: sort, Text: text, Chosen: sort == grader.ByID && options.IDColumn != ""})
			}
		}
		if s.Student.Name != "" {
			s.Labels = append(s.Labels, grader.Label{Column: "the name", Sort: grader.ByName, Text: s.Student.Name})
		}
		for _, column := range answers {
			s.Answers = append(s.Answers, r.cell(column))
		}
		rows[i] = s
	}
	return rows, nil
}

// findPapers takes a column of this exam's paper ids for what it is, whatever its header.
func (t *table) findPapers(exam *question.Exam, answers []int) {
	papers := exam.Index()
	for _, column := range t.columns(other) {
		if len(t.columns(paperID)) == 0 && !slices.Contains(answers, column) && slices.ContainsFunc(t.rows, func(r row) bool { return papers.Has(question.PaperID(r.cell(column))) }) {
			t.roles[column] = paperID
		}
	}
}

// spill says what is wrong with a row in which a list of leaves seems to have run on into a column that is not for answers.
func spill(r row, answers []int) string {
	isLeaf := func(cell string) bool {
		return len(cell) > 1 && strings.TrimRight(strings.ToUpper(cell), "0123456789") == "L"
	}
	for _, column := range answers {
		if !slices.Contains(answers, column+1) && isLeaf(r.cell(column+1)) && isLeaf(r.cell(column)) {
			return "a list of leaves seems to run on into the next column; a cell that holds the separator needs quotation marks"
		}
	}
	return ""
}

// answerColumns returns the column of each question.
func (t *table) answerColumns(count int, named string) ([]int, error) {
	if named != "" {
		return t.namedAnswerColumns(count, named)
	}
	numbers, styles := t.questionNumbers()
	columns, best := slices.Repeat([]int{-1}, count), slices.Max(styles)
	for column, number := range numbers {
		switch header := t.header.cell(column); {
		case styles[column] != best || best == unnumbered || number < 1, best == bare && number > count+1:
		case number > count:
			return nil, fmt.Errorf("the column %.40q is for question %d, but the exam has %d: is this the right exam? If so, use --answer-columns", header, number, count)
		case columns[number-1] >= 0:
			return nil, fmt.Errorf("the columns %.40q and %.40q could both be question %d: say which with --answer-columns", t.header.cell(columns[number-1]), header, number)
		default:
			columns[number-1] = column
		}
	}
	if missing := slices.Index(columns, -1); missing >= 0 {
		return nil, fmt.Errorf("no column holds the answers to question %d, under a header such as Q%[1]d: name the %d columns with --answer-columns, as in E:N; %s",
			missing+1, count, t.listHeaders())
	}
	return columns, nil
}

// questionNumbers returns the question that each column's header names, and in which style.
func (t *table) questionNumbers() ([]int, []label) {
	numbers, styles := make([]int, len(t.header.cells)), make([]label, len(t.header.cells))
	canvas, inOrder := t.fromCanvas(), 0
	for column, header := range t.header.cells {
		if !canvas {
			numbers[column], styles[column] = questionOf(header)
			continue
		}
		// Canvas heads a question "its own id: its text", and the next column with its points.
		if id, text, found := strings.Cut(header, ": "); found && strings.Trim(id, "0123456789") == "" {
			inOrder++
			if numbers[column], styles[column] = questionOf(text); styles[column] < asQuestion {
				numbers[column], styles[column] = inOrder, asQuestion
			}
		}
	}
	return numbers, styles
}

func (t *table) namedAnswerColumns(count int, named string) ([]int, error) {
	const flag = "--answer-columns"
	var columns []int
	for part := range strings.SplitSeq(named, ",") {
		from, to, run := strings.Cut(part, ":")
		if !run {
			to = from
		}
		first, err := t.column(flag, from)
		last, lastErr := t.column(flag, to)
		if err = cmp.Or(err, lastErr); err != nil {
			return nil, err
		}
		for column := first; column <= last; column++ {
			columns = append(columns, column)
		}
	}
	if len(columns) != count {
		return nil, fmt.Errorf("%s names %d columns, and the exam has %d questions", flag, len(columns), count)
	}
	return columns, nil
}
