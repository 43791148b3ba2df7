package grader

import (
	"encoding/json"

	"gametree/question"
	"gametree/question/paper"
	"gametree/solver"
)

// MarshalJSON writes the report as grade --json prints it.
func (r *Report) MarshalJSON() ([]byte, error) {
	questions, results := make([]questionJSON, len(r.Paper.Questions)), r.Results
	for i := range questions {
		q, scheme := &r.Paper.Questions[i], results[0].Scheme
		questions[i], results = questionOf(i+1, q, results[:len(q.Parts)]), results[len(q.Parts):]
		if scheme != r.Scheme {
			questions[i].Scheme = scheme.String()
		}
	}
	return json.Marshal(struct {
		Paper     paper.ID       `json:"paper"`
		Student   *paper.Student `json:"student,omitempty"`
		Scheme    string         `json:"scheme"`
		Score     Score          `json:"score"`
		Max       json.Number    `json:"max"`
		Questions []questionJSON `json:"questions"`
	}{r.Paper.ID, r.Paper.Student, r.Scheme.String(), r.Score, json.Number(r.Max.String()), questions})
}

// questionJSON is one entry of a report: a question without parts, one part, or a question's total with its Parts.
type questionJSON struct {
	Number int         `json:"number"`
	Part   string      `json:"part,omitempty"`
	ID     question.ID `json:"id"`
	Status Status      `json:"status"`
	Scheme string      `json:"scheme,omitempty"` // set only if it differs from the report's scheme
	Score  Score       `json:"score"`
	Max    json.Number `json:"max"`
	*answerJSON
	Parts []questionJSON `json:"parts,omitempty"`
}

// answerJSON holds the fields that only a single answer has, and a question's total lacks.
type answerJSON struct {
	Kind     string           `json:"kind"`
	Form     string           `json:"form"`
	Typed    string           `json:"typed"`
	Answer   *string          `json:"answer"`
	Key      *string          `json:"key"`
	Mistakes []solver.Mistake `json:"mistakes"`
	Cause    *solver.Mistake  `json:"cause"`
	Slips    []slipJSON       `json:"slips"`
	Carried  bool             `json:"carried,omitempty"`
	Feedback []string         `json:"feedback"`
}

type slipJSON struct {
	Node string `json:"node"`
	What string `json:"what"`
}

func questionOf(number int, q *question.Question, results []Result) questionJSON {
	if len(results) == 1 {
		return partOf(number, &results[0])
	}
	whole := questionJSON{Number: number, ID: q.ID, Status: Overall(results)}
	var most question.Marks
	for i := range results {
		whole.Parts = append(whole.Parts, partOf(number, &results[i]))
		whole.Score, most = whole.Score.Plus(results[i].Score), most+results[i].Max()
	}
	whole.Max = json.Number(most.String())
	return whole
}

func partOf(number int, r *Result) questionJSON {
	answer := &answerJSON{
		Kind: r.Part.Kind.Traits().Name, Form: r.Part.Form.String(), Typed: r.Typed,
		Mistakes: append([]solver.Mistake{}, r.Mistakes...), Slips: []slipJSON{}, Carried: r.Carried,
		Feedback: append([]string{}, r.Feedback().Lines...),
	}
	if !r.Part.ByHand() {
		answer.Key = new(r.Part.Key[0].String())
	}
	if r.Answer != nil {
		answer.Answer = new(r.Answer.String())
	}
	if r.Cause != solver.NoMistake {
		answer.Cause = &r.Cause
	}
	for _, slip := range r.Slips {
		answer.Slips = append(answer.Slips, slipJSON{r.Part.Tree.Label(slip.Node), slip.What.String()})
	}
	return questionJSON{
		Number: number, Part: r.Label.Letter(), ID: r.Part.ID, Status: r.Status, Score: r.Score,
		Max: json.Number(r.Max().String()), answerJSON: answer,
	}
}
