package layout_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/templates/layout"
)

func TestOwnQuestionsGetBubblesOrABox(t *testing.T) {
	exam := examtest.OwnPaper(t)
	var got []string
	for _, f := range layout.NewAnswerSheet(exam.Heading, exam.Papers[0].Sheet(), 0).Pages[0][1:] {
		bubbles := 0
		for _, row := range f.Groups {
			bubbles += len(row.X)
		}
		got = append(got, fmt.Sprint(f.Label(), " ", f.Kind, " ", bubbles))
	}
	want := []string{"1 choice 3", "2 choice 6", "3 digits 71", "4a choice 2", "4b box 0", "4c digits 20", "5 box 0"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAKeyThatNoBubblesHoldIsRefused(t *testing.T) {
	part := examtest.OwnPaper(t).Papers[0].Parts()[2]
	for key, fits := range map[string]bool{"-9999.999": true, "5/8": true, "1/3": false, "0.0625": false, "10000": false} {
		number, _ := new(big.Rat).SetString(key)
		part.Key = []question.Answer{question.Estimate{Exact: number, Within: new(big.Rat)}}
		if err := layout.CheckBubbles(part); (err == nil) != fits {
			t.Errorf("%s: %v", key, err)
		}
	}
}
