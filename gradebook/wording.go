package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gametree/gradebook/match"
	"gametree/question"
	"gametree/question/paper"
	"gametree/solver"
	"gametree/tree"
)

// Reason is a group of causes that are settled alike. It is the code that scripts see.
type Reason string

// The reasons that stand for several causes. Any other cause is a reason of the same name.
const (
	NoStudent    Reason = "no-student"
	WhichStudent Reason = "which-student"
	WhichPaper   Reason = "which-paper"
	FitsOther    Reason = "fits-other"
	Assumed      Reason = "assumed" // of every note
)

// Reason returns the doubt's group.
func (d *Doubt) Reason() Reason {
	switch d.Cause {
	case match.NoID, match.NotOnRoster:
		return NoStudent
	case match.SeveralFit, match.CellsDisagree, match.NotPapersOwner, match.OthersPaper, match.NameFitsOther,
		match.NameDiffers, Evades:
		return WhichStudent
	case match.NoPaper, match.UnknownPaper, match.UnknownQuestions, match.SatOtherPaper, OtherColumns:
		return WhichPaper
	case match.FitsOtherPaper:
		return FitsOther
	case Contradicted:
		return Reason(UnsureMark)
	case Repeated, SetAside, UnfinishedSetAside, ShortRow, EmptyStranger, BlankSheet, SameSheet, FillsSheet,
		RulingOutlasts, RulingLeftAside, RulingVoid, AboveFullMarks, MarksOverruled:
		return Assumed
	default:
		if d.Doubt.IsNote() {
			return Assumed
		}
		return Reason(d.Cause)
	}
}

// String words the doubt. It says it all, but for whose entry it is and where that came from.
func (d *Doubt) String() string {
	for _, word := range []func() string{d.wordStudent, d.wordPaper, d.wordEntry, d.wordAnswer, d.wordNote} {
		if text := word(); text != "" {
			return text
		}
	}
	return string(d.Cause) // it is from a later release
}

func (d *Doubt) wordStudent() string {
	cell := fmt.Sprintf("%s %.40q", d.Column, d.Text)
	switch d.Cause {
	case match.NoID:
		return wordNoID(d.Entry.Scan)
	case match.NotOnRoster:
		return cell + " is not on the roster"
	case match.SeveralFit:
		return fmt.Sprintf("%s fits %d students on the roster", cell, d.Count)
	case match.CellsDisagree:
		return fmt.Sprintf("%s is student %s, not %s", cell, d.Other, d.Student.ID)
	case match.NotPapersOwner:
		return cell + " is not the student whose paper this is"
	case match.OthersPaper:
		return fmt.Sprintf("paper %s belongs to student %s", d.paper(), d.Other)
	case match.NameFitsOther:
		return fmt.Sprintf("the name %.40q fits student %s better than %s",
			d.Text, d.class.nameOf(d.Other), d.class.nameOf(d.Student.ID))
	case match.NameDiffers:
		return fmt.Sprintf("the name %.40q shares no word with that of student %s", d.Text, d.class.nameOf(d.Student.ID))
	case match.ZerosRestored:
		return fmt.Sprintf("%s was taken for %q, the only id that fits with its zeros put back", cell, d.Student.ID)
	case match.MatchedByName:
		return "it was matched by name, since no id or address is on the roster"
	case match.MatchedByPaper:
		return fmt.Sprintf("%s fits %d students on the roster, and the paper id says which", cell, d.Count)
	case MayBeTheirs:
		return "it may be this student's, who has no other answers"
	default:
		return ""
	}
}

func wordNoID(scan *Scan) string {
	switch {
	case scan == nil:
		return "it has no student id"
	case scan.RollDoubt == "":
		return "its roll number is not filled in"
	}
	return "its roll number was not read: " + scan.RollDoubt
}

// paper returns the first of the papers that the doubt is about.
func (d *Doubt) paper() paper.ID { return append(d.Papers, "")[0] }

func (d *Doubt) wordPaper() string {
	switch d.Cause {
	case match.NoPaper:
		return "it has no paper id"
	case match.UnknownPaper:
		if _, err := d.class.Exam.Find(paper.ID(d.Text), d.class.Exam.Latest()); err != nil {
			return err.Error()
		}
		return fmt.Sprintf("paper %.40s was not known when it was taken in", d.Text)
	case match.UnknownQuestions:
		return "it does not say which of this exam's questions each answer is for"
	case match.WhichEdition:
		return "it has no paper id, and the student's paper differs between editions"
	case match.SatOtherPaper:
		return fmt.Sprintf(
			"it has no paper id, and the student's earlier answers are to paper %s, not to their own",
			d.paper(),
		)
	case match.FitsOtherPaper:
		return fmt.Sprintf("%d of its answers are right for %s, and %d for paper %s, by which it was marked",
			d.Count, d.wordOtherPaper(), d.Against, d.Entry.Match.Paper)
	case match.FitsOtherOrder:
		return fmt.Sprintf("%d of its answers are right for this paper's questions in another order, and %d as they stand",
			d.Count, d.Against)
	case match.OtherSet:
		return fmt.Sprintf("it names %s, and was marked so, though the student was dealt set %s", d.Entry.Paper, d.Text)
	case match.KeptPaper:
		return fmt.Sprintf("it has no paper id, and was marked by paper %s, which the student sat", d.Entry.Match.Paper)
	case OtherColumns:
		return "its columns are not the questions of its paper"
	case SpareTwice:
		return fmt.Sprintf("student %s also has the spare paper %s, in %s", d.Other, d.paper(), d.OtherEntry.Title())
	default:
		return ""
	}
}

func (d *Doubt) wordOtherPaper() string {
	text := "paper " + string(d.paper())
	switch other, err := d.class.Exam.Find(d.paper(), d.class.Exam.Latest()); {
	case err != nil:
		return text + ", of another exam in the same folder"
	case d.Other != "":
		return text + ", which is student " + d.Other + "'s"
	case other.Edition.Digest() != d.Entry.Match.Edition:
		return text + ", of edition " + strconv.Itoa(other.Edition.Number)
	case other.Set != "":
		return "set " + other.Set
	}
	return text
}

func (d *Doubt) wordEntry() string {
	switch d.Cause {
	case Rival:
		text := fmt.Sprintf("this student also has %s, which differs", d.OtherEntry.Title())
		if d.Question == (question.Label{}) {
			return text
		}
		return fmt.Sprintf("%s: question %s is %s here, and %s there",
			text, d.Question, quoted(d.Entry.Answers[d.Question]), quoted(d.OtherEntry.Answers[d.Question]))
	case Withdrawn:
		if d.OtherEntry != nil {
			return fmt.Sprintf("the new version of the file has these answers under student %s, in row %d",
				d.class.nameOf(d.Other), d.OtherEntry.Line)
		}
		return "the student's row is empty in the new version of the file"
	case SheetGone:
		return fmt.Sprintf("it filled in %s, which no longer counts for this student", d.OtherEntry.Title())
	case Evades:
		return fmt.Sprintf("it takes the place of a row that you ruled on (ruling %d: %s)",
			d.Ruling.Number, d.class.Describe(*d.Ruling))
	case Unfinished, UnfinishedSetAside:
		return fmt.Sprintf("this attempt was not handed in: its state is %.30q", d.Entry.Unfinished)
	case Slipped:
		return d.Entry.Fault
	case UnsureBlanks:
		return fmt.Sprintf("it shows no answer to %s, but it is in black and white, which can lose light pencil: "+
			"look at the paper, or scan it again in grey", question.Count(d.Count, "question", "questions"))
	case OnlyMarks:
		return "it has marks for a question that is marked by hand, but none of the student's answers have come in"
	case FromFormat2:
		return d.Text
	default:
		return ""
	}
}

func quoted(answer string) string {
	if question.IsBlank(answer) {
		return "blank"
	}
	return strconv.Quote(answer)
}

func (d *Doubt) wordAnswer() string {
	switch d.Cause {
	case Unreadable:
		return fmt.Sprintf("question %s, %.60q, is unreadable: %s", d.Question, d.Typed, d.Text)
	case Retyped:
		return fmt.Sprintf("question %s has %.60q, which is what a spreadsheet makes of %.60q, the right answer",
			d.Question, d.Typed, d.Text)
	case UnsureMark, Handwritten:
		return fmt.Sprintf("question %s was not read: %s", d.Question, d.Text)
	case Unmarked:
		return fmt.Sprintf("question %s has no marks yet: %s", d.Question, cmp.Or(d.Text, "it is marked by hand"))
	case MissingPage:
		return fmt.Sprintf("question %s is on a page of the answer sheet that has not been scanned", d.Question)
	case Contradicted:
		return fmt.Sprintf("ruling %d on question %s was made before this picture came, in which it is %s and not %s",
			d.Ruling.Number, d.Question, quoted(d.Entry.Answers[d.Question]), quoted(d.Ruling.Text))
	default:
		return ""
	}
}

func (d *Doubt) wordNote() string {
	switch d.Cause {
	case Repeated:
		return "it repeats " + d.OtherEntry.Title()
	case SetAside:
		return fmt.Sprintf("it was set aside, since the %s counts: %s", d.Text, d.OtherEntry.Title())
	case ShortRow:
		return "it has fewer cells than the header, so its last answers were taken as blank"
	case EmptyStranger:
		return "it has no answers, and names nobody on the roster"
	case BlankSheet:
		return "the sheet is blank, so the student is taken to be absent"
	case SameSheet:
		return "it is the same sheet as " + d.OtherEntry.Title()
	case FillsSheet:
		return fmt.Sprintf("it gives %s, and the rest are from %s",
			question.Count(d.Count, "answer", "answers"), d.OtherEntry.Title())
	case RulingOutlasts:
		when := "on other answers"
		if d.Entry.Scan != nil {
			when = "before this picture came"
		}
		return fmt.Sprintf("ruling %d was made %s, and still decides question %s", d.Ruling.Number, when, d.Ruling.Question)
	case RulingLeftAside:
		return fmt.Sprintf("ruling %d is left aside: it is on another answer to question %s, or on another paper",
			d.Ruling.Number, d.Ruling.Question)
	case RulingVoid:
		return fmt.Sprintf("ruling %d adjusts their total, but they have no answers now, so it changes nobody's marks",
			d.Ruling.Number)
	case MarksOverruled:
		return fmt.Sprintf("it gives %s for question %s, but ruling %d decides those marks until it is undone",
			d.Text, d.Ruling.Question, d.Ruling.Number)
	case AboveFullMarks:
		return "the total, with its adjustment, is above full marks"
	default:
		return ""
	}
}

func (s UploadSummary) String() string {
	text := question.Count(s.Answered, "row", "rows") + " with answers"
	if s.Scans {
		text = question.Count(s.Answered, "page", "pages") + " with answers"
	} else if s.Students != nil {
		text = "a class list of " + question.Count(len(s.Students), "student", "students")
	}
	if s.OnlyMarks > 0 && s.Answered == 0 {
		text = question.Count(s.OnlyMarks, "row", "rows") + " with marks"
	}
	switch {
	case s.RemovedBy != 0:
		return fmt.Sprintf("%s, taken out by ruling %d", text, s.RemovedBy)
	case s.InDoubt > 0:
		return fmt.Sprintf("%s, %d in use and %d not matched to a student", text, s.Counting, s.InDoubt)
	case s.Counting < s.Answered:
		return fmt.Sprintf("%s, %d in use", text, s.Counting)
	}
	return text
}

// nameOf returns a student's id, with their name if they have one.
func (c *Class) nameOf(id string) string {
	if s := c.history.find(id); s != nil && s.Name != "" && s.Name != s.ID {
		return s.ID + " (" + s.Name + ")"
	}
	return id
}

// Describe says what a ruling does, for the teacher.
func (c *Class) Describe(r Ruling) string {
	text, who := "", "student "+c.nameOf(r.Student)
	switch r.Act {
	case Award:
		text = c.wordQuestion(r) + ": marks to all"
	case Drop:
		text = c.wordQuestion(r) + ": dropped"
	case Accept:
		text = c.wordQuestion(r) + ": " + r.wordAccepted() + " is right too"
	case Reweigh:
		text = fmt.Sprintf(
			"%s: item %d of the rubric carries %s",
			c.wordQuestion(r),
			r.Item,
			question.Marks(r.points()).Display(),
		)
	case Set:
		text = fmt.Sprintf("%s, %s: %s", who, c.wordOwnQuestion(r), r.wordSet())
	case Adjust:
		text = fmt.Sprintf("%s: total adjusted by %s", who, signed(r.points()))
	case Answer:
		text = fmt.Sprintf("%s, %s: the answer is %s", who, c.wordOwnQuestion(r), quoted(r.Text))
	case Assign:
		text = fmt.Sprintf("%s belongs to %s, on paper %s", c.Entries[r.Entry-1].Title(), who, r.Paper)
	case Ignore:
		text = c.Entries[r.Entry-1].Title() + " counts for nobody"
	case Remove:
		text = fmt.Sprintf("upload %d (%s) is taken out", r.Upload, c.Uploads[r.Upload-1].File)
	case Confirm:
		text = fmt.Sprintf("the blanks in upload %d (%s) are blank on paper too", r.Upload, c.Uploads[r.Upload-1].File)
	}
	if r.Why != "" {
		text += " (" + r.Why + ")"
	}
	return text
}

// wordQuestion names the question of a ruling for the class, with its edition if the question has been replaced.
func (c *Class) wordQuestion(r Ruling) string {
	var holding []string
	for _, edition := range c.Exam.Editions {
		if r.holdsIn(edition) {
			holding = append(holding, strconv.Itoa(edition.Number))
		}
	}
	if len(holding) == 0 || len(holding) == len(c.Exam.Editions) {
		return "question " + r.Question.String()
	}
	return fmt.Sprintf("question %s of edition %s", r.Question, strings.Join(holding, " and "))
}

// wordOwnQuestion names the question of a ruling on a student, with its column if their paper is shuffled.
func (c *Class) wordOwnQuestion(r Ruling) string {
	paper, err := c.Exam.Find(r.Paper, c.Exam.Latest())
	if err != nil || paper.Paper.Part(r.Question) == nil || paper.Unshuffled(r.Question) == r.Question {
		return "question " + r.Question.String()
	}
	return fmt.Sprintf("question %s of their paper (Q%s in %s)", r.Question, paper.Unshuffled(r.Question), GradesFile)
}

func (r Ruling) wordSet() string {
	switch items := strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Rubric), "[]"), " ", ", "); {
	case r.Rubric == nil:
		return "marks set to " + r.points().String()
	case len(r.Rubric) == 0:
		return "earns no item of the rubric"
	case len(r.Rubric) == 1:
		return "earns item " + items + " of the rubric"
	default:
		return "earns items " + items + " of the rubric"
	}
}

func (r Ruling) wordAccepted() string {
	if r.Rules == nil {
		return strconv.Quote(r.Text)
	}
	var rules []string
	for _, name := range slices.Sorted(maps.Keys(r.Rules)) {
		rules = append(rules, wordRule(name, r.Rules[name]))
	}
	return "the answer under other rules (" + strings.Join(rules, "; ") + ")"
}

// wordRule spells a rule as a menu does, such as "cut when α > β".
func wordRule(name, setting string) string {
	for _, rule := range solver.AllRules() {
		if rule.Name != name {
			continue
		}
		if i := slices.Index(rule.Choices, strings.ToLower(setting)); i >= 0 {
			setting = rule.Titles[i]
		}
		return strings.ToLower(rule.Title[:1]) + rule.Title[1:] + " " + setting
	}
	return strings.ToUpper(setting) + " moves first"
}

func signed(p Points) string {
	if p > 0 {
		return "+" + p.String()
	}
	return p.String()
}

// remark says what a ruling does, for the feedback of a student whom it touches.
func (r Ruling) remark() string {
	var text string
	switch r.Act {
	case Set:
		text = fmt.Sprintf("Question %s: your teacher set the marks to %s", r.Question, tree.Minus(r.points().String()))
		if r.Rubric != nil {
			text = fmt.Sprintf("Question %s: your teacher marked it by the rubric", r.Question)
		}
	case Adjust:
		text = "Your teacher adjusted the total by " + tree.Minus(signed(r.points()))
	case Answer:
		text = fmt.Sprintf("Question %s: your teacher entered your answer as “%s”", r.Question, r.Text)
		if question.IsBlank(r.Text) {
			text = fmt.Sprintf("Question %s: your teacher counted your answer as blank", r.Question)
		}
	case Accept:
		text = fmt.Sprintf("Question %s: your teacher also accepts your answer", r.Question)
		if r.Rules != nil {
			text = fmt.Sprintf("Question %s: your teacher also accepts %s", r.Question, r.wordAccepted())
		}
	default:
		text = fmt.Sprintf("Your teacher confirmed that these are your answers to paper %s", r.Paper)
	}
	if r.Why == "" {
		return text + "."
	}
	return text + ": " + r.Why
}
