package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
)

// Drill is a run of practice questions.
type Drill struct {
	Session *practice.Session
	Picker  practice.Picker
	Count   int    // 0 to go on until the student quits
	Review  bool   // the picker is the session's Reviewer
	Saved   func() // called after each answer, so that the caller can report a failure to save
}

// Practise asks questions, marks each at once, and sums up at the end.
func (c *Console) Practise(d Drill) error {
	if d.Review {
		review := d.Session.Review()
		c.Screen.Say(review.Headline())
		if len(review.Due) == 0 {
			return nil
		}
	}
	c.Screen.Say("Type your answer, or hint, skip or quit. Type ? and a word for its meaning.")
	var attempts []practice.Attempt
	var results []grader.Result
	for number, goOn := 1, true; goOn && (d.Count == 0 || number <= d.Count); number++ {
		ex, err := d.Session.Ask("", d.Picker)
		if errors.Is(err, practice.ErrNoMore) && (d.Review || number > 1) {
			c.Screen.Line("")
			c.Screen.Say(d.whyNoMore())
			break
		} else if err != nil {
			return err
		}
		goOn = c.askParts(ex, number, d.Count)
		begun := false
		for i := range ex.Current {
			begun = begun || ex.Works[i].Answered()
		}
		if !goOn && !begun { // parts that were finished are still marked
			break
		}
		if err := ex.HandIn(); err != nil {
			return err
		}
		report := ex.Report()
		d.Saved()
		attempts, results = append(attempts, ex.Attempts()...), append(results, report.Results...)
		goOn = c.showFeedback(ex, report, goOn)
	}
	c.showSummary(practice.Summarise(attempts, d.Session.Zone()))
	if !d.Review && len(d.Session.Review().Due) > 0 {
		c.Screen.Say("Go back over what you missed with: gametree practice --review")
	}
	if len(results) > 0 {
		ShowNextStep(c.Screen, results)
	}
	return c.Err()
}

// whyNoMore says why there are no more questions.
func (d Drill) whyNoMore() string {
	if d.Review {
		return d.Session.Review().Headline()
	}
	return "That was the last question of that sort."
}

// askParts asks each part of a question. It reports false if the student quits.
func (c *Console) askParts(ex *practice.Exercise, number, count int) bool {
	for i := range ex.Works {
		heading := fmt.Sprint("Question ", question.LabelOf(number, i, len(ex.Works)))
		if count > 0 {
			heading += fmt.Sprint(" of ", count)
		}
		if i > 0 && !ex.Part(i).Changes(ex.Part(i-1).Problem) {
			c.Screen.Part(heading, &ex.Part(i).Item)
		} else {
			c.Screen.Question(heading, &ex.Part(i).Item)
		}
		if ex.Go(i) != nil || !c.askUntilReadable(ex, i) {
			_ = ex.Edit(i, practice.Edit{Clear: true}) // what was left half done is no answer
			return false
		}
	}
	return true
}

// askUntilReadable takes a readable answer to a part, or a skip. It reports false if the student quits.
func (c *Console) askUntilReadable(ex *practice.Exercise, i int) bool {
	it := &ex.Part(i).Item
	guided := ex.Works[i].Guided()
	if guided && c.Interactive {
		c.Screen.Say("Press Enter to fill it in node by node, or type check to do so and be stopped at your first slip.")
	}
	for {
		line, ok := c.Ask("Answer:", nil)
		command := strings.ToLower(line)
		pressedEnter := command == "" && c.Interactive
		wantsGuide := command == "walk" || command == "check" || pressedEnter
		switch {
		case !ok || isQuit(command):
			return false
		case command == "skip":
			return true
		case command != "?" && c.explains(line):
		case command == "hint":
			c.hint(ex, i)
		case guided && wantsGuide:
			c.stopAtSlips = command == "check"
			return (&guidedEntry{Console: c, exercise: ex, part: i}).run() == finished
		case question.IsBlank(line) || command == "help" || command == "?":
			c.Screen.Say("Type an answer such as " + it.Example() + ", or hint, skip or quit.")
		case grader.Trouble(it, line) != "":
			c.Screen.Say(grader.Trouble(it, line))
		default:
			return ex.Edit(i, practice.Type(line)) == nil
		}
	}
}

func (c *Console) hint(ex *practice.Exercise, i int) {
	if _, more := ex.Hints(i); !more {
		c.Screen.Say("There are no more hints.")
		return
	}
	_ = ex.Hint(i) // nobody else can end an exercise that has no slot
	given, _ := ex.Hints(i)
	c.Screen.Hang("Hint: ", given[len(given)-1])
}

func isQuit(line string) bool {
	return slices.Contains([]string{"quit", "exit", "q"}, strings.ToLower(line))
}

// showFeedback shows how each part was marked. It reports whether the student goes on.
func (c *Console) showFeedback(ex *practice.Exercise, report *grader.Report, goOn bool) bool {
	for i := range report.Results {
		result, label := &report.Results[i], ""
		if letter := result.Label.Letter(); letter != "" {
			label = "(" + letter + ") "
			c.Screen.Line("")
		}
		c.Screen.Result(label, result)
		if ex.Works[i].Stopped {
			c.Screen.Hang("  ", practice.StoppedNote)
		}
		if goOn && result.Status != grader.Correct {
			goOn = c.offerSteps(result)
		}
	}
	return goOn
}

func (c *Console) showSummary(p practice.Progress) {
	c.Screen.Line("")
	c.Screen.Say(fmt.Sprintf("This session: %d of %d right, %d skipped.", p.Correct, p.Answered, p.Skipped))
	if len(p.Mistakes) > 0 {
		c.Screen.Say(fmt.Sprintf("Watch for this: %s. %s", p.Mistakes[0].Name.Title(), p.Mistakes[0].Advice))
	}
	c.Screen.Say("See how you are doing over time with: gametree progress")
}
