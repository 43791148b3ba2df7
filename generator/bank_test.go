package generator_test

import (
	"bytes"
	"flag"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/internal/audit"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

func request(t testing.TB, settings string, count, jobs int) generator.Bank {
	t.Helper()
	mix, err := generator.NewMix(examtest.Spec(t, settings), generator.ForBank)
	if err != nil {
		t.Fatal(err)
	}
	return generator.Bank{Mix: mix, Count: count, Seed: "test", Jobs: jobs}
}

func bank(t *testing.T, settings string, count, jobs int, exclude question.TreeSet) ([]byte, error) {
	t.Helper()
	var out bytes.Buffer
	b := request(t, settings, count, jobs)
	b.Exclude = exclude
	err := b.Write(t.Context(), &out)
	return out.Bytes(), err
}

func audited(t *testing.T, settings string, count int) *audit.Report {
	t.Helper()
	data, err := bank(t, settings, count, 2, nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := audit.Run(paper.ReadBank(bytes.NewReader(data)))
	if err != nil || !report.OK() || report.Questions != count {
		t.Fatalf("%s: %v %+v", settings, err, report)
	}
	return report
}

func TestBankBytesDependOnlyOnTheSeed(t *testing.T) {
	// best-case runs dry early, so repeats are dropped along the way.
	one, _ := bank(t, "kind=all", 1200, 1, nil)
	many, _ := bank(t, "kind=all", 1200, 7, nil)
	fewer, _ := bank(t, "kind=all", 300, 3, nil)
	if !bytes.Equal(one, many) || !bytes.HasPrefix(one, fewer) || bytes.Count(one, []byte("\n")) != 1200 ||
		bytes.Count(fewer, []byte("\n")) != 300 {
		t.Error("the banks differ")
	}
}

func TestExcludedQuestionsStayOutInAnyForm(t *testing.T) {
	const tiny = "kind=root-value depth=2 branching=2 values=0..3"
	used, trees := question.TreeSet{}, map[string]bool{}
	for _, q := range examtest.Questions(t, tiny+" form=mcq", 10) {
		used = used.With(new(question.Join(q)).TreeHash())
		trees[q.Tree.String()] = true
	}
	data, err := bank(t, tiny+" form=nat", 14, 2, used)
	for entry, err := range paper.ReadBank(bytes.NewReader(data)) {
		if err != nil {
			t.Fatal(err)
		}
		trees[entry.Tree.String()] = true
	}
	if err != nil || len(trees) != 24 {
		t.Errorf("%v; %d trees in all", err, len(trees))
	}
}

func TestNoBlindStrategyWinsMoreThan35Percent(t *testing.T) {
	for _, kind := range []string{"root-value", "pruned-count", "pruned-leaves"} {
		for _, more := range []string{"difficulty=easy", "difficulty=hard", "depth=3 branching=3",
			"root=min ragged=true"} {
			t.Run(kind+" "+more, func(t *testing.T) {
				t.Parallel()
				best := audited(t, "form=mcq kind="+kind+" "+more, 1500).Answers[0].Blind[0]
				if t.Logf("%s wins %.1f%%", best.Name, 100*best.Wins); best.Wins > 0.35 {
					t.Fail()
				}
			})
		}
	}
}

var guesses = flag.Int("guesses", 1000, "how many mcqs of each kind TestEveryMCQResistsGuessing audits")

// The limit is 29% of 5,000, and for fewer it allows for their greater luck.
func TestEveryMCQResistsGuessing(t *testing.T) {
	for _, kind := range kinds.All() {
		if !slices.Contains(kind.Traits().Forms, question.MCQ) {
			continue
		}
		t.Run(kind.Traits().Name, func(t *testing.T) {
			t.Parallel()
			count, limit := *guesses, 0.29+1.5*max(0, 1/math.Sqrt(float64(*guesses))-1/math.Sqrt(5000))
			settings := "form=mcq kind=" + kind.Traits().Name
			if kind == kinds.BestCase { // the usual sizes are too few to measure
				settings, count, limit = settings+" branching=2..60", 240, 0.35
			}
			best := audited(t, settings, count).Answers[0].Blind[0]
			t.Logf("%s wins %.1f%%", best.Name, 100*best.Wins)
			if best.Wins > limit {
				t.Fail()
			}
		})
	}
}

func TestOtherRulesLeaveNoEasyGuess(t *testing.T) {
	for _, settings := range []string{"kind=root-value search=negamax", "kind=unknown-range window=-5,5"} {
		if best := audited(t, "form=mcq "+settings, 3000).Answers[0].Blind[0]; best.Wins > 0.30 {
			t.Errorf("%s: %s wins %.0f%%", settings, best.Name, 100*best.Wins)
		}
	}
	if top := audited(t, "kind=pruned-count game=tictactoe form=nat", 100).Answers[0].Commonest[0]; top.Count > 30 {
		t.Errorf("%s leaves are pruned in %d games of 100", top.Name, top.Count)
	}
}

func TestAnswersAreSpread(t *testing.T) {
	for _, tally := range audited(t, "kind=best-move depth=3 branching=3", 1500).Answers[0].Commonest {
		if tally.Count < 440 || tally.Count > 560 {
			t.Errorf("move %s is best %d times in 1,500", tally.Name, tally.Count)
		}
	}
	for _, kind := range audited(t, "form=msq", 1500).Answers {
		for _, tally := range kind.RightInMSQ {
			if len(kind.RightInMSQ) != 4 || tally.Count < 15 || tally.Count > 375 {
				t.Errorf("%s: %v", kind.Kind, kind.RightInMSQ)
			}
		}
	}
}

func TestPapersFromABank(t *testing.T) {
	data, _ := bank(t, "", 3000, 2, nil)
	from := func(settings string, papers, count int) ([]paper.Paper, error) {
		return generator.PapersFrom(paper.ReadBank(bytes.NewReader(append(data, data...))),
			examtest.Request(t, settings, papers, count))
	}
	papers, err := from("kind=pruned-count,root-value difficulty=easy", 3, 8)
	if err != nil {
		t.Fatal(err)
	}
	for _, paper := range papers {
		for n, q := range paper.Parts() {
			first := papers[0].Parts()[n]
			if q.Kind != first.Kind || q.Form != first.Form || q.Tree.Depth != 2 || q.Kind == kinds.BestMove ||
				!bytes.Contains(data, q.AppendJSON(nil)) {
				t.Errorf("%s", q.AppendJSON(nil))
			}
		}
	}
	if shared := (&paper.Exam{Papers: papers}).Shared(); shared > 0 {
		t.Errorf("%d questions are used twice", shared)
	}
	if _, err := from("root=min", 1, 1); err == nil || !strings.Contains(err.Error(), "0 distinct questions match") {
		t.Error(err)
	}
}

func BenchmarkBank(b *testing.B) {
	for _, form := range []string{"written", "msq", "mcq"} {
		b.Run(form, func(b *testing.B) {
			bank := request(b, "kind=pruned-leaves depth=3 branching=3 form="+form, b.N, 1)
			if err := bank.Write(b.Context(), io.Discard); err != nil {
				b.Fatal(err)
			}
		})
	}
}
