package solver

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"sync"
)

// Rule describes one field of Rules for flags, settings files and records. All three are built from AllRules, so a new
// rule need only be added there.
type Rule struct {
	Name    string
	Title   string   // what a menu calls the rule
	Value   string   // the placeholder for the value in help, such as LO..HI
	Usage   string   // one line of help
	Choices []string // every spelling, default first, if the values are few
	Titles  []string // what a menu calls each choice
	// Set reads a spelling into the rules, and changes nothing if it fails.
	Set func(*Rules, string) error
	// Get returns the spelling. Order and cutoff always have one. Any other
	// rule has "" at its default, and is then left out of records.
	Get func(Rules) string
}

// AllRules lists the rules in the order that records give them. After calls of Set, Rules.Check says whether the values
// go together. The list is shared, and is not to be changed.
func AllRules() []Rule { return allRules() }

var allRules = sync.OnceValue(listRules)

// Unusual yields the name and spelling of each rule that is not at its default.
func (r Rules) Unusual() iter.Seq2[string, string] {
	return func(yield func(name, spelled string) bool) {
		if r == (Rules{}) {
			return
		}
		for _, rule := range AllRules() {
			if spelled := rule.Get(r); spelled != rule.Get(Rules{}) && !yield(rule.Name, spelled) {
				return
			}
		}
	}
}

func listRules() []Rule {
	var names, titles []string
	for _, s := range Searches() {
		names, titles = append(names, s.String()), append(titles, s.Title())
	}
	return []Rule{
		withChoices(func(r *Rules) *Direction { return &r.Order }, "a direction: use ltr or rtl", Rule{
			Name: "order", Choices: []string{"ltr", "rtl"},
			Title: "Direction", Titles: []string{"left to right", "right to left"},
			Usage: "search children left to right, or right to left",
			Get:   func(r Rules) string { return r.Order.String() },
		}),
		withChoices(func(r *Rules) *Cutoff { return &r.Cutoff }, "a cutoff test: use ge (α ≥ β) or gt (α > β)", Rule{
			Name: "cutoff", Choices: []string{"ge", "gt"},
			Title: "Cut when", Titles: []string{"α ≥ β", "α > β"},
			Usage: "stop when α ≥ β, or only when α > β",
			Get:   func(r Rules) string { return r.Cutoff.String() },
		}),
		withChoices(func(r *Rules) *Returns { return &r.Returns },
			"what a node returns: use value (fail-soft), bound (fail-hard) or alpha-beta (its own α or β)", Rule{
				Name: "returns", Choices: []string{"value", "bound", "alpha-beta"}, Title: "A node returns",
				Titles: []string{"its best value (fail-soft)", "a value within α and β (fail-hard)", "its α at MAX, its β at MIN"},
				Usage:  "a node returns its best value (fail-soft), that clamped (fail-hard), or its own α or β",
				Get:    func(r Rules) string { return unlessDefault(r.Returns) },
			}),
		{
			Name: "window", Value: "A,B", Title: "The root's α, β",
			Usage: "start the search with this α and β",
			Set:   setter(ParseWindow, func(r *Rules) *Limits { return &r.Window }),
			Get:   func(r Rules) string { return r.Window.spell(",") },
		},
		{
			Name: "bounds", Value: "LO..HI", Title: "Leaves lie within",
			Usage: "every leaf is known to lie here, so chance nodes prune too (Star1)",
			Set:   setter(ParseBounds, func(r *Rules) *Limits { return &r.Bounds }),
			Get:   func(r Rules) string { return r.Bounds.spell("..") },
		},
		withChoices(func(r *Rules) *Search { return &r.Search }, "a search: use "+strings.Join(names, ", "), Rule{
			Name: "search", Value: "METHOD", Choices: names, Title: "Search", Titles: titles,
			Usage: "search by " + strings.Join(names, ", "),
			Get:   func(r Rules) string { return unlessDefault(r.Search) },
		}),
		withChoices(func(r *Rules) *Moment { return &r.WindowsAt }, "when to give α and β: use entry or final", Rule{
			Name: "windows", Choices: []string{"entry", "final"},
			Title: "Ask for α and β", Titles: []string{"as a node is entered", "as a node is left"},
			Usage: "ask for α and β as a node is entered, or as it is left",
			Get:   func(r Rules) string { return unlessDefault(r.WindowsAt) },
		}),
	}
}

// withChoices completes a rule whose field is an index into its Choices. The rule then reads a choice or its title, in
// any letter case. Any other text gets the error "… is not " + help.
func withChoices[T ~uint8](field func(*Rules) *T, help string, rule Rule) Rule {
	rule.Value = cmp.Or(rule.Value, strings.Join(rule.Choices, "|"))
	rule.Set = func(r *Rules, text string) error {
		for i, choice := range rule.Choices {
			if strings.EqualFold(text, choice) || strings.EqualFold(text, rule.Titles[i]) {
				*field(r) = T(i)
				return nil
			}
		}
		return fmt.Errorf("%q is not %s", text, help)
	}
	return rule
}

// unlessDefault spells a value, or returns "" for its type's zero.
func unlessDefault[T interface {
	~uint8
	String() string
}](value T) string {
	if value == 0 {
		return ""
	}
	return value.String()
}

// setter returns a Rule's Set, which parses a spelling into one field.
func setter(parse func(string) (Limits, error), field func(*Rules) *Limits) func(*Rules, string) error {
	return func(r *Rules, text string) error {
		value, err := parse(text)
		if err != nil {
			return err
		}
		*field(r) = value
		return nil
	}
}
