package practice

import (
	"fmt"
	"slices"
)

// Chart is a titled bar chart.
type Chart struct {
	Title string `json:"title"`
	Bars  []Bar  `json:"bars"`
}

// Bar is one line of a chart.
type Bar struct {
	Label  string  `json:"label"`
	Share  float64 `json:"share"` // from 0 to 1
	Text   string  `json:"text"`
	Advice string  `json:"advice,omitempty"`
}

// Charts returns the charts that the terminal and the web page both show.
func (p *Progress) Charts() []Chart {
	const mostDays, mostMistakes = 14, 5
	kinds, slowest := slices.Clone(p.Kinds), 1.0
	for i, kind := range kinds {
		kinds[i].Name, slowest = KindName(kind.Name).Title(), max(slowest, kind.Seconds)
	}
	paceBar := func(g Group) Bar {
		return Bar{Label: g.Name, Share: g.Seconds / slowest, Text: fmt.Sprintf("%.0f s", g.Seconds)}
	}
	mistakeBar := func(m MistakeCount) Bar {
		return Bar{m.Name.Title(), float64(m.Count) / float64(p.Mistakes[0].Count), fmt.Sprint("×", m.Count), m.Advice}
	}
	charts := []Chart{
		chartOf("Accuracy by kind, weakest first", kinds, accuracyBar),
		chartOf("Time by kind (median)", kinds, paceBar),
		chartOf("Commonest mistakes", p.Mistakes[:min(len(p.Mistakes), mostMistakes)], mistakeBar),
		chartOf("Trend, by answers from your first", p.Trend, accuracyBar),
	}
	if len(p.Days) > 1 {
		charts = append(charts, chartOf("Accuracy by day", latest(p.Days, mostDays), accuracyBar))
	}
	return slices.DeleteFunc(charts, func(chart Chart) bool { return len(chart.Bars) == 0 })
}

func chartOf[Row any](title string, rows []Row, barOf func(Row) Bar) Chart {
	chart := Chart{Title: title}
	for _, row := range rows {
		chart.Bars = append(chart.Bars, barOf(row))
	}
	return chart
}

func accuracyBar(g Group) Bar {
	counts := fmt.Sprintf("%d of %d", g.Correct, g.Answered)
	if g.Partly > 0 {
		counts += fmt.Sprintf(", %d partly", g.Partly)
	}
	return Bar{Label: g.Name, Share: g.Accuracy, Text: fmt.Sprintf("%.0f%% (%s)", 100*g.Accuracy, counts)}
}
