package exam

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gametree/generator"
	"gametree/question"
	"gametree/solver"
)

// replace puts new questions in place of those that the edit names.
func (r *reviser) replace(ctx context.Context) error {
	count, numbers := len(r.Papers[0].Questions), r.edit.Replace
	if trees := r.edit.Trees; trees != nil && len(trees.Sources) != len(numbers) {
		return fmt.Errorf("%s given, to replace %s", question.Count(len(trees.Sources), "tree is", "trees are"),
			question.Count(len(numbers), "question", "questions"))
	}
	group, groups := r.groups()
	for i, number := range numbers {
		if number < 1 || number > count {
			return fmt.Errorf("there is no question %d: the exam has %d", number, count)
		} else if slices.Contains(numbers[:i], number) {
			return fmt.Errorf("question %d is named twice", number)
		}
		old := &r.Papers[0].Questions[number-1]
		made, err := r.replacements(ctx, old, i, groups)
		if err != nil {
			return fmt.Errorf("question %d: %w", number, err)
		}
		if now := &made[0].Questions[0]; now.Rules != old.Rules || now.Tree.Top != old.Tree.Top {
			r.observer.note(fmt.Sprintf("question %d has other rules now: %s", number, now.Rules.Brief(now.Tree.Top)))
		}
		addTrees(r.trees, made)
		if err := r.put(number, made, group); err != nil {
			return err
		}
	}
	for i := 0; i < len(r.Papers) && len(numbers) > 0; i++ {
		r.ids.give(&r.Papers[i], i)
	}
	return nil
}

// groups numbers the papers by the questions that they have, in whatever order.
// It also returns how many groups there are.
func (r *reviser) groups() ([]int, int) {
	group, known := make([]int, len(r.Papers)), map[string]int{}
	for i, paper := range r.Papers {
		prints := make([]question.Fingerprint, len(paper.Questions))
		for n := range prints {
			prints[n] = paper.Questions[n].Fingerprint
		}
		slices.Sort(prints)
		key := fmt.Sprint(prints)
		if _, seen := known[key]; !seen {
			known[key] = len(known)
		}
		group[i] = known[key]
	}
	return group, len(known)
}

// replacements makes the i-th new question for each group of papers, each as a paper of its own.
func (r *reviser) replacements(ctx context.Context, old *question.Question, i, groups int) ([]question.Paper, error) {
	request := generator.Request{Papers: groups, Exclude: r.trees, Holds: holds(r.Printing)}
	request.Seed = r.seed + generator.Seed(fmt.Sprint("\nreplacement ", i))
	if r.Printing.SelfCheck {
		request.Seed = selfCheckSeed(request.Seed)
	}
	section := generator.Section{Count: 1, Marks: r.edit.Marks}
	if trees := r.edit.Trees; trees != nil {
		section.Trees = &generator.OwnTrees{Name: trees.Name, Sources: trees.Sources[i : i+1]}
	} else if !r.edit.Spec.Given(generator.Settings()...) {
		request.Sections = []generator.Section{{Count: 1, Marks: r.edit.Marks, Like: old, Beside: r.Papers[0].Questions}}
		made, err := Draw(ctx, "", request, r.observer)
		if err == nil || ctx.Err() != nil {
			return made, err
		}
		// A game has few positions of one size.
		r.observer.note("there is no other tree just like that of a question that is replaced, so the new one differs more")
	}
	if section.Marks == 0 {
		section.Marks = old.Marks()
	}
	var err error
	for _, section.Spec = range specsLike(old, r.edit.Spec) {
		var notes []string
		keep := Observer{Progress: r.observer.Progress, Note: func(more ...string) { notes = append(notes, more...) }}
		var made []question.Paper
		request.Sections = []generator.Section{section}
		made, err = Draw(ctx, "", request, keep)
		if err == nil || ctx.Err() != nil {
			r.observer.note(notes...)
			return made, err
		}
	}
	return nil, err
}

// specsLike returns a spec filled in from an old question,
// then with less and less of that: its rules, those that suit any search, and nothing.
func specsLike(old *question.Question, asked generator.Spec) []generator.Spec {
	inherit := func(spec generator.Spec, setting generator.Setting, text string) generator.Spec {
		if text != "" && !asked.Given(setting) {
			_ = spec.Set(setting, text) // it comes from a question that was read
		}
		return spec
	}
	ruled := inherit(asked, generator.SetRoot, old.Tree.Top.String())
	usual := inherit(inherit(ruled, "order", old.Rules.Order.String()), "cutoff", old.Rules.Cutoff.String())
	if asked.Given(generator.SetSyllabus) { // which has its own searches and kinds
		return []generator.Spec{usual, asked}
	}
	for _, rule := range solver.AllRules() {
		ruled = inherit(ruled, generator.Setting(rule.Name), rule.Get(old.Rules))
	}
	kind, form := ruled, ""
	if game := old.Tree.Game; game != nil {
		kind = inherit(kind, generator.SetGame, game.Name)
	}
	switch kinds := strings.ReplaceAll(old.KindName(), "+", ","); {
	case asked.Given(generator.SetKind, generator.SetParts):
	case len(old.Parts) > 1:
		kind = inherit(kind, generator.SetParts, kinds)
	default:
		kind = inherit(kind, generator.SetKind, kinds)
	}
	if len(old.Parts) == 1 && !asked.Given(generator.SetParts) {
		form = old.Parts[0].Form.String()
	}
	formed, level := inherit(kind, generator.SetForm, form), old.Difficulty().String()
	return []generator.Spec{
		inherit(formed, generator.SetDifficulty, level), inherit(kind, generator.SetDifficulty, level),
		formed, kind, ruled, usual, asked,
	}
}

// put puts each group's new question on its papers, wherever the old one stood.
func (r *reviser) put(number int, made []question.Paper, group []int) error {
	parts := len(r.Papers[0].Questions[number-1].Parts)
	for i := range r.Papers {
		paper, fresh := &r.Papers[i], &made[group[i]]
		q, place := fresh.Questions[0], number-1
		if paper.Order != nil {
			if len(q.Parts) != parts {
				return fmt.Errorf("the exam is shuffled, so question %d must keep its %s",
					number, question.Count(parts, "part", "parts"))
			}
			options, _ := generator.Shuffled(fresh, r.seed.Rand(fmt.Sprint("options ", number, paper.Set, paper.Order)))
			q, place = options[0], slices.Index(paper.Order, number)
		}
		paper.Questions = slices.Clone(paper.Questions)
		paper.Questions[place] = q
	}
	return nil
}
