package gradebook

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gametree/exam"
	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
	"gametree/solver"
	"gametree/tree"
)

// furtherKeys returns, by label on the paper, a copy of the part for each Accept ruling on it, with that ruling's key.
func (t *terms) furtherKeys(paper *paper.Paper) map[question.Label][]*question.Part {
	further := map[question.Label][]*question.Part{}
	for _, r := range t.accepted {
		for _, label := range r.labelsOn(paper) {
			if other, err := r.rekey(paper.Part(label), t.first.Part(r.Question)); err == nil {
				further[label] = append(further[label], other)
			}
		}
	}
	return further
}

// acceptedIn returns an Accept ruling for each answer in a student's report that earned marks by an accepted key. Each
// ruling's Question is the label on the student's own paper.
func (t *terms) acceptedIn(report *grader.Report) (rulings []Ruling) {
	for _, r := range t.accepted {
		for i := range report.Results {
			if marked := &report.Results[i]; marked.Accepted && r.Question.Covers(report.Paper.Unshuffled(marked.Label)) {
				rulings = append(rulings, Ruling{Act: Accept, Question: marked.Label, Rules: r.Rules, Why: r.Why})
			}
		}
	}
	return rulings
}

// rekey returns a copy of a part whose key is what an Accept ruling makes right.
// The model is the part on the exam's first paper, whose options a typed answer's letters refer to.
func (r Ruling) rekey(part, model *question.Part) (*question.Part, error) {
	if r.Rules != nil {
		return underRules(part, r.Rules)
	}
	if model == nil || part.Fingerprint != model.Fingerprint {
		return nil, errDiffers
	}
	answer, err := model.Read(r.Text)
	if err != nil {
		return nil, err
	}
	if chosen, ok := answer.(question.Choice); ok {
		var own question.Choice
		for i, option := range model.Options {
			at := slices.IndexFunc(part.Options, func(other question.Answer) bool { return other.String() == option.String() })
			if chosen.Has(i) && at < 0 {
				return nil, errDiffers
			} else if chosen.Has(i) {
				own |= question.Option(at)
			}
		}
		answer = own
	}
	other := *part
	other.Key = []question.Answer{answer}
	return &other, nil
}

// RootRule is the key in Ruling.Rules that says who moves first. The other keys are the names in solver.AllRules.
const RootRule = "root"

// underRules returns a copy of a part with its key solved again, after the changes to its rules (see Ruling.Rules).
func underRules(part *question.Part, rules map[string]string) (*question.Part, error) {
	if !part.Solved() {
		return nil, errNoKey
	}
	other := *part
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if err := setRule(&other.Problem, name, rules[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := errors.Join(other.Rules.Check(), other.Kind.Traits().Check(other.Problem)); err != nil {
		return nil, err
	}
	if other.Key = other.Solve(solver.NoMistake); len(other.Key) == 0 || !other.Checkable() {
		return nil, errNoKey
	}
	return &other, nil
}

func setRule(p *question.Problem, name, text string) error {
	if name == RootRule {
		top, err := tree.ParsePlayer(text)
		if err == nil && top != p.Tree.Top {
			p.Tree, err = tree.Parse(p.Tree.String(), top)
		}
		return err
	}
	for _, rule := range solver.AllRules() {
		if rule.Name == name {
			return rule.Set(&p.Rules, text)
		}
	}
	return errors.New("there is no such rule")
}

var (
	errDiffers = errors.New("the question is another than on the first paper")
	errNoKey   = errors.New("no answer on offer is right under those rules")
)

// checkAccept refuses an Accept ruling whose answer or rules cannot be applied to every paper of an edition.
func checkAccept(r *Ruling, edition *exam.Edition) error {
	var model *question.Part
	if (r.Rules == nil) == question.IsBlank(r.Text) {
		return errors.New("give either the answer to accept, or the rules to accept")
	}
	if r.Rules == nil {
		var err error
		if model, err = onePart(&edition.Papers[0], r.Question); err != nil {
			return err
		} else if model.ByHand() {
			return fmt.Errorf("question %s is marked by hand, so it has no key to add to", r.Question)
		}
		if err := r.checkReadable(model); err != nil {
			return err
		}
	}
	for i := range edition.Papers {
		paper := &edition.Papers[i]
		for _, label := range r.labelsOn(paper) {
			if _, err := r.rekey(paper.Part(label), model); errors.Is(err, errDiffers) {
				return exam.Refuse(exam.AcceptRules, "question %s is not the same on every paper", r.Question)
			} else if err != nil && !errors.Is(err, errNoKey) {
				return fmt.Errorf("question %s cannot be solved under those rules: %w", r.Question, err)
			}
		}
	}
	return nil
}
