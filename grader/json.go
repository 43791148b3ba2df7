package grader

import (
	"encoding/json"

	"gametree/question"
	"gametree/solver"
)

// MarshalJSON writes the report as grade --json prints it.
func (r *Report) MarshalJSON() ([]byte, error) {
	type result struct {
		Number   int              `json:"number"`
		ID       question.ID      `json:"id"`
		Kind     string           `json:"kind"`
		Form     string           `json:"form"`
		Status   Status           `json:"status"`
		Score    Score            `json:"score"`
		Max      json.Number      `json:"max"`
		Typed    string           `json:"typed"`
		Answer   *string          `json:"answer"`
		Key      string           `json:"key"`
		Mistakes []solver.Mistake `json:"mistakes"`
		Feedback []string         `json:"feedback"`
	}
	results := make([]result, len(r.Results))
	for i := range r.Results {
		from, q := &r.Results[i], r.Results[i].Question
		results[i] = result{
			from.Number, q.ID, q.Kind.Traits().Name, q.Form.String(), from.Status, from.Score, json.Number(from.Max().String()),
			from.Typed, nil, q.Key[0].String(), append([]solver.Mistake{}, from.Mistakes...), append([]string{}, from.Feedback()...),
		}
		if from.Answer != nil {
			results[i].Answer = new(from.Answer.String())
		}
	}
	return json.Marshal(struct {
		Paper     question.PaperID  `json:"paper"`
		Student   *question.Student `json:"student,omitempty"`
		Scheme    string            `json:"scheme"`
		Score     Score             `json:"score"`
		Max       json.Number       `json:"max"`
		Questions []result          `json:"questions"`
	}{r.Paper.ID, r.Paper.Student, r.Scheme.String(), r.Score, json.Number(r.Max.String()), results})
}
