package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/templates/terminal"
)

// Print writes the report for reading.
func (r *Report) Print(s terminal.Screen) {
	s.Say(fmt.Sprintf("%s solved again: %s, %s.",
		question.Count(r.Questions-r.Unchecked, "question", "questions"),
		question.Count(r.WrongKeys, "wrong key", "wrong keys"), question.Count(r.Duplicates, "duplicate", "duplicates")))
	for _, fault := range r.Faults {
		s.Hang("  ✗ ", fault)
	}
	if more := r.WrongKeys + r.Duplicates - len(r.Faults); more > 0 {
		s.Line(fmt.Sprintf("  and %d more", more))
	}
	if r.Shared > 0 {
		s.Say(fmt.Sprintf("Also in an earlier paper: %d.", r.Shared))
	}
	if r.Unchecked > 0 {
		s.Say(fmt.Sprintf("%d more could not be checked in full: a teacher or another program wrote them.", r.Unchecked))
	}
	s.Line("")
	list := func(label string, tallies []Tally) {
		parts := make([]string, len(tallies))
		for i, tally := range tallies {
			parts[i] = fmt.Sprintf("%s ×%d", shortened(tally.Name), tally.Count)
		}
		if len(parts) > 0 {
			s.Hang(padded(label), strings.Join(parts, " | "))
		}
	}
	list("Kinds", r.Kinds)
	list("Forms", r.Forms)
	list("Difficulties", r.Difficulties)
	for _, kind := range r.Answers {
		s.Line("\n" + s.Paint(terminal.Bold, kind.Kind))
		recurring := slices.DeleteFunc(slices.Clone(kind.Commonest), func(t Tally) bool { return t.Count == 1 })
		list("  commonest answers", recurring[:min(len(recurring), 5)])
		list("  MCQ keys", kind.Letters)
		list("  MSQ right options", kind.RightInMSQ)
		var best []string
		for _, strategy := range kind.Blind[:min(len(kind.Blind), 3)] {
			best = append(best, fmt.Sprintf("%s %.0f%%", strategy.Name, 100*strategy.Wins))
		}
		if len(best) > 0 {
			s.Hang(padded("  best blind guesses"), strings.Join(best, ", ")+" of "+question.Count(kind.MCQs, "MCQ", "MCQs"))
		}
		if len(kind.Fixed) > 0 {
			best := slices.MaxFunc(kind.Fixed, func(a, b Fixed) int { return cmp.Compare(a.Earns, b.Earns) })
			s.Hang(padded("  best fixed answer"), best.describe())
		}
	}
	s.Line("")
	s.Say("By chance a blind guess wins 25% of MCQs. Over fewer than some hundreds of questions, " +
		"the best of many strategies or fixed answers does well by luck alone.")
}

func (f Fixed) describe() string {
	return fmt.Sprintf("%q earns %.0f%% of the marks on %s, under the scheme %s. "+
		"A key picked at random from those for trees of the same size earns %.0f%%.",
		shortened(f.Answer), 100*f.Earns, question.Count(f.Questions, "question", "questions"), f.Scheme, 100*f.Chance)
}

func shortened(answer string) string {
	if start := fmt.Sprintf("%.40s", answer); start != answer {
		return start + "…"
	}
	return answer
}

func padded(label string) string { return fmt.Sprintf("%-22s", label) }
