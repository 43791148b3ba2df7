package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/terminal"
)

// Drill is a run of practice questions.
type Drill struct {
	Session *practice.Session
	Picker  practice.Picker
	Count   int  // 0 to go on until the student quits
	Review  bool // the picker is the session's Reviewer
}

const practiceHelp = "Type your answer, or hint, skip or quit. Type ? and a word for its meaning."

// Practise asks questions, marks each at once, and sums up at the end.
func (c *Console) Practise(d Drill) error {
	if d.Review {
		review := d.Session.Review()
		c.Screen.Say(review.Headline())
		if len(review.Due) == 0 {
			return nil
		}
	}
	c.Screen.Say(practiceHelp)
	var attempts []practice.Attempt
	var results []grader.Result
	for number := 1; !c.quit && (d.Count == 0 || number <= d.Count); number++ {
		ex, err := d.Session.Ask("", d.Picker)
		if errors.Is(err, practice.ErrNoMore) && (d.Review || number > 1) {
			why := "That was the last question of that sort."
			if d.Review {
				why = d.Session.Review().Headline()
			}
			c.Screen.Line("")
			c.Screen.Say(why)
			break
		} else if err != nil {
			return err
		}
		if c.askExercise(ex, number, d.Count) {
			attempts, results = append(attempts, ex.Attempts()...), append(results, ex.Report().Results...)
		}
	}
	p := practice.Summarise(attempts, d.Session.Zone())
	c.Screen.Line("")
	c.Screen.Say(fmt.Sprintf("This session: %d of %d right, %d skipped.", p.Correct, p.Answered, p.Skipped))
	if len(p.Mistakes) > 0 {
		c.Screen.Say(fmt.Sprintf("Watch for this: %s. %s", p.Mistakes[0].Name.Title(), p.Mistakes[0].Advice))
	}
	c.Screen.Say("See how you are doing over time with: gametree progress")
	if !d.Review && len(d.Session.Review().Due) > 0 {
		c.Screen.Say("Go back over what you missed with: gametree practice --review")
	}
	if len(results) > 0 {
		ShowNextStep(c.Screen, results)
	}
	return c.Err()
}

// askExercise asks each part of a new exercise, marks them and gives the feedback. It reports whether the exercise was
// marked, which it is not if the student quits before answering any part.
//
// The exercise has no practice.Slot, so it is not saved until it ends. No other program can end it, so edits succeed.
func (c *Console) askExercise(ex *practice.Exercise, number, count int) bool {
	answered := false
	for i := 0; i < len(ex.Works) && !c.quit; i++ {
		heading := fmt.Sprint("Question ", question.LabelOf(number, i, len(ex.Works)))
		if count > 0 {
			heading += fmt.Sprint(" of ", count)
		}
		if it := ex.Works[i].Item; i > 0 && !it.Changes(ex.Part(i-1).Problem) {
			c.Screen.Part(heading, it)
		} else {
			c.Screen.Question(heading, it)
		}
		_ = ex.Go(i)
		c.askUntilReadable(ex, i)
		answered = answered || ex.Works[i].Answered()
	}
	if c.quit && !answered {
		return false
	}
	_ = ex.HandIn()
	for i := range ex.Works {
		result, label := &ex.Report().Results[i], ""
		if letter := result.Label.Letter(); letter != "" {
			label = "(" + letter + ") "
			c.Screen.Line("")
		}
		c.Screen.Result(label, result)
		if ex.Works[i].Stopped && result.Status == grader.Correct {
			c.Screen.Hang("  ", practice.StoppedNote)
		}
		if c.Interactive && result.Status != grader.Correct {
			c.offerSteps(result)
		}
	}
	return true
}

// askUntilReadable asks for part i until the student gives a readable answer, which it saves, or skips or quits. A part
// that has values or windows to fill in can instead be answered node by node.
func (c *Console) askUntilReadable(ex *practice.Exercise, i int) {
	it, guided := ex.Works[i].Item, ex.Works[i].Guided()
	if guided && c.Interactive {
		c.Screen.Say("Press Enter to fill it in node by node, or type check to do so and be stopped at your first slip.")
	}
	for {
		line, command := c.prompt("Answer:")
		pressedEnter := command == "" && c.Interactive
		wantsGuide := command == "walk" || command == "check" || pressedEnter
		switch {
		case command == "quit", command == "skip":
			return
		case command == "hint":
			c.hint(ex, i)
		case guided && wantsGuide:
			(&guidedEntry{Console: c, exercise: ex, part: i, work: &ex.Works[i], stopAtSlips: command == "check"}).run()
			return
		case question.IsBlank(line) || command == "help":
			c.Screen.Say("Type an answer such as " + it.Example() + ", or hint, skip or quit.")
		case grader.Trouble(it, line) != "":
			c.Screen.Say(grader.Trouble(it, line))
		default:
			_ = ex.Edit(i, practice.Type(line))
			return
		}
	}
}

func (c *Console) hint(ex *practice.Exercise, i int) {
	if _, more := ex.Hints(i); !more {
		c.Screen.Say("There are no more hints.")
		return
	}
	_ = ex.Hint(i)
	given, _ := ex.Hints(i)
	c.Screen.Hang("Hint: ", given[len(given)-1])
}

// offerSteps offers to show the solution's search a step at a time. It does nothing if the solution has no search.
func (c *Console) offerSteps(result *grader.Result) {
	solution := result.Solution()
	tr := solution.Trace
	if tr == nil || !isYes(c.command("Step through the solution? [y/N]")) {
		return
	}
	if solution.Caption != "" {
		c.Screen.Say(solution.Caption)
	}
	if pointed := practice.SolutionStep(tr, result.Feedback()); pointed > 1 {
		c.Screen.Say(fmt.Sprintf("The feedback is about what happens from step %d.", pointed))
	}
	steps := slices.Collect(tr.Steps())
	for number := 1; number <= len(steps); {
		c.Screen.Line("")
		c.Screen.Windowed(layout.After(tr, steps[:number]))
		heading := c.Screen.Paint(terminal.Bold, fmt.Sprintf("Step %d of %d: ", number, len(steps)))
		c.Screen.Hang(heading, tr.Narrate(steps[number-1]))
		command := c.command("Enter: on · back · a step's number · all · done:")
		switch asked, _ := strconv.Atoi(command); {
		case command == "":
			number++
		case asked > 0:
			number = min(asked, len(steps))
		case strings.HasPrefix(command, "b"):
			number = max(number-1, 1)
		case strings.HasPrefix(command, "a"):
			c.Screen.Search(tr, true)
			return
		default:
			return
		}
	}
}
