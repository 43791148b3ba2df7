package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

func quoted(answer string) string {
	if question.IsBlank(answer) {
		return "blank"
	}
	return strconv.Quote(answer)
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
		marks := question.Marks(r.points())
		text = fmt.Sprintf("%s: item %d of the rubric carries %s", c.wordQuestion(r), r.Item, marks.Display())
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
		text = c.record.Uploads[r.Upload-1].title() + " is taken out"
	case Confirm:
		text = fmt.Sprintf("the blanks in %s are blank on paper too", c.record.Uploads[r.Upload-1].title())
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

// wordOwnQuestion names the question of a ruling on a student, and its column in grades.csv if that has another number.
func (c *Class) wordOwnQuestion(r Ruling) string {
	paper, err := c.Exam.Find(r.Paper, c.Exam.Latest())
	if err != nil || paper.Part(r.Question) == nil || paper.Unshuffled(r.Question) == r.Question {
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
	return text + ". Reason: " + r.Why
}
