package page

import (
	"fmt"
	"slices"
	"strconv"

	"gametree/practice"
)

type progressView struct {
	Headline string              `json:"headline"`
	Figures  [][2]string         `json:"figures,omitempty"`
	Review   string              `json:"review"`
	Due      int                 `json:"due"`
	Charts   []practice.Chart    `json:"charts"`
	Mocks    []practice.PastMock `json:"mocks"`
}

func (e *Engine) progress(struct{}) (progressView, error) {
	p := e.session.Progress()
	view := progressView{
		Headline: p.Headline(), Review: p.Review.Headline(), Due: len(p.Review.Due), Mocks: p.Mocks,
		Charts: slices.Insert(p.Charts(), 0, e.course.Charts()...),
	}
	if p.Answered > 0 {
		view.Figures = [][2]string{
			{fmt.Sprintf("%.0f%%", 100*p.Accuracy), "right"},
			{strconv.Itoa(p.Answered), "answered"},
			{practice.Span(1000 * p.Spent).String(), "time spent"},
		}
	}
	return view, nil
}

func (e *Engine) exportProgress(struct{}) (string, error) {
	data, err := e.session.Export()
	return string(data), err
}

type importRequest struct {
	Text string `json:"text"`
}

func (e *Engine) importProgress(request importRequest) (string, error) {
	count, err := e.session.Import([]byte(request.Text))
	if err != nil {
		return "", fmt.Errorf("nothing was brought in from that file: %w", err)
	}
	return count.String(), nil
}
