package exam_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
)

func drafted(t *testing.T, count int) *exam.Draft {
	plan := exam.Plan{Count: count, Seed: "draft", Spec: examtest.Spec(t, "difficulty=easy")}
	return must(exam.NewDraft(t.Context(), plan, exam.Observer{}))
}

// asksOf returns what each of a paper's questions asks, in the first paper's order.
func asksOf(paper *paper.Paper) []question.Fingerprint {
	asks := make([]question.Fingerprint, len(paper.Questions))
	for i, q := range paper.Questions {
		asks[paper.Unshuffled(question.Label{Number: i + 1}).Number-1] = q.Fingerprint
	}
	return asks
}

func TestADraftIsSavedAsItWasSeenAfterAReload(t *testing.T) {
	ctx, kept, saved := t.Context(), t.TempDir(), t.TempDir()
	d := must(must(drafted(t, 3).Move(3, 1)).SetMarks(label("2"), 250))
	d = must(d.SetHeading(paper.Heading{Title: "Quiz"}, false, paper.Printing{Bubbles: true}))
	seen := map[exam.Handout]*bytes.Buffer{exam.Worksheet: {}, exam.Key: {}, exam.AnswerSheet: {}}
	for handout, pages := range seen {
		if err := must(exam.Proof(ctx, d.Exam, 0, handout))(pages); err != nil {
			t.Fatal(err)
		}
	}
	must(d.Keep(ctx, kept, exam.EditID{}))
	must(must(exam.ReadDraft(kept, nil)).Save(ctx, saved, exam.Observer{}))
	for handout, pages := range seen {
		if !bytes.Equal(pages.Bytes(), must(os.ReadFile(filepath.Join(saved, string(handout)+".pdf")))) {
			t.Errorf("the %s that was saved is not the one that was seen", handout)
		}
	}
	if total := must(exam.Load(saved)).Latest().Papers[0].Total(); total != 450 {
		t.Errorf("two easy questions and one of 2.5 marks come to %s", total)
	}
}

func TestADraftIsKeptOnlyOverTheVersionThatWasSeen(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	first := must(drafted(t, 3).Keep(ctx, dir, exam.EditID{}))
	must(must(first.Remove(1)).Keep(ctx, dir, exam.EditID{}))
	if _, err := must(first.Move(1, 2)).Keep(ctx, dir, exam.EditID{}); !errors.Is(err, exam.ErrDraftChanged) {
		t.Errorf("a change to an old version gave %v", err)
	}
	if count := len(must(exam.ReadDraft(dir, nil)).Papers[0].Questions); count != 2 {
		t.Errorf("the draft has %d questions, so the first change was lost", count)
	}
}

func TestAChangeToADraftReachesEveryPaperAndNothingElse(t *testing.T) {
	for name, seating := range map[string]exam.Seating{
		"a paper each":  {Students: classtest.Students(3), Spares: 1},
		"sets":          {Students: classtest.Students(5), Sets: 2},
		"shuffled":      {Students: classtest.Students(4), Shuffle: true},
		"shuffled sets": {Students: classtest.Students(5), Sets: 2, Shuffle: true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, quiet, single := t.Context(), exam.Observer{}, drafted(t, 4)
			before := must(single.Seat(ctx, seating, quiet))
			if diff := cmp.Diff(asksOf(&single.Papers[0]), asksOf(&before.Papers[0])); diff != "" {
				t.Errorf("dealing changed the first paper: %s", diff)
			}
			parts := generator.Section{Count: 1, Spec: examtest.Spec(t, "parts=root-value,pruned-count")}
			d := must(must(must(before.Add(ctx, parts, quiet)).Move(5, 1)).Remove(3))
			d = must(must(d.SetMarks(label("1b"), 700)).SetMarks(label("4"), 300))
			if diff := cmp.Diff(seating, d.Seating()); diff != "" {
				t.Errorf("the seating changed: %s", diff)
			}
			classtest.Stored(t, d.Exam) // which refuses a record that does not hold together
			for i := range d.Papers {
				paper, was := &d.Papers[i], asksOf(&before.Papers[i])
				if got := asksOf(paper)[1:]; !slices.Equal(got, slices.Delete(was, 1, 2)) {
					t.Errorf("paper %d has lost or changed a question that was not named", i)
				}
				if !slices.Equal(paper.Labels(), d.Papers[0].Labels()) {
					t.Errorf("paper %d has the labels %v", i, paper.Labels())
				}
				marks := map[string]question.Marks{}
				for n, part := range paper.Parts() {
					marks[paper.Unshuffled(paper.Labels()[n]).String()] = part.Marks
				}
				if marks["1b"] != 700 || marks["2"] != 100 || marks["4"] != 300 {
					t.Errorf("paper %d has the marks %v", i, marks)
				}
			}
			if seating.Sets == 2 && !slices.Equal(classtest.Keys(&d.Papers[1]), classtest.Keys(&d.Papers[3])) {
				t.Error("two papers of set B differ")
			}
			if before.Papers[0].Total() != 400 {
				t.Error("the earlier draft was changed too")
			}
		})
	}
}

func TestAnExchangedQuestionKeepsOnlyItsMarks(t *testing.T) {
	ctx, quiet := t.Context(), exam.Observer{}
	plan := exam.Plan{Count: 2, Sets: 2, Spec: examtest.Spec(t, "order=rtl kind=root-value")}
	before := must(must(exam.NewDraft(ctx, plan, quiet)).SetMarks(label("1"), 500))
	d := must(before.Exchange(ctx, 1, generator.Section{Count: 1, Spec: examtest.Spec(t, "kind=best-move")}, quiet))
	for i, paper := range d.Papers {
		q := &paper.Questions[0]
		if q.KindName() != "best-move" || q.Rules.Order.String() != "ltr" || q.Marks() != 500 {
			t.Errorf("it is %s, %s, for %s", q.KindName(), q.Rules.Order, q.Marks())
		}
		if paper.Questions[1].ID != before.Papers[i].Questions[1].ID {
			t.Error("the other question changed")
		}
	}
}

func TestMoreSetsLeaveThoseThatWereLookedOver(t *testing.T) {
	ctx, quiet := t.Context(), exam.Observer{}
	two := must(drafted(t, 3).Seat(ctx, exam.Seating{Sets: 2}, quiet))
	three := must(two.Seat(ctx, exam.Seating{Sets: 3, Students: classtest.Students(4)}, quiet))
	if !slices.Equal(asksOf(&two.Papers[1]), asksOf(&three.Papers[1])) || three.Papers[2].Set != "C" {
		t.Error("set B changed, or there is no set C")
	}
	if shared := (&paper.Exam{Papers: three.Papers[:3]}).Shared(); shared != 0 {
		t.Errorf("the sets share %d questions", shared)
	}
}

func TestADraftOfASavedExamBecomesItsNextEdition(t *testing.T) {
	ctx, quiet, dir := t.Context(), exam.Observer{}, t.TempDir()
	must(must(drafted(t, 2).Seat(ctx, exam.Seating{Students: classtest.Students(2)}, quiet)).Save(ctx, dir, quiet))
	begun := must(exam.Load(dir)).Draft("quiz", dir)
	joined := must(begun.Revise(ctx, exam.Edit{Students: classtest.Students(3)}, quiet))
	weighed := must(begun.SetMarks(label("1"), 300))
	if joined.Reprint().All || !weighed.Reprint().All {
		t.Error("only other marks call for printing again")
	}
	if saved := must(joined.Save(ctx, dir, quiet)); saved.Added != 1 || saved.Earlier == "" {
		t.Errorf("%d papers were added, and the earlier edition is in %q", saved.Added, saved.Earlier)
	}
	if _, err := weighed.Save(ctx, dir, quiet); !errors.Is(err, exam.ErrEditedSince) {
		t.Errorf("a draft that would drop the new student gave %v", err)
	}
}
