package paper

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/kinds"
)

// Topic returns the field "topic" of a bank's question, or the title of an exam question's section, or else "".
func (e *Numbered) Topic() string {
	var record struct {
		Topic string `json:"topic"`
	}
	if bytes.Contains(e.Record, []byte(`"topic"`)) {
		_ = json.Unmarshal(e.Record, &record) // a user's own field of another type is no topic
	}
	return cmp.Or(strings.TrimSpace(record.Topic), TopicOf(e.section))
}

// TopicOf returns a section's title as a topic: on one line, and without emphasis.
func TopicOf(title string) string { return question.PlainLine(title) }

// BankLine returns the question as a line of a bank, with its line break. A question that has no topic of its own is
// given the one passed.
func (e *Numbered) BankLine(topic string) []byte {
	if e.Record == nil {
		untitled := e.Question
		untitled.Title = "" // a title heads a run of questions, which a bank does not have
		return WithTopic(append(untitled.AppendJSON(nil), '\n'), cmp.Or(e.Topic(), topic))
	}
	line := append(slices.Clip(bytes.TrimSpace(e.Record)), '\n')
	if bytes.Contains(line, []byte(`"topic"`)) {
		return line
	}
	return WithTopic(line, topic)
}

// WithTopic adds the field "topic" to whole lines of a bank, unless the topic is empty.
func WithTopic(lines []byte, topic string) []byte {
	if topic == "" {
		return lines
	}
	quoted, _ := json.Marshal(topic) // a string always marshals
	return bytes.ReplaceAll(lines, []byte("}\n"), slices.Concat([]byte(`,"topic":`), quoted, []byte("}\n")))
}

// Chapter is the questions of one topic or kind, from easy to hard.
type Chapter struct {
	Number    int // from 1
	Title     string
	Questions []*Numbered
	Before    int // how many of the chapter's questions are in earlier volumes
}

// Chapters reads all the questions, and puts them in a book's order. Topics come first, in the order in which they
// appear. Questions without a topic follow, in a chapter for each kind.
func Chapters(questions Stream) ([]Chapter, error) {
	var chapters []Chapter
	byTitle, ranks := map[string]int{}, map[string]int{}
	for q, err := range questions {
		if err != nil {
			return nil, err
		}
		title, rank := q.Topic(), -1
		if title == "" {
			title, rank = kindChapter(&q.Question)
		}
		if _, known := byTitle[title]; !known {
			byTitle[title], ranks[title] = len(chapters), rank
			chapters = append(chapters, Chapter{Title: title})
		}
		chapter := &chapters[byTitle[title]]
		chapter.Questions = append(chapter.Questions, q)
	}
	slices.SortStableFunc(chapters, func(a, b Chapter) int { return ranks[a.Title] - ranks[b.Title] })
	for i := range chapters {
		chapters[i].Number = i + 1
		slices.SortStableFunc(chapters[i].Questions, func(a, b *Numbered) int {
			return cmp.Or(cmp.Compare(a.Difficulty(), b.Difficulty()), leafCount(a)-leafCount(b))
		})
		for n, q := range chapters[i].Questions {
			q.InBook = NumberInBook(i+1, n+1)
		}
	}
	return chapters, nil
}

// NumberInBook returns a question's number in a book: "3.14" for question 14 of chapter 3.
func NumberInBook(chapter, number int) string { return fmt.Sprint(chapter, ".", number) }

// kindChapter returns the title of the chapter for a question that has no topic, and a rank that sorts such chapters:
// the kinds in the order of kinds.All, then questions in several parts, then all others.
func kindChapter(q *question.Question) (title string, rank int) {
	all, kind := kinds.All(), q.Parts[0].Kind
	if len(q.Parts) > 1 {
		return "Questions in several parts", len(all)
	} else if at := slices.Index(all, kind); at >= 0 {
		return kind.Traits().Title, at
	}
	return "Other questions", len(all) + 1
}

func leafCount(q *Numbered) int {
	if q.Tree == nil {
		return 0
	}
	return len(q.Tree.Leaves)
}

// QuestionsIn counts the chapters' questions.
func QuestionsIn(chapters []Chapter) (total int) {
	for _, chapter := range chapters {
		total += len(chapter.Questions)
	}
	return total
}

// Distinct passes on the stream, without each question whose Fingerprint an earlier question has.
func Distinct(questions Stream) Stream {
	return func(yield func(*Numbered, error) bool) {
		var seen question.Fingerprints
		for q, err := range questions {
			if (err != nil || seen.Add(q.Fingerprint)) && !yield(q, err) {
				return
			}
		}
	}
}

// Volumes divides chapters into volumes of about equal size, as few as hold about most questions each. A chapter may be
// split. A question counts once for each of its parts, and stays whole in the volume in which it starts.
func Volumes(chapters []Chapter, most int) [][]Chapter {
	total := 0
	for _, chapter := range chapters {
		for _, q := range chapter.Questions {
			total += len(q.Parts)
		}
	}
	count, placed := (total+most-1)/most, 0
	var volumes [][]Chapter
	for _, chapter := range chapters {
		for i, q := range chapter.Questions {
			opens := placed*count/total >= len(volumes)
			if opens {
				volumes = append(volumes, nil)
			}
			volume := &volumes[len(volumes)-1]
			if opens || i == 0 {
				*volume = append(*volume, Chapter{Number: chapter.Number, Title: chapter.Title, Before: i})
			}
			last := &(*volume)[len(*volume)-1]
			last.Questions, placed = append(last.Questions, q), placed+len(q.Parts)
		}
	}
	return volumes
}
