package console

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/templates/terminal"
)

const (
	learnHelp = "At any time you can type hint, back, restart or quit, or ? and a word to have the word explained."
	allDone   = "Every lesson is done. Now try the real questions: gametree practice --past"
)

// Welcome asks a new student whether to learn or to practise, and runs the lessons if that is the answer. It reports
// whether the student wants to practise.
func (c *Console) Welcome(course learn.Course) (practise bool, err error) {
	c.Screen.Say("Welcome. Have you met minimax and alpha-beta pruning before?")
	c.Screen.Hang("  (1) ", "No, or not enough. Teach me, in twelve lessons of 5 to 10 minutes.")
	c.Screen.Hang("  (2) ", "Yes. Let me practise.")
	for {
		switch c.command("1 to learn, or 2 to practise:") {
		case "quit":
			return false, c.Err()
		case "1", "learn", "l", "no", "n":
			c.Screen.Say("Next time, carry on with: gametree learn")
			return false, c.Learn(course, "")
		case "2", "practise", "practice", "p", "yes", "y":
			course.Welcome()
			return true, nil
		}
	}
}

// Learn runs a lesson, and then the following ones for as long as the student goes on. An empty name carries on where
// the student stopped. Through a pipe, each line answers a question, and screens that ask nothing take no line.
func (c *Console) Learn(course learn.Course, name learn.LessonName) error {
	place, err := course.Place(name)
	if err != nil {
		return err
	}
	c.Screen.Say(learnHelp)
	for step := place.Do(learn.Begin, ""); !c.quit; {
		c.showStep(&step)
		switch {
		case !step.Finished:
			step = c.workStep(place, step, learnHelp)
		case step.Next == "":
			c.Screen.Say(allDone)
			return c.Err()
		case !c.Interactive || c.command("Enter for the next lesson, or quit:") != "quit":
			place, _ = course.Place(step.Next) // step.Next came from the course, so it is a lesson
			step = place.Do(learn.Begin, "")
		}
	}
	c.Screen.Line("")
	c.Screen.Say("Carry on with: gametree learn")
	return c.Err()
}

// Past asks the first count questions from real exams, or all of them if count is 0. After each, a student at a
// terminal can ask for a similar practice question.
func (c *Console) Past(session *practice.Session, count int, rng *rand.Rand) error {
	c.Screen.Say("These are real questions, in gametree's own words. A question's key is its right answer.")
	c.Screen.Say(practiceHelp)
	verdicts := map[grader.Status]int{}
	advice, command := "Practise on fresh trees.", "gametree practice"
	for i, q := range learn.Open(session).PastQuestions() {
		if c.quit || count > 0 && i == count {
			break
		}
		step := q.Do(learn.Begin, "")
		c.showStep(&step)
		step = c.workStep(q, step, practiceHelp)
		if step.Verdict == grader.Wrong && verdicts[grader.Wrong] == 0 {
			advice, command = "There is a lesson for "+q.Title+".", "gametree learn "+string(step.Next)
		}
		verdicts[step.Verdict]++
		const offer = `Enter to go on, or type "another" for a fresh question like it:`
		for c.Interactive && strings.HasPrefix(c.command(offer), "a") {
			another, err := q.Another(rng)
			if err != nil {
				return err
			}
			c.askExercise(session.Begin("", another), 1, 1)
		}
	}
	right := verdicts[grader.Correct]
	c.Screen.Line("")
	c.Screen.Say(fmt.Sprintf("Past questions: %d of %d right.", right, right+verdicts[grader.Wrong]))
	showNext(c.Screen, advice, command)
	return c.Err()
}

// workStep reads lines until the student leaves a step, and returns the step to show next. After quit, and for a past
// question once it is marked or skipped, that is the same step. help is what the command "help" prints.
func (c *Console) workStep(activity learn.Activity, step learn.Step, help string) learn.Step {
	inLesson := step.Lesson != ""
	for !step.CanGoOn || inLesson && c.Interactive {
		before := step
		switch line, command := c.prompt(promptFor(&step)); {
		case command == "quit", command == "skip" && !inLesson:
			return step
		case inLesson && (command == "back" || command == "restart"):
			return activity.Do(learn.Action(command), "")
		case command == "help":
			c.Screen.Say(help)
		case step.CanGoOn && (line == "" || !step.Open):
			return activity.Do(learn.GoOn, "")
		case command == "hint" || command == "skip":
			step = activity.Do(learn.Hint, "")
			c.showHint(&step)
		case line == "":
			c.Screen.Say("Type your answer, or hint.")
		default:
			step = activity.Do(learn.Answer, line)
			if step.Prompt != before.Prompt { // the student has moved on in another terminal or tab
				return step
			}
			c.showReply(&step, &before)
		}
	}
	return activity.Do(learn.GoOn, "")
}

func promptFor(step *learn.Step) string {
	switch {
	case step.CanGoOn && step.Open:
		return "Try another number, or Enter to go on:"
	case step.CanGoOn:
		return "Enter to go on:"
	case step.Options != nil:
		return "Letter:"
	case step.Leaves:
		return "Leaves (as in L1, L2, or none):"
	}
	return "Answer:"
}

// explain prints a word's entry in the glossary, or says that there is none.
func (c *Console) explain(word string) {
	if term, found := learn.LookUp(word); found {
		ShowTerms(c.Screen, term)
	} else {
		c.Screen.Say("The glossary does not have that word. For those that it has: gametree learn --words")
	}
}

// ShowLessons lists the lessons, and says which is next.
func ShowLessons(screen terminal.Screen, course learn.Course) {
	rows, current := [][]string{{"", "Lesson", "", ""}}, course.Current()
	for i, lesson := range course.Lessons() {
		state := ""
		if lesson.Done {
			state = screen.Paint(terminal.Green, "✓ done")
		} else if lesson.Name == current {
			state = "← next"
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), string(lesson.Name), lesson.Title, state})
	}
	screen.Table(rows)
	if current == "" {
		screen.Say(allDone)
	}
	screen.Say("To open or repeat any of them: gametree learn LESSON")
}

// ShowTerms prints each term's word and meaning, with the command for its lesson if it has one.
func ShowTerms(screen terminal.Screen, terms ...learn.Term) {
	for _, term := range terms {
		meaning := term.Meaning
		if term.Lesson != "" {
			meaning += " (Its lesson: gametree learn " + string(term.Lesson) + ")"
		}
		screen.Line(screen.Paint(terminal.Bold, term.Word))
		screen.Hang("  ", meaning)
	}
}
