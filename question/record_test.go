package question_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

type record = examtest.Record

func TestRecordsRoundTrip(t *testing.T) {
	for _, settings := range []string{
		"kind=all", "kind=all root=min order=rtl cutoff=gt ragged=true ties=allow values=-2..2",
	} {
		for _, q := range examtest.Questions(t, settings, 150) {
			line := q.AppendJSON(nil)
			again, err := question.ParseRecord(line, kinds.Parse)
			if err != nil || again.Fault() != nil || !again.Checkable() ||
				again.Fingerprint != q.Fingerprint || !bytes.Equal(again.AppendJSON(nil), line) {
				t.Fatalf("%s: %v, %v", line, err, again.Fault())
			}
		}
	}
}

func TestIDsComeFromContent(t *testing.T) {
	base := record{Kind: "pruned-count", Form: "mcq", Tree: "[[3,5],[2,8,1]]",
		Options: []string{"0", "1", "2", "3"}, Key: "C"}
	spaced, reordered, other := base, base, base
	spaced.Tree = "( (3, 5.0), (2, 8, +1) )"
	reordered.Options = []string{"1", "0", "2", "3"}
	other.Tree = "[[3,5],[2,8,0]]"
	b, s, r, o := base.Question(t), spaced.Question(t), reordered.Question(t), other.Question(t)
	if b.ID != s.ID || b.ID == r.ID || b.Fingerprint != r.Fingerprint || b.Fingerprint == o.Fingerprint {
		t.Errorf("ids %s %s %s %s", b.ID, s.ID, r.ID, o.ID)
	}
}

func TestDamagedRecordsAreRefusedByCause(t *testing.T) {
	good := string(record{Kind: "pruned-leaves", Form: "mcq", Tree: "[[3,5],[2,8,1]]",
		Options: []string{"L5", "L4, L5", "L3", "none"}, Key: "B"}.JSON())
	for _, c := range [][3]string{
		{`"format":1`, `"format":3`, "format 3"},
		{`"format":1,"difficulty":"easy"`, `"format":3,"difficulty":{}`, "format 3"},
		{`"format":1,`, ``, `no "format"`},
		{`"marks":1`, `"marks":-1`, "marks must be"},
		{`"marks":1`, `"marks":[]`, "marks cannot be a JSON array"},
		{`pruned-leaves`, `nim`, `"nim" is not a kind`},
		{`"root"`, `"search":"fail-hard","root"`, `search: "fail-hard"`},
		{`"root"`, `"returns":7,"root"`, `returns: "7"`},
		{`"root"`, `"quiet":"on","rules":["quiet"],"root"`, `the rule "quiet"`},
		{`"mcq"`, `"nat"`, "has no nat form"},
		{`8,1]]`, `8,1]`, "never closed"},
		{`[3,5]`, `[x,5]`, "needs the value of x"},
		{`[2,8,1]`, `chance[2,8,1]`, "chance node"},
		{`"L3",`, ``, "has 3 options"},
		{`"L3"`, `"L9"`, `"L9" is no answer`},
		{`"L3"`, `"L5"`, "twice"},
		{`,"key":"B"`, ``, "no key"},
		{`}`, ``, "not valid JSON"},
		{`"key":"B"`, `"key":"A"`, `the right answer is "B"`},
		{`"key":"B"`, `"key":"banana"`, `the right answer is "B"`},
		{`"L4, L5"`, `"L4"`, "no answer on offer is right"},
	} {
		q, err := question.ParseRecord([]byte(strings.Replace(good, c[0], c[1], 1)), kinds.Parse)
		if err == nil {
			err = q.Fault()
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s for %s: got %v, want %s", c[1], c[0], err, c[2])
		}
	}
}

func TestForeignStatementsKeepTheirStoredKey(t *testing.T) {
	q := record{Kind: "statements", Form: "msq", Tree: "[1,2]",
		Options: []string{"One.", "Two.", "Three.", "Four."}, Key: "B;D"}.Question(t)
	if q.Checkable() || q.KeyCell() != "B;D" {
		t.Errorf("checkable: %v, key %s", q.Checkable(), q.KeyCell())
	}
	for form, key := range map[string]string{"msq": "A;B", "mcq": "B;C"} {
		mixed := record{Kind: "statements", Form: form, Tree: "[1,2]",
			Options: []string{"Leaf L1 is pruned.", "Two.", "Three.", "Four."}, Key: key}
		if q, err := question.ParseRecord(mixed.JSON(), kinds.Parse); err != nil || q.Fault() == nil {
			t.Errorf("the %s key %s passes: %v", form, key, err)
		}
	}
}

func TestExamsRoundTripWithTheirText(t *testing.T) {
	exam := examtest.Exam(t, "", 3, 4)
	exam.Heading = paper.Heading{Title: `"Quiz" \ <1> 🎲`, Course: "खेल", Instructions: "a\nb",
		Scheme: question.Partial, Page: paper.Letter}
	exam.Papers[0].Student = &paper.Student{ID: "007", Name: "Zoë\t"}
	var first, second bytes.Buffer
	if err := exam.WriteJSON(&first); err != nil {
		t.Fatal(err)
	}
	again, err := paper.ParseExam(first.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if err := again.WriteJSON(&second); err != nil || again.Heading != exam.Heading || first.String() != second.String() {
		t.Errorf("%v\n%s\n%s", err, &first, &second)
	}
	_, err = paper.ParseExam([]byte(`{"format":3,"papers":"anything"}`))
	if _, newer := errors.AsType[*question.NewerFormatError](err); !newer {
		t.Error(err)
	}
}

func TestSelfCheckHasNoSeedOrKeys(t *testing.T) {
	exam := examtest.Exam(t, "kind=all", 1, 30)
	data := paper.SelfCheckJSON(exam.Heading, exam.Papers[0].Sheet())
	again, err := paper.ParseSelfCheck(data)
	if err != nil || !json.Valid(data) || bytes.Contains(data, []byte(`"key"`)) || bytes.Contains(data, []byte("seed")) {
		t.Fatalf("%v: %s", err, data)
	}
	for i, q := range again.Papers[0].Parts() {
		if want := exam.Papers[0].Parts()[i].KeyCell(); q.KeyCell() != want {
			t.Errorf("question %d: solved as %s, want %s", i+1, q.KeyCell(), want)
		}
	}
}

func TestExamLimitsFromBothSides(t *testing.T) {
	for size, allowed := range map[[2]int]bool{{1, 500}: true, {1, 501}: false, {10_000, 20}: true,
		{10_001, 1}: false, {9_524, 21}: false} {
		if err := paper.CheckSize(size[0], size[1]); (err == nil) != allowed {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestPaperIDCatchesAnyOneSlip(t *testing.T) {
	exam := examtest.Exam(t, "", 40, 1)
	index := exam.Index()
	for _, p := range exam.Papers {
		id := string(p.ID)
		found, err := index.Find(paper.ID(" " + strings.ToLower(id[:3]+"-"+id[3:])))
		if err != nil || found.ID != p.ID {
			t.Fatalf("%s: %v", id, err)
		}
		for i := range id {
			slips := []string{id[:i] + id[i+1:]}
			if i > 0 {
				slips = append(slips, id[:i-1]+id[i:i+1]+id[i-1:i]+id[i+1:])
			}
			for _, r := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" {
				slips = append(slips, id[:i]+string(r)+id[i+1:])
			}
			for _, slip := range slips {
				_, err := index.Find(paper.ID(slip))
				if slip != id && (err == nil || !strings.Contains(err.Error(), "mistyped")) {
					t.Fatalf("%s for %s: %v", slip, id, err)
				}
			}
		}
	}
}

// A release that does not know "scheme" would mark by the exam's, so the field is named among the rules.
func TestAQuestionsOwnSchemeIsARule(t *testing.T) {
	for _, settings := range []string{"kind=root-value", "parts=root-value,pruned-count window=-5,5"} {
		q := examtest.Exam(t, settings, 1, 1).Papers[0].Questions[0].In(question.Setting{Scheme: new(question.Partial)})
		var stored struct{ Rules []string }
		line := q.AppendJSON(nil)
		if err := json.Unmarshal(line, &stored); err != nil || !slices.Contains(stored.Rules, "scheme") {
			t.Errorf("%v: %s", err, line)
		}
		unlisted := bytes.Replace(line, []byte(`"rules":`), []byte(`"other":`), 1)
		for _, line := range [][]byte{line, unlisted} {
			again, err := question.ParseRecord(line, kinds.Parse)
			if err != nil || again.SchemeOr(question.GATE) != question.Partial {
				t.Errorf("%v: %s", err, line)
			}
		}
	}
}
