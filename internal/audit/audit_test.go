package audit_test

import (
	"bytes"
	"math"
	"testing"

	"gametree/internal/audit"
	"gametree/internal/examtest"
	"gametree/question/paper"
)

func TestTheBestFixedAnswerWorkedByHand(t *testing.T) {
	var bank []byte
	keys := map[string]string{"[[3,5],[2,8,1]]": "L4, L5", "[[3,5],[4,2,1]]": "L5", "[[4,5],[2,8,1]]": "L4, L5"}
	for tree, key := range keys {
		record := examtest.Record{Kind: "pruned-leaves", Form: "written", Tree: tree, Key: key}
		bank = append(append(bank, record.JSON()...), '\n')
	}
	report, err := audit.Run(paper.ReadBank(bytes.NewReader(bank)))
	if err != nil {
		t.Fatal(err)
	}
	// L4, L5 is right twice, and on the other tree earns 1/1 − 1/4.
	for i, fixed := range report.Answers[0].Fixed {
		if fixed.Scheme != []string{"partial", "method"}[i] || fixed.Answer != "L4, L5" ||
			math.Abs(fixed.Earns-2.75/3) > 1e-9 {
			t.Errorf("%+v", fixed)
		}
	}
	if len(report.Answers[0].Fixed) != 2 {
		t.Errorf("%+v", report.Answers[0])
	}
}

func TestACopiedIDIsAFault(t *testing.T) {
	var bank []byte
	for _, tree := range []string{"[[3,5],[2,8]]", "[[3,6],[2,8]]"} {
		record := examtest.Record{Kind: "root-value", Form: "nat", Tree: tree, Key: "3"}.JSON()
		bank = append(append(append(bank, `{"id":"q1",`...), record[1:]...), '\n')
	}
	report, err := audit.Run(paper.ReadBank(bytes.NewReader(bank)))
	if err != nil || report.Duplicates != 1 {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestAGuessByPositionIsTried(t *testing.T) {
	var bank []byte
	for _, record := range []examtest.Record{
		{Kind: "best-move", Form: "nat", Tree: "[10,20]", Key: "2"},
		{Kind: "best-move", Form: "nat", Tree: "[20,10,30]", Key: "3"},
		{Kind: "best-move", Form: "nat", Tree: "[30,10,20,40]", Key: "4"},
		// Each key has another letter and another rank by size, and is the value of the last leaf.
		{Kind: "root-value", Form: "mcq", Tree: "[[1,9],[8,2]]", Options: []string{"2", "1", "8", "9"}, Key: "A"},
		{Kind: "root-value", Form: "mcq", Tree: "[[4,3],[7,6]]", Options: []string{"3", "6", "4", "7"}, Key: "B"},
	} {
		bank = append(append(bank, record.JSON()...), '\n')
	}
	report, err := audit.Run(paper.ReadBank(bytes.NewReader(bank)))
	if err != nil {
		t.Fatal(err)
	}
	if best := report.Answers[0].Blind[0]; best != (audit.Strategy{Name: "the rightmost", Wins: 1}) {
		t.Errorf("on root-value, %+v", best)
	}
	if best := report.Answers[1].Fixed[0]; best.Answer != "move 1 from the end" || math.Abs(best.Earns-1) > 1e-9 {
		t.Errorf("on best-move, %+v", best)
	}
}
