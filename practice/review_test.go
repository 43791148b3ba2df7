package practice_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gametree/generator"
	"gametree/practice"
)

func TestAMissComesBackOverDaysOnFreshTrees(t *testing.T) {
	s := newShelf()
	missed := rootValue(t)
	handIn(t, s.open().Begin("", missed), "9")
	seen := map[string]bool{missed.Tree.String(): true}
	var days []int
	for day := range 30 {
		session := s.open()
		for reviewer := session.Reviewer(generator.NewSeed().Rand("")); ; days = append(days, day) {
			ex, err := session.Ask("", reviewer)
			if errors.Is(err, practice.ErrNoMore) {
				break
			}
			must(t, err)
			part := ex.Part(0)
			if seen[part.Tree.String()] || part.Kind != missed.Parts[0].Kind || part.Tree.Depth != 2 {
				t.Errorf("day %d asks %s", day, part.AppendJSON(nil))
			}
			seen[part.Tree.String()] = true
			if len(days) == 2 { // a second miss starts the count again
				handIn(t, ex, "999")
			} else {
				handIn(t, ex, part.Key[0].String())
			}
		}
		s.wait(24 * time.Hour)
	}
	if diff := cmp.Diff([]int{0, 1, 4, 4, 5, 8, 15}, days); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAnUnaidedAnswerOnItsDayPutsAReviewOff(t *testing.T) {
	session := newShelf().open()
	handIn(t, session.Begin("", rootValue(t)), "9")
	hinted := session.Begin("", rootValue(t))
	must(t, hinted.Hint(0))
	handIn(t, hinted, "3")
	if len(session.Review().Due) != 1 {
		t.Error("a hinted answer counted")
	}
	for range 5 {
		handIn(t, session.Begin("", rootValue(t)), "3")
	}
	if got := session.Review().Headline(); got != "Nothing is due for review until Tuesday 5 January." {
		t.Error(got)
	}
}
