package export

import (
	"cmp"
	"regexp"
	"strings"

	"gametree/question/paper"
)

// Gradebook is the final scores that go to a learning platform. It should hold only students who have a score
// and whom the platform knows: a blank erases a grade in Moodle, and an unknown student makes Moodle refuse the file.
type Gradebook struct {
	Title  string
	Code   string // keeps two exams of one title from sharing a column; see paper.Exam.Code
	Max    string
	Grades []Grade
}

// Grade is a student's score, spelled as a decimal.
type Grade struct {
	Student paper.Student
	Score   string
}

// heading returns the header of the column of scores. It avoids text that
// Canvas would misread: "(123)" as an assignment's id, and the names of Canvas's own totals.
func (b Gradebook) heading() string {
	title := regexp.MustCompile(`(?i)(current|final) +(score|points|grade)`).ReplaceAllString(b.Title, "$1-$2")
	if b.Code != "" {
		title += " [" + b.Code + "]"
	}
	return strings.NewReplacer("(", "[", ")", "]").Replace(title)
}

// identifiers returns the student number and the email address to give a platform. The number is s.ID, or "" if that id
// is really an address, a user name or Canvas's own id, which a platform would not find among its student numbers.
func identifiers(s paper.Student) (number, address string) {
	switch _, domain, _ := strings.Cut(s.ID, "@"); {
	case strings.Contains(domain, "."):
		return "", cmp.Or(s.Email, s.ID)
	case s.ID == s.Login, s.ID == s.CanvasID:
		return "", s.Email
	}
	return s.ID, s.Email
}
