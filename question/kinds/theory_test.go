package kinds_test

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

// theoryClaims returns the true and the false wording of each fact.
func theoryClaims() (pairs [][2]question.Claim) {
	judge, _ := question.JudgeOf(kinds.Theory, question.MCQ)
	view := judge.View(question.Problem{}, solver.NoMistake)
	for family := range view.Families() {
		var pair [2]question.Claim
		for i := range pair {
			option, _ := view.Propose(family, i == 0, nil, nil)
			pair[i], _ = option.(question.Claim)
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// Records name their claims, so every name that the evidence lists must stay, and mean what it did.
func TestEveryClaimHasEvidence(t *testing.T) {
	definitions := []string{"zero-sum", "belief-state"}
	samples := randomSamples()
	pairs := theoryClaims()
	if want := len(laws) + len(examples) + len(definitions); len(pairs) != want || want < 30 {
		t.Errorf("there are %d facts, and evidence for %d", len(pairs), want)
	}
	for _, pair := range pairs {
		name, drawn := pair[0].Record().Form, question.Illustrations([]question.Answer{pair[1]})
		switch {
		case laws[name] != nil:
			refuted := false
			for _, s := range samples {
				first, second := laws[name](s)
				if !first {
					t.Fatalf("%q fails on %s", pair[0], s.Tree)
				}
				refuted = refuted || !second
			}
			if !refuted {
				t.Errorf("nothing refutes %q", pair[1])
			}
		case examples[name] != nil:
			if len(drawn) != 1 || !examples[name](sample{drawn[0]}) {
				t.Errorf("the key draws nothing that refutes %q", pair[1])
			}
		case !slices.Contains(definitions, name):
			t.Errorf("%s has no evidence", name)
		}
	}
}

func TestAStoredClaimIsJudgedByItsNameAndNotItsWords(t *testing.T) {
	const line = `{"format":2,"kind":"theory","form":"msq","difficulty":"easy","marks":1,"order":"ltr","cutoff":"ge",` +
		`"options":["a","b","c","d"],"claims":[{"claim":"start","picks":[1]},{"claim":"depth-first","picks":[0]},` +
		`{"claim":"deep-cutoff","picks":[1]},{"claim":"zero-sum","picks":[0]}],"key":"B;D"}`
	q, err := question.ParseRecord([]byte(line), kinds.Parse)
	if err != nil || q.Fault() != nil {
		t.Fatal(err, q.Fault())
	}
	if solution := q.Parts[0].Explain(); solution.Trace == nil || len(solution.Reasons) != 4 {
		t.Errorf("the key has no example, or not four reasons: %+v", solution)
	}
	for old, changed := range map[string]string{`"start"`: `"unheard-of"`, `[1]`: `[2]`} {
		if _, err := question.ParseRecord([]byte(strings.Replace(line, old, changed, 1)), kinds.Parse); err == nil {
			t.Errorf("%s is read", changed)
		}
	}
}

func TestEveryClaimIsReadWhenQuoted(t *testing.T) {
	pairs := theoryClaims()
	for i := range 2 * len(pairs) {
		var options []question.Answer
		for j := range question.OptionCount {
			options = append(options, pairs[(i/2+j)%len(pairs)][(i+j)%2])
		}
		var q question.Part
		q.Set(kinds.Theory, question.MSQ, question.Easy, &question.Problem{}, options)
		for j, option := range options {
			if r := grader.Mark(&q, option.Display(), question.GATE); !question.Option(j).Accepts(r.Answer) {
				t.Errorf("%q is read as %v (%v)", option, r.Answer, r.Problem)
			}
		}
	}
}

// A guesser picks at random among the options that have some word, or among those that lack it.
func TestNoWordTellsTheTrueClaim(t *testing.T) {
	mix, err := generator.NewMix(examtest.Spec(t, "kind=theory form=mcq"), generator.ForBank)
	var questions []question.Part
	for rng := generator.Seed("test").Rand("words"); len(questions) < 2000 && err == nil; {
		var q question.Question
		q, err = mix.Draw(rng)
		questions = append(questions, q.Parts...)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, words := range []string{"always|never|only|every", "always", "never", "can|may|sometimes", "not|none"} {
		pattern := regexp.MustCompile(`\b(` + words + `)\b`)
		for _, wanted := range []bool{true, false} {
			wins := 0.0
			for _, q := range questions {
				var picks []question.Answer
				for i, option := range q.Options {
					if pattern.MatchString(option.String()) == wanted {
						picks = append(picks, question.Option(i))
					}
				}
				if len(picks) == 0 {
					wins += 0.25
				} else if question.Accepted(picks, q.Key[0]) {
					wins += 1 / float64(len(picks))
				}
			}
			share := wins / float64(len(questions))
			if t.Logf("%s %t: %.3f", words, wanted, share); math.Abs(share-0.25) > 0.04 {
				t.Errorf("going by %q wins %.0f%%", words, 100*share)
			}
		}
	}
}

func TestAPaperDoesNotRepeatAClaim(t *testing.T) {
	for _, paper := range examtest.Exam(t, "kind=theory", 20, 3).Papers {
		var names []string
		for _, part := range paper.Parts() {
			names = append(names, part.ClaimNames()...)
		}
		if slices.Sort(names); len(slices.Compact(slices.Clone(names))) != 12 {
			t.Errorf("a paper has %v", names)
		}
	}
}
