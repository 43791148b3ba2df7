package paper_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/question/paper"
)

func TestABookGoesByTopicThenKindAndFromEasyToHard(t *testing.T) {
	var bank strings.Builder
	for _, q := range []struct{ kind, key, difficulty, topic string }{
		{"best-move", "2", "easy", `7`}, // a user's own field, from before topics
		{"root-value", "5", "hard", `"Z"`},
		{"root-value", "5", "easy", `""`},
		{"best-move", "2", "medium", `"A"`},
		{"best-move", "2", "easy", `" Z "`},
		{"root-value", "5", "medium", `"Z"`},
	} {
		fmt.Fprintf(&bank, `{"format":2,"kind":%q,"key":%q,"difficulty":%q,"topic":%s,"form":"nat","marks":1,`+
			`"tree":"[3,5]","root":"max","order":"ltr","cutoff":"ge"}`+"\n", q.kind, q.key, q.difficulty, q.topic)
	}
	chapters, err := paper.Chapters(paper.ReadBank(strings.NewReader(bank.String())))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for volume, chapters := range paper.Volumes(chapters, 2) {
		for _, chapter := range chapters {
			for _, q := range chapter.Questions {
				got = append(got, fmt.Sprintf("volume %d: %s %s, %s", volume+1, q.InBook, chapter.Title, q.Place()))
			}
		}
	}
	want := []string{
		"volume 1: 1.1 Z, line 5", "volume 1: 1.2 Z, line 6", "volume 2: 1.3 Z, line 2", "volume 2: 2.1 A, line 4",
		"volume 3: 3.1 Value of the root, line 3", "volume 3: 4.1 Best move, line 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABankEndsAtItsFirstFaultyLine(t *testing.T) {
	line := string(examtest.Questions(t, "kind=root-value", 1)[0].AppendJSON(nil))
	good := strings.Repeat(line+"\r\n\n", 1000)
	failing := io.MultiReader(strings.NewReader(good+line[:40]), iotest.ErrReader(errors.New("the disk failed")))
	for want, bank := range map[string]io.Reader{
		"1001 <nil>":                           strings.NewReader(good + line),
		"1000 line 2001: it is not valid JSON": strings.NewReader(good + "{\n" + good),
		"1000 line 2001: it is over 1 MB":      strings.NewReader(good + strings.Repeat("x", 2<<20)),
		"1000 line 2001: the disk failed":      failing,
	} {
		count, last := 0, error(nil)
		for q, err := range paper.ReadBank(bank) {
			if last = err; err == nil && q.Number == 2*count+1 {
				count++
			}
		}
		if got := fmt.Sprint(count, last); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
