package practice_test

import (
	"flag"
	"testing"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/practice"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

var questions = flag.Int("questions", 80, "how many each simulated student answers")

// sit has a simulated student answer questions, and returns them with the attempts.
func sit(
	t *testing.T, settings string, count int, answer func(*question.Part) string,
) ([]*question.Part, []practice.Attempt) {
	t.Helper()
	picker, err := practice.NewPicker(examtest.Spec(t, settings), generator.Seed("test").Rand(settings))
	must(t, err)
	session := newShelf().open()
	var asked []*question.Part
	for range count {
		ex, err := session.Ask("", picker)
		must(t, err)
		handIn(t, ex, answer(ex.Part(0)))
		asked = append(asked, ex.Part(0))
	}
	return asked, session.Attempts()
}

func TestStudentsMeetTheirMistakeMoreOften(t *testing.T) {
	count := *questions
	mistakes := []solver.Mistake{solver.OpenEnd, solver.TriggerCounted, solver.NoDeepCutoffs}
	if count >= 400 { // the rarer ones take that long to show
		mistakes = solver.AllMistakes()[:solver.WrongBound]
	}
	for _, m := range mistakes {
		t.Run(m.String(), func(t *testing.T) {
			t.Parallel()
			share := func(settings string) float64 {
				exposed := 0.0
				sit(t, settings, count, func(q *question.Part) string {
					if !q.Exposes(m) {
						return q.Key[0].String()
					}
					exposed++
					return q.Solve(m)[0].String()
				})
				return exposed / float64(count)
			}
			// Any setting turns adapting off, so this is the default mix, drawn plainly.
			adapted, plain := share(""), share("ties=avoid")
			t.Logf("exposed by %.0f%% of questions, against %.0f%% of the plain mix", 100*adapted, 100*plain)
			if adapted < plain+0.1 {
				t.Fail()
			}
		})
	}
}

func TestWeakKindsComeBack(t *testing.T) {
	asked, _ := sit(t, "", 300, func(q *question.Part) string {
		if q.Kind == kinds.BestMove {
			return "99"
		}
		return q.Key[0].String()
	})
	met := 0
	for _, q := range asked {
		if q.Kind == kinds.BestMove {
			met++
		}
	}
	if met < 100 { // an even share is 50
		t.Errorf("best-move came up %d times in 300", met)
	}
}

func TestDifficultyFollowsTheStudent(t *testing.T) {
	asked, past := sit(t, "", 7, func(q *question.Part) string { return q.Key[0].String() })
	for i, q := range asked {
		if q.Difficulty != question.Difficulty(i/3) {
			t.Errorf("question %d is %s", i+1, q.Difficulty)
		}
	}
	miss := practice.Attempt{Status: grader.Wrong}
	miss.Difficulty = "hard"
	if level := practice.Level(append(past, miss, miss, miss)); level != question.Medium {
		t.Errorf("after three misses the level is %s", level)
	}
}

func TestACauseIsStatedOnlyOnceRecentPracticeSupportsIt(t *testing.T) {
	s := newShelf()
	var causes []solver.Mistake
	for i, part := range examtest.Questions(t, "kind=pruned-count form=nat difficulty=medium", 8) {
		handIn(t, s.open().Begin("here", question.Join(part)), part.Solve(solver.TriggerCounted)[0].String())
		causes = append(causes, s.open().Latest("here").Report().Results[0].Cause)
		if i == 0 && len(s.open().Progress().Mistakes) > 0 {
			t.Error("one count that may be chance is taken for a habit")
		}
	}
	if causes[0] != solver.NoMistake || causes[7] != solver.TriggerCounted {
		t.Errorf("the causes are %v", causes)
	}
	// The earlier answers were evidence for it, so they count too.
	if p := s.open().Progress(); len(p.Mistakes) != 1 || p.Mistakes[0].Count != p.Answered-p.Correct {
		t.Errorf("progress has %+v", p)
	}
}

func TestEverySyllabusIsPractisedWholeAndReviewed(t *testing.T) {
	for _, syllabus := range generator.Syllabuses() {
		t.Run(syllabus.Name, func(t *testing.T) {
			t.Parallel()
			spec, rng := examtest.Spec(t, "syllabus="+syllabus.Name), generator.Seed("test").Rand(syllabus.Name)
			picker, err := practice.NewPicker(spec, rng)
			must(t, err)
			session, searches := newShelf().open(), map[solver.Search]bool{}
			for i := range 60 { // enough for each of a syllabus's searches to come up
				ex, err := session.Ask("", picker)
				must(t, err)
				part := ex.Part(0)
				searches[part.Rules.Search] = true
				answer := part.Key[0].String()
				if i%4 == 3 {
					answer = part.Example() // well formed, and mostly wrong
				}
				handIn(t, ex, answer)
			}
			strands, _ := spec.Strands()
			for _, strand := range strands {
				if !searches[strand.Rules.Search] {
					t.Errorf("%s never came up", strand.Rules.Search)
				}
			}
			for reviewer := session.Reviewer(rng); len(session.Review().Due) > 0; {
				ex, err := session.Ask("", reviewer)
				if err != nil {
					t.Fatalf("%v, with %+v due", err, session.Review().Due[0])
				}
				handIn(t, ex, ex.Part(0).Key[0].String())
			}
		})
	}
}
