package exam_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

// Four values on a 2 × 2 tree give only 24 trees.
const fewTrees = "kind=root-value depth=2 branching=2 values=1..4"

func savedExam(t *testing.T, plan exam.Plan) (dir string, e *paper.Exam) {
	t.Helper()
	dir, e = t.TempDir(), classtest.Made(t, plan)
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, e, exam.Observer{}))
	return dir, e
}

func savedBank(t *testing.T, plan exam.Plan) string {
	t.Helper()
	var lines bytes.Buffer
	path := filepath.Join(t.TempDir(), "bank.jsonl")
	err := must(exam.NewBank(t.Context(), exam.BankPlan{Plan: plan}, exam.Observer{})).Write(t.Context(), &lines)
	if err := errors.Join(err, os.WriteFile(path, lines.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// treesIn names each question's tree, game position or size, without the hashes that the program goes by.
func treesIn(entries paper.Stream) map[string]bool {
	trees := map[string]bool{}
	for entry, err := range entries {
		switch q := must(entry, err); {
		case q.Tree.Game != nil:
			trees[q.Tree.Game.Name+q.Tree.Game.Start] = true
		case q.Parts[0].Kind == kinds.BestCase:
			trees[fmt.Sprint(q.Target.Branching, " ", q.Target.Depth)] = true
		default:
			trees[q.Tree.String()] = true
		}
	}
	return trees
}

func shareNoTree(t *testing.T, why string, a, b paper.Stream) {
	t.Helper()
	others := treesIn(b)
	for tree := range treesIn(a) {
		if others[tree] {
			t.Errorf("%s: both have %s", why, tree)
		}
	}
}

func TestLaterQuestionsKeepToTheStoredSpec(t *testing.T) {
	// One tree of four leaves shows little of its range, and nothing of the count that was asked for.
	spec := examtest.Spec(t, "kind=evaluated-leaves depth=2 branching=2..3 values=100..900 pruned=1")
	dir, e := savedExam(t, exam.Plan{Spec: spec, Count: 1, Students: classtest.Students(1)})
	for why, later := range map[string]*paper.Exam{
		"like":          classtest.Made(t, exam.Plan{Like: dir, Sets: 40}),
		"late students": revised(t, e, exam.Edit{Students: classtest.Students(40)}),
		"replaced":      revised(t, classtest.Made(t, exam.Plan{Like: dir, Sets: 40}), exam.Edit{Replace: []int{1}}),
		"another kind": revised(t, classtest.Made(t, exam.Plan{Like: dir, Sets: 40}),
			exam.Edit{Replace: []int{1}, Spec: examtest.Spec(t, "kind=pruned-leaves")}),
	} {
		var values []int
		for _, paper := range later.Papers {
			q := &paper.Questions[0]
			if !meets(t, "depth=2 branching=2..3 pruned=1", q) {
				t.Errorf("%s: %s", why, q.Tree)
			}
			for _, value := range q.Tree.Values {
				n, _ := value.Int()
				values = append(values, n)
			}
		}
		if low, high := slices.Min(values), slices.Max(values); low < 100 || low > 140 || high < 860 || high > 900 {
			t.Errorf("%s: the values run from %d to %d", why, low, high)
		}
	}
}

func meets(t *testing.T, settings string, q *question.Question) bool {
	return new(examtest.Spec(t, settings)).Matches(q)
}

func TestAQuestionWithoutASpecGivesItsOwnSortAndNoValues(t *testing.T) {
	const sort = "kind=pruned-count form=mcq difficulty=medium depth=3 branching=4 root=min order=rtl "
	e := classtest.Made(t, exam.Plan{Count: 1, Spec: examtest.Spec(t, sort+"values=100..900")})
	e.Papers[0].Questions[0].Spec = nil
	for change, values := range map[string]string{"": "values=-50..50", "values=0..99": "values=0..99"} {
		q := &revised(t, e, exam.Edit{Replace: []int{1}, Spec: examtest.Spec(t, change)}).Papers[0].Questions[0]
		if !meets(t, sort+values, q) {
			t.Errorf("with %q it is %s", change, q.AppendJSON(nil))
		}
	}
}

func TestASpecGoesWhereItsQuestionGoes(t *testing.T) {
	section := func(settings string) generator.Section {
		return generator.Section{Count: 1, Spec: examtest.Spec(t, settings)}
	}
	ctx, quiet := t.Context(), exam.Observer{}
	plan := exam.Plan{Sections: []generator.Section{section(""), section("depth=2"), section("depth=3")}}
	d := must(must(exam.NewDraft(ctx, plan, quiet)).Seat(ctx, exam.Seating{Sets: 3, Shuffle: true}, quiet))
	d = must(must(must(d.Add(ctx, section("values=0..9"), quiet)).Move(4, 1)).Remove(3))
	d = must(d.Exchange(ctx, 3, section("order=rtl"), quiet))
	var got []question.Settings
	for _, q := range classtest.Stored(t, d.Exam).Latest().Papers[0].Questions {
		got = append(got, q.Spec)
	}
	if fmt.Sprint(got) != "[map[values:0..9] map[] map[order:rtl]]" || got[1] == nil {
		t.Errorf("the specs are %v", got)
	}
}

func TestAStoredSettingGivesWayOnlyToAChangeThatContradictsIt(t *testing.T) {
	for _, c := range []struct{ was, change, tree, want, dropped string }{
		{was: "depth=3 values=50..99", change: "difficulty=hard", want: "depth=4 values=50..99", dropped: "depth"},
		{was: "depth=3..5 branching=2", change: "difficulty=hard", want: "depth=4..5 branching=2"},
		{was: "difficulty=easy", change: "depth=3", want: "depth=3", dropped: "difficulty"},
		{was: "kind=root-value values=0..9", change: "game=nim", want: "kind=root-value game=nim", dropped: "values"},
		{was: "kind=root-value game=nim", change: "branching=3", want: "kind=root-value branching=3", dropped: "game"},
		{was: "kind=root-value order=rtl", change: "form=msq", want: "form=msq order=rtl", dropped: "kind"},
		{was: "depth=3 branching=4 pruned=45", change: "depth=2", want: "depth=2 branching=4", dropped: "pruned"},
		{was: "kind=root-value", change: "syllabus=games", want: "syllabus=games"},
		{was: "search=maxn kind=best-move", tree: "[[3,5],[2,8]]", want: "kind=best-move", dropped: "search"},
		{was: "kind=unknown-range depth=3", tree: "[[3,5],[2,8,1]]", want: "depth=2"},
	} {
		edit := exam.Edit{Replace: []int{1}, Spec: examtest.Spec(t, c.change)}
		if c.tree != "" {
			edit.Trees = classtest.OwnTrees(t, c.tree)
		}
		var dropped []string
		o := exam.Observer{Note: func(notes ...string) {
			if _, setting, found := strings.Cut(notes[0], "its setting "); found {
				dropped = append(dropped, strings.Fields(setting)[0])
			}
		}}
		e := classtest.Stored(t, classtest.Made(t, exam.Plan{Count: 1, Spec: examtest.Spec(t, c.was)}))
		d, err := e.Draft("exam", t.TempDir()).Revise(t.Context(), edit, o)
		if err != nil {
			t.Errorf("%+v: %v", c, err)
		} else if q := &d.Papers[0].Questions[0]; !meets(t, c.want, q) || strings.Join(dropped, " ") != c.dropped {
			t.Errorf("%+v: %s on %s, and %v dropped", c, q.KindName(), q.Tree, dropped)
		}
	}
}

func TestAnExamGoesOnAvoidingWhatItExcludedWhenTheFileIsGone(t *testing.T) {
	spec, all := examtest.Spec(t, fewTrees), []int{1, 2, 3, 4, 5, 6}
	dir, homework := savedExam(t, exam.Plan{Spec: spec, Count: 6, Seed: "homework"})
	e := classtest.Made(t, exam.Plan{Spec: spec, Count: 6, Exclude: []string{dir}, Students: classtest.Students(1)})
	told := revised(t, classtest.Made(t, exam.Plan{Spec: spec, Count: 6}), exam.Edit{Replace: all, Exclude: []string{dir}})
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, e, exam.Observer{}))
	for why, later := range map[string]*paper.Exam{
		"replaced":               revised(t, e, exam.Edit{Replace: all}),
		"more papers than trees": revised(t, e, exam.Edit{Students: classtest.Students(9)}),
		"replaced for such a class": revised(t,
			revised(t, e, exam.Edit{Students: classtest.Students(9)}), exam.Edit{Replace: all}),
		"like":                        classtest.Made(t, exam.Plan{Like: dir}),
		"excluded by an earlier edit": revised(t, told, exam.Edit{Replace: all}),
	} {
		shareNoTree(t, why, later.Stream(), homework.Stream())
		for _, p := range later.Papers {
			if one := (paper.Exam{Papers: []paper.Paper{p}}); len(treesIn(one.Stream())) != 6 {
				t.Errorf("%s: paper %s has a tree twice", why, p.ID)
			}
		}
	}
}

func TestExcludingCoversSizesAndEveryKind(t *testing.T) {
	sizes := examtest.Spec(t, "kind=best-case depth=2 branching=2..11")
	dir, first := savedExam(t, exam.Plan{Spec: sizes, Count: 5})
	second := classtest.Made(t, exam.Plan{Spec: sizes, Count: 5, Exclude: []string{dir}})
	shareNoTree(t, "sizes", second.Stream(), first.Stream())

	entries := func(path string) paper.Stream { return paper.ReadBank(bytes.NewReader(must(os.ReadFile(path)))) }
	plan := exam.Plan{Spec: sizes, Count: 5, Seed: "1", Exclude: []string{dir}}
	shareNoTree(t, "sizes in a bank", entries(savedBank(t, plan)), first.Stream())

	values := savedBank(t, exam.Plan{Spec: examtest.Spec(t, "kind=root-value"), Count: 300, Seed: "1"})
	plan = exam.Plan{Spec: examtest.Spec(t, "kind=best-move"), Count: 300, Seed: "1", Exclude: []string{values}}
	shareNoTree(t, "another kind", entries(savedBank(t, plan)), entries(values))
}

func TestASelfCheckSheetSharesNoTreeWithAnExamOfItsSeed(t *testing.T) {
	bank := func(count int) string {
		spec := examtest.Spec(t, "kind=root-value form=nat depth=2 branching=2")
		return savedBank(t, exam.Plan{Spec: spec, Count: count, Seed: "bank"})
	}
	for why, c := range map[string]struct {
		settings, bank string
		papers         int
		refused        bool
	}{
		"the default mix":  {papers: 6},
		"1,680 trees":      {settings: "kind=root-value depth=2 branching=2 values=1..8", papers: 300},
		"sizes":            {settings: "kind=best-case", papers: 100, refused: true},
		"a mix with games": {settings: "syllabus=all", papers: 2},
		"a large bank":     {bank: bank(1000), papers: 150},
		"a small bank":     {bank: bank(70), papers: 6, refused: true},
		"a game":           {settings: "game=nim", papers: 2, refused: true},
		"a named game":     {settings: "kind=root-value,game-value", papers: 2, refused: true},
		"24 trees":         {settings: fewTrees, papers: 3, refused: true},
	} {
		t.Run(why, func(t *testing.T) {
			t.Parallel()
			plan := exam.Plan{Spec: examtest.Spec(t, c.settings), Bank: c.bank, Count: 4, Seed: "test", Sets: c.papers}
			class := classtest.Made(t, plan)
			plan.Sets, plan.Printing.SelfCheck = 0, true
			sheet, err := exam.Make(t.Context(), plan, exam.Observer{})
			refusal, _ := errors.AsType[*exam.Refusal](err)
			if refused := refusal != nil && refusal.Remedy == exam.ExcludeExam; refused != c.refused {
				t.Fatalf("the self-check sheet gave %v", err)
			} else if refused {
				must(exam.Make(t.Context(), exam.Plan{Spec: plan.Spec, Bank: c.bank, Count: 4, Printing: plan.Printing},
					exam.Observer{})) // with a seed that nobody can use again
				plan.Exclude = []string{t.TempDir()}
				must(exam.Save(t.Context(), exam.Destination{Dir: plan.Exclude[0]}, class, exam.Observer{}))
				sheet = classtest.Made(t, plan)
			} else if c.bank == "" {
				class = revised(t, class, exam.Edit{Replace: []int{1, 2}})
			}
			shareNoTree(t, why, sheet.Stream(), class.Stream())
		})
	}
}

func TestAMakeUpKeepsTheInstructionsAndPageUnlessGivenOthers(t *testing.T) {
	heading := paper.Heading{Title: "Quiz", Instructions: "Closed book.", Page: paper.Letter, Room: true}
	dir, _ := savedExam(t, exam.Plan{Count: 1, Heading: heading, SchemeChosen: true})
	if got := classtest.Made(t, exam.Plan{Like: dir}).Heading; got != heading {
		t.Errorf("the heading is %+v", got)
	}
	given := map[string]bool{"page": true, "room": true, "instructions": true}
	plain := classtest.Made(t, exam.Plan{Like: dir, Given: given})
	if plain.Heading != (paper.Heading{Title: "Quiz"}) {
		t.Errorf("the heading is %+v", plain.Heading)
	}
}
