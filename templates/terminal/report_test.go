package terminal_test

import (
	"strings"
	"testing"

	"gametree/internal/examtest"
	"gametree/templates/terminal"
)

func TestAQuestionStatesTheRulesThatNoLessonTeaches(t *testing.T) {
	for setting, want := range map[string]string{
		"kind=pruned-count":                   "MAX first, left to right, cut when α ≥ β",
		"kind=pruned-count returns=bound":     "clamped to the α and β that it was entered with",
		"kind=pruned-count search=negamax":    "hands a child the window (−β, −α)",
		"kind=node-window bounds=-10..10":     "The search starts with α = −10, β = 10",
		"kind=evaluated-leaves search=sss":    "The entry with the highest merit is taken next",
		"kind=pruned-leaves search=deepening": "ties and the last ply keep their order",
	} {
		var out strings.Builder
		terminal.Screen{Out: &out, Width: 1000}.Question("Question 1", &examtest.Questions(t, setting, 1)[0].Item)
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s: %q is not in\n%s", setting, want, &out)
		}
	}
}
