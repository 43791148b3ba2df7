package spreadsheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/export"
)

// Form is the exam that a file of answers is read against.
type Form struct {
	Labels []question.Label // the places for answers on one of the papers, in order
	Papers []*paper.Paper   // of every edition, the latest first; their students are the roster
	// Gather turns the gaps that a student filled in on a learning platform into an answer to each part; see
	// export.Gather.
	Gather func(parts []question.Part, gaps []string) ([]string, bool)
}

// Answers is a class's answers as they were read.
type Answers struct {
	Rows  []Row // oldest first
	Notes []Note
}

// Row is one student's answers.
type Row struct {
	Place
	// Student is as the row gives it. Its ID is the student's name if the file has no other identifier.
	Student paper.Student
	Clues   []Clue   // every cell that could identify the student
	Paper   paper.ID // the paper's id or a set's letter, as the row gives it; may be empty
	Answers []string // one for each label
	// Marks has a cell from each column of marks for a part that is marked by hand.
	Marks map[question.Label]string
	// Questions has the id of the question answered at each number, if the platform says.
	Questions []question.ID
	// Retyped lists, by index of Answers, other texts that a spreadsheet would have turned into the same number.
	Retyped map[int][]string
	// Handed says that a form tool recorded a submission, so the student took the exam even if every answer is blank.
	Handed bool
	// Unfinished is the platform's state for an attempt that was never submitted, and else empty.
	Unfinished string
	Short      bool // the row has fewer cells than the header, so its last answers were taken as blank
	Fault      Fault

	attempt int    // the platform's number for the attempt, or 0
	time    string // as the file spells it
}

// Clue is a cell that could identify a student.
type Clue struct {
	Column string
	Sort   ClueSort
	Text   string
	Chosen bool // the teacher named this column as the id
}

// ClueSort is the type of identifier that a column holds.
type ClueSort uint8

// The sorts of clue, most trusted first.
const (
	ByID ClueSort = iota
	ByLogin
	ByEmail
	ByName
)

// Fault is why a row's cells cannot be trusted.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	UnclosedQuote
	TooManyCells
	RunOn
	ForeignQuestion // the platform asked a question that no paper has
	MissingQuestion // the platform did not ask each of a paper's questions once
	MixedPapers     // each question is in its place, but no one paper has them all
)

func (f Fault) String() string {
	const advice = "; a cell that holds the separator needs quotation marks"
	return [...]string{
		NoFault:         "",
		UnclosedQuote:   "a quotation mark in it is not closed, so its cells cannot be told apart",
		TooManyCells:    "it has more cells than the header, so they may have slipped" + advice,
		RunOn:           "a list of leaves seems to run on into the next column" + advice,
		ForeignQuestion: "it answers a question that is not part of this exam",
		MissingQuestion: "it does not answer each question of a paper once",
		MixedPapers:     "its questions come from several papers",
	}[f]
}

// answerTable is a table with the columns of its answers.
type answerTable struct {
	*table
	exam *examIndex
	// A table's answers are known by their place in the paper, or else by their questions' tags.
	numbered []numberedColumn
	tagged   []taggedColumn
	marks    []numberedColumn // for the parts that are marked by hand
	used     columns          // every column of answers or marks
	// onPlatform says that the answers were given to an export, on Moodle or Canvas.
	onPlatform bool
}

// ReadAnswers reads the answers on every sheet of a file.
func ReadAnswers(data []byte, form Form, options Options) (*Answers, error) {
	f, exam, prepared := &fileReader{options: options}, indexExam(form), map[*table]*answerTable{}
	tables, err := f.bestTables(data, func(t *table) (fitness, error) {
		prepared[t] = &answerTable{table: t, exam: exam}
		return prepared[t].prepare()
	})
	if err != nil {
		return nil, err
	}
	var rows []Row
	for _, t := range tables {
		rows = append(rows, prepared[t].readRows()...)
	}
	if !sortOldestFirst(rows) && hasRepeats(rows) {
		f.note(Place{}, "its times cannot be put in order for certain, so a later row counts as the later attempt")
	}
	return &Answers{rows, f.notes}, nil
}

func hasRepeats(rows []Row) bool {
	students := map[paper.Student]bool{}
	for _, r := range rows {
		students[r.Student] = true
	}
	return len(students) < len(rows)
}

// prepare gives the table's columns their roles, and returns how sure it is that the table holds answers.
func (a *answerTable) prepare() (fitness, error) {
	if err := a.findAnswers(); err != nil {
		// A sheet with headers for students and for questions was meant to be read, so its error stops the file.
		declared := a.columns.where(func(c *column) bool { return roleOf(c.header) != other })
		numbered := a.columns.where(func(c *column) bool { return questionOf(c.header).style >= bare })
		return certainIf(len(declared) > 0 && len(numbered) > 0), err
	}
	headed := len(a.header.cells) > 0
	err := a.assignRoles(a.exam)
	fromMoodleQuiz := a.has(state) && a.hasHeader("response1")
	a.onPlatform = a.tagged != nil || a.origin == canvasQuiz || fromMoodleQuiz
	switch {
	case err != nil:
		return certainIf(headed), err
	case !a.has(studentID, login, email, canvasID, paperID, fullName, firstName, lastName):
		return possible, a.refuse(IDColumn, "no column says whose each row is; %s", a.listHeaders())
	case !headed && a.options.AnswerColumns == "" && len(a.with(other).holding(values.notSerial)) > 0:
		return possible, a.askForAnswers(a.exam.Labels[0]) // a column that is not explained may be an answer
	case len(a.rows) == 0:
		return unfit, nil
	case a.exam.rostered(): // the roster shows which column is the id
		return certainIf(headed), nil
	}
	return certainIf(headed), a.checkIdentity()
}

// readRows reads all the rows, and notes the columns that it uses.
func (a *answerTable) readRows() []Row {
	a.noteColumns("answers from " + a.describeAnswers())
	if !a.exam.rostered() {
		a.noteUnread()
	}
	rows, identity := make([]Row, len(a.rows)), a.identity()
	for i, r := range a.rows {
		rows[i] = a.read(r, a.student(r, identity))
		if len(identity) == 0 && !a.exam.rostered() {
			rows[i].Student.ID = rows[i].Student.Name
		}
	}
	if a.origin == canvasQuiz { // only Canvas lists the newest attempt first
		slices.Reverse(rows)
	}
	return rows
}

// saysYes reports whether a cell under a header such as Submitted has a time, or a yes.
func saysYes(text string) bool {
	yes := []string{"yes", "y", "true", "t", "submitted", "completed", "finished", "done"}
	return hasDigit(text) && text != "0" || slices.Contains(yes, alphanumerics(text))
}

func (a *answerTable) read(r row, student paper.Student) Row {
	read := Row{
		Place: a.placeOf(r), Student: student, Clues: a.clues(r), Paper: paper.ID(a.cellFor(r, paperID)),
		Answers: make([]string, len(a.exam.Labels)), Retyped: map[int][]string{}, Fault: a.fault(r),
		time: a.cellFor(r, timestamp),
	}
	read.attempt, _ = strconv.Atoi(a.cellFor(r, attempt))
	read.Handed = saysYes(read.time)
	word := a.cellFor(r, state)
	if export.MoodleUnfinished(word) {
		read.Unfinished = word
	}
	switch {
	case a.neverAttempted(r, word):
		read.Handed = false
	case a.tagged != nil:
		read.Fault = cmp.Or(read.Fault, a.readTagged(&read, r))
	default:
		own := a.exam.ownPaper(&read)
		for _, c := range a.numbered {
			a.exam.fill(&read, own, c.places, a.answerCell(r, c.column))
		}
		read.Short = a.delimited && len(r.cells) <= a.used[len(a.used)-1].index
		if read.Fault == NoFault && a.runsOn(r) {
			read.Fault = RunOn
		}
	}
	a.readMarks(&read, r)
	return read
}

// readMarks fills in read.Marks from a row's columns of marks. In a file that has only marks it clears read.Handed,
// since marks do not show that a student sat. If the whole paper is marked by hand, any mark sets Handed.
func (a *answerTable) readMarks(read *Row, r row) {
	if len(a.marks) == 0 {
		return
	}
	read.Marks = map[question.Label]string{}
	for _, c := range a.marks {
		marks := literal(r.cell(c.index))
		if strings.Trim(marks, "- ") == "" {
			marks = ""
		}
		read.Marks[a.exam.Labels[c.places[0]]] = marks
		read.Handed = read.Handed || a.exam.allByHand && marks != ""
	}
	if !a.exam.allByHand && len(a.used) == len(a.marks) {
		read.Handed = false
	}
}

// neverAttempted reports whether a row is Moodle's for a student who never opened the quiz.
func (a *answerTable) neverAttempted(r row, state string) bool {
	if slices.ContainsFunc(a.used, func(c *column) bool { return strings.Trim(r.cell(c.index), "'-") != "" }) {
		return false
	}
	dashes := 0
	for literal(r.cell(a.used[0].index-1-dashes)) == "-" {
		dashes++
	}
	return export.MoodleNotStarted(state, dashes)
}

func (a *answerTable) clues(r row) []Clue {
	var clues []Clue
	for _, c := range a.with(studentID, login, email, canvasID) {
		clue := Clue{Column: c.title(), Text: r.text(c.index)}
		switch c.role {
		case login:
			clue.Sort = ByLogin
		case email:
			clue.Sort = ByEmail
		case canvasID: // look the student up, since Canvas's number could equal another student's roll number
			clue.Text = a.exam.onCanvas[clue.Text]
		default:
			clue.Chosen = a.options.IDColumn != ""
		}
		clues = append(clues, clue)
	}
	clues = append(clues, Clue{Column: "the name", Sort: ByName, Text: a.name(r)})
	return slices.DeleteFunc(clues, func(clue Clue) bool { return clue.Text == "" })
}

var leafLabel = whole(`[Ll]\d+`)

// runsOn reports whether a list of leaves seems to have run on into a column that is not for answers.
func (a *answerTable) runsOn(r row) bool {
	return a.delimited && slices.ContainsFunc(a.numbered, func(c numberedColumn) bool {
		isNext := func(next numberedColumn) bool { return next.index == c.index+1 }
		return leafLabel().MatchString(r.cell(c.index)) && leafLabel().MatchString(r.cell(c.index+1)) &&
			!slices.ContainsFunc(a.numbered, isNext)
	})
}
