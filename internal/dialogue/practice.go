package dialogue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gametree/grader"
	"gametree/internal/history"
	"gametree/internal/practice"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/templates/terminal"
)

// Session is a run of practice questions.
type Session struct {
	Picker practice.Picker
	Log    *history.Log
	Count  int // 0 to go on until the student quits
	Now    func() time.Time
}

// Practise asks questions, marks each at once, and sums up at the end.
func (d *Dialogue) Practise(s Session) error {
	d.Screen.Say("Type your answer, or hint, skip or quit.")
	past, start := s.Log.Past, len(s.Log.Past)
	for number, goOn := 1, true; goOn && (s.Count == 0 || number <= s.Count); number++ {
		q, err := s.Picker.Next(past)
		if errors.Is(err, practice.ErrNoMore) && number > 1 {
			d.Screen.Line("\nThat was the last question of that sort.")
			break
		} else if err != nil {
			return err
		}
		heading := fmt.Sprint("Question ", number)
		if s.Count > 0 {
			heading += fmt.Sprint(" of ", s.Count)
		}
		d.Screen.Question(heading, &q.Item)
		asked := s.Now()
		typed, hints, answered := d.askUntilReadable(&q)
		if !answered {
			break
		}
		result := grader.Mark(&q, typed, question.GATE)
		past = append(past, s.Log.Add(history.Answer{Result: &result, At: s.Now(), Took: s.Now().Sub(asked), Hinted: hints > 0}))
		d.Screen.Result("", &result)
		if result.Status != grader.Correct {
			goOn = d.offerSteps(&result)
		}
	}
	summary := history.Summarise(past[start:], time.UTC)
	d.Screen.Line("")
	d.Screen.Say(fmt.Sprintf("This session: %d of %d right, %d skipped.", summary.Correct, summary.Answered, summary.Skipped))
	if len(summary.Mistakes) > 0 {
		d.Screen.Say(fmt.Sprintf("Watch for %s. %s", summary.Mistakes[0].Mistake, summary.Mistakes[0].Advice))
	}
	d.Screen.Say("See how you are doing over time with: gametree progress")
	return d.Err()
}

// askUntilReadable returns a readable answer, or nothing for a skip. It reports false if the student quits.
func (d *Dialogue) askUntilReadable(q *question.Question) (typed string, hints int, ok bool) {
	for {
		line, ok := d.Ask("Answer:", nil)
		switch command := strings.ToLower(line); {
		case !ok || isQuit(command):
			return "", hints, false
		case command == "skip":
			return "", hints, true
		case command == "hint":
			d.Screen.Hang("Hint: ", practice.Hint(q, hints))
			hints++
		case grader.IsBlank(line) || command == "help" || command == "?":
			d.Screen.Say("Type an answer such as " + q.Example() + ", or hint, skip or quit.")
		case grader.Trouble(&q.Item, line) != "":
			d.Screen.Say(grader.Trouble(&q.Item, line))
		default:
			return line, hints, true
		}
	}
}

func isQuit(line string) bool {
	return slices.Contains([]string{"quit", "exit", "q"}, strings.ToLower(line))
}

// offerSteps offers a person to step through the search. It reports false if they quit.
func (d *Dialogue) offerSteps(result *grader.Result) bool {
	tr := grader.Search(result.Question)
	if tr == nil {
		return true
	}
	if !d.Interactive {
		d.Screen.Line(fmt.Sprintf("  To step through it:\n    gametree solve --steps --root %s --order %s --cutoff %s \\", tr.Tree.Top, tr.Rules.Order, tr.Rules.Cutoff))
		d.Screen.Hang("    ", "'"+strings.ReplaceAll(tr.Tree.String(), ",", ", ")+"'") // a tree may run over lines
		return true
	}
	line, ok := d.Ask("Step through the search? [y/N]", nil)
	if !strings.HasPrefix(strings.ToLower(line), "y") {
		return ok && !isQuit(line)
	}
	departure, _ := result.Departure()
	steps := slices.Collect(tr.Steps())
	for i := 0; i < len(steps); i++ {
		d.Screen.Line("")
		d.Screen.Tree(layout.After(tr, steps[:i+1]))
		d.Screen.Hang(fmt.Sprintf("Step %d of %d: ", i+1, len(steps)), tr.Narrate(steps[i]))
		if departure.Step == i+1 {
			d.Screen.Hang(d.Screen.Paint(terminal.Yellow, "Your way parts here: "), departure.Text)
		}
		line, ok := d.Ask("Enter: on · back · all · done:", nil)
		switch line = strings.ToLower(line); {
		case !ok || line == "quit":
			return false
		case strings.HasPrefix(line, "b"):
			i = max(i-2, -1)
		case strings.HasPrefix(line, "a"):
			d.Screen.Search(tr, true)
			return true
		case line != "":
			return true
		}
	}
	return true
}
