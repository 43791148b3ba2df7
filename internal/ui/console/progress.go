package console

import (
	"fmt"
	"strconv"
	"time"

	"gametree/practice"
	"gametree/practice/learn"
	"gametree/templates/terminal"
)

// ShowProgress prints a student's charts and past mock tests.
func ShowProgress(screen terminal.Screen, session *practice.Session) {
	p := session.Progress()
	screen.Say(p.Headline())
	if p.Answered == 0 {
		screen.Say("Start with: gametree practice. If the subject is new to you: gametree learn")
	}
	if len(p.Review.Due) > 0 {
		screen.Say(p.Review.Headline() + " To start: gametree practice --review")
	} else if len(p.Review.Later) > 0 {
		screen.Say(p.Review.Headline())
	}
	for _, chart := range append(learn.Open(session).Charts(), p.Charts()...) {
		bars := make([]terminal.Bar, len(chart.Bars))
		for i, bar := range chart.Bars {
			bars[i] = terminal.Bar(bar)
		}
		screen.Chart(chart.Title, bars)
	}
	if len(p.Mocks) > 0 {
		listMocks(screen, p.Mocks)
	}
}

func listMocks(screen terminal.Screen, mocks []practice.PastMock) {
	rows := [][]string{{"", "Started", "Questions", "Score", "Time"}}
	for i, m := range mocks {
		took := m.Took.String()
		if m.TimedOut {
			took += ", ran out"
		}
		score := fmt.Sprintf("%s of %s", m.Score, m.Max)
		rows = append(rows, []string{
			strconv.Itoa(i + 1), m.Started.Format(time.DateOnly + " 15:04"), strconv.Itoa(m.Questions), score, took,
		})
	}
	screen.Line("\n" + screen.Paint(terminal.Bold, "Mock tests"))
	screen.Table(rows)
	screen.Say(fmt.Sprint("For a score sheet and its solutions: gametree progress --mock ", len(mocks)))
}
