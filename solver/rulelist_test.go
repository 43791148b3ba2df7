package solver_test

import (
	"strings"
	"testing"

	"gametree/solver"
)

func TestLimitsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"3,7": "3 to 7", "(-INF, 2.5)": "−∞ to 2.5", "−∞,+∞": "−∞ to +∞", "7,3": "is empty", "3": "not a window",
	} {
		got, err := solver.ParseWindow(text)
		if err == nil && got.Display() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("window %s: got %s, %v", text, got.Display(), err)
		}
	}
	for text, want := range map[string]string{
		"-2..2": "−2 to 2", "0.5 .. 1": "0.5 to 1", "2..2": "must be below", "0..inf": "two numbers", "0...5": "two numbers",
	} {
		got, err := solver.ParseBounds(text)
		if err == nil && got.Display() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("bounds %s: got %s, %v", text, got.Display(), err)
		}
	}
	if rulesOf(t, "window=-inf,inf") != (solver.Rules{}) || rulesOf(t, "bounds=0..1.0") != rulesOf(t, "bounds=0..1") {
		t.Error("equal rules compare unequal")
	}
}

func TestEveryRuleReadsWhatItSpells(t *testing.T) {
	for _, rule := range solver.AllRules() {
		if len(rule.Titles) != len(rule.Choices) {
			t.Errorf("%s has titles %q for %q", rule.Name, rule.Titles, rule.Choices)
		}
		for i, choice := range rule.Choices {
			var rules solver.Rules
			if err := rule.Set(&rules, choice); err != nil {
				t.Fatalf("%s %s: %v", rule.Name, choice, err)
			}
			if isDefault := rules == (solver.Rules{}); isDefault != (i == 0) {
				t.Errorf("%s %s gives %+v, but the first choice alone is the default", rule.Name, choice, rules)
			}
			if got := rule.Get(rules); got != choice && (i > 0 || got != "") {
				t.Errorf("%s %s is spelled %q", rule.Name, choice, got)
			}
			before := rules
			err := rule.Set(&rules, "nonsense")
			if err == nil || rules != before {
				t.Errorf("%s nonsense gives %+v, %v", rule.Name, rules, err)
			}
		}
	}
}
