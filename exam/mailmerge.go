package exam

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"gametree/internal/spreadsheet"
	"gametree/question/paper"
)

// MailMergeHeader is the first row of a MailMerge.
var MailMergeHeader = []string{"email", "name", "paper", "file", "id"}

// MailMerge lists who is to be sent which file.
type MailMerge struct{ spreadsheet.Grid }

// NewMailMerge returns an empty list.
func NewMailMerge() *MailMerge {
	return &MailMerge{spreadsheet.Grid{spreadsheet.Texts(MailMergeHeader...)}}
}

// Add lists a student's file.
func (m *MailMerge) Add(student paper.Student, paper paper.ID, file string) {
	m.Grid = append(m.Grid, spreadsheet.Texts(student.Email, student.Name, string(paper), file, student.ID))
}

// FileNames is the set of file names, in lower case, that Claim has given out.
type FileNames map[string]bool

var (
	safeName   = lazyPattern(`^[A-Za-z0-9][A-Za-z0-9_@.-]{0,79}$`)
	deviceName = lazyPattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`) // reserved on Windows
	unsafeRun  = lazyPattern(`[^A-Za-z0-9]+`)
)

func lazyPattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// Claim takes and returns a file name for a student id, safe on every system and unused in any letter case. An id that
// is unsafe in a path, or whose name is taken, is reduced to letters, digits and underscores, and given a hash.
func (taken FileNames) Claim(id string) string {
	name := id
	safe := safeName().MatchString(id) && !deviceName().MatchString(id) && !strings.Contains(id, "..")
	for first := true; first && !safe || taken[strings.ToLower(name)]; first = false {
		hash := sha256.Sum256(fmt.Append(nil, name, true))
		name = strings.TrimLeft(fmt.Sprintf("%.40s_%x", unsafeRun().ReplaceAllString(id, "_"), hash[:5]), "_")
	}
	taken[strings.ToLower(name)] = true
	return name
}
