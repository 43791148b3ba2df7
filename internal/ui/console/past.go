package console

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/grader"
	"gametree/practice/learn"
)

// Past asks the questions of real exams. After each, a person can ask for a practice question like it.
// The drill's Picker is not used.
func (c *Console) Past(d Drill, rng *rand.Rand) error {
	questions := learn.PastQuestions()
	if d.Count > 0 {
		questions = questions[:min(d.Count, len(questions))]
	}
	c.Screen.Say("These are real questions, in gametree's own words. A question's key is its right answer.")
	c.Screen.Say("Type your answer, or hint, skip or quit. Type ? and a word for its meaning.")
	var answered, right int
	var firstMiss *learn.PastQuestion
	for i, goOn := 0, true; goOn && i < len(questions); i++ {
		q := &questions[i]
		var verdict grader.Status
		if verdict, goOn = c.askPast(q); verdict == grader.Correct {
			answered, right = answered+1, right+1
		} else if verdict == grader.Wrong {
			answered, firstMiss = answered+1, cmp.Or(firstMiss, q)
		}
		for goOn && c.Interactive {
			line, ok := c.Ask("Enter to go on, or type \"another\" for a fresh question like it:", nil)
			if goOn = ok && !isQuit(line); !strings.HasPrefix(strings.ToLower(line), "a") {
				break
			}
			var err error
			if goOn, err = c.askAnother(d, q, rng); err != nil {
				return err
			}
		}
	}
	c.Screen.Line("")
	c.Screen.Say(fmt.Sprintf("Past questions: %d of %d right.", right, answered))
	if firstMiss != nil {
		showNext(c.Screen, "There is a lesson for "+firstMiss.Title()+".", "gametree learn "+string(firstMiss.Lesson))
	} else {
		showNext(c.Screen, "Practise on fresh trees.", "gametree practice")
	}
	return c.Err()
}

// askPast asks one past question, and returns the verdict, which is Blank for a skip. It reports false if the student
// quits.
func (c *Console) askPast(q *learn.PastQuestion) (grader.Status, bool) {
	asked := q.Step("")
	c.showStep(&asked)
	for {
		line, ok := c.Ask(promptFor(&asked), nil)
		switch command := strings.ToLower(line); {
		case !ok || isQuit(command):
			return grader.Blank, false
		case command == "skip":
			return grader.Blank, true
		case c.explains(line):
		case command == "hint":
			c.Screen.Hang("Hint: ", q.Hint())
		case line == "" || command == "help":
			c.Screen.Say("Type your answer, or hint, skip or quit.")
		default:
			step := q.Step(line)
			c.showReply(&step, &asked)
			if step.CanGoOn {
				return step.Verdict, true
			}
		}
	}
}

// askAnother asks a practice question that is like a past one. It reports false if the student quits.
func (c *Console) askAnother(d Drill, past *learn.PastQuestion, rng *rand.Rand) (bool, error) {
	q, err := past.Another(rng)
	if err != nil {
		return false, err
	}
	ex := d.Session.Begin("", q)
	if !c.askParts(ex, 1, 1) {
		return false, nil
	}
	if err := ex.HandIn(); err != nil {
		return false, err
	}
	d.Saved()
	return c.showFeedback(ex, ex.Report(), true), nil
}
