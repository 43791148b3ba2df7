// Package advice says what a teacher can do about an error. The library packages return typed errors that name
// no flag and no button, and this package has the advice on each, for the command line and for the desk.
package advice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/generator"
	"gametree/gradebook"
	"gametree/internal/safefile"
	"gametree/internal/spreadsheet"
	"gametree/internal/textfile"
	"gametree/question"
	"gametree/solver"
	"gametree/tree/notation"
)

// Advice is what to do about an error, worded once for the command line and once for the desk, the teacher's web page.
// Each is in lower case with no full stop, and is empty if there is no advice for that interface.
type Advice struct{ Command, Desk string }

// Remedies has the advice for each way to get past an exam.Refusal.
var Remedies = map[exam.Remedy]Advice{
	exam.ReplaceOrMove: {
		"choose another --out, change it with gametree edit, or add --force to replace it",
		"choose another name for the folder",
	},
	exam.FreshOrMove: {
		"choose another --out, or add --fresh to start a new book and keep the old one",
		"open the other exam from the list of exams",
	},
	exam.RepeatOrFresh: {
		"first repeat the command that made them, with its --class file and any --award, --drop " +
			"or --scheme; or add --fresh, which keeps them in a folder of their own",
		"first bring the file that gave those results, or move that folder away",
	},
	exam.NamePaper: {
		"give the id from the top of the sheet with --paper",
		"give the paper's id or set, from the top of the sheet",
	},
	exam.AcceptRules: {
		"accept a rule such as --cutoff gt, or give marks with marks set",
		"accept other rules instead, or change one student's marks",
	},
	exam.GiveClass:     {"give --roster or --variants", "add a class list or sets first"},
	exam.ExcludeExam:   {Command: "make that exam first and add --exclude EXAM, or leave out --seed"},
	exam.DropSeed:      {Command: "leave out --seed, or ask for fewer questions"},
	exam.NameEdition:   {"say which with --edition", "say which edition is meant"},
	exam.NameStudent:   {"say whose it is with --student", "say whose it is"},
	exam.NameEntry:     {Command: "say which with --entry; marks list shows them"},
	exam.AddToRoster:   {"add them with gametree marks roster", "to add a student, add a class list under Add answers"},
	exam.UndoFirst:     {"undo that with gametree marks undo", "undo that first, under Rulings"},
	exam.SettleFirst:   {"settle that first; marks list shows how", "settle that first, under Review"},
	exam.AdjustInstead: {"for a bonus or a penalty, use marks adjust", "for a bonus or a penalty, adjust the total"},
}

var obstacles = map[safefile.Obstacle]string{
	safefile.Exists:     "choose another --out, or add --force to replace it",
	safefile.IsAnInput:  "choose another --out",
	safefile.NotAFile:   "give --out a file's name",
	safefile.NotAFolder: "give --out a folder's name",
}

var tableSettings = map[spreadsheet.Setting]Advice{
	spreadsheet.SheetSetting: {"say which sheet to read with --sheet", "choose the sheet to read"},
	spreadsheet.IDColumn:     {"name the column of ids with --id-column", "choose the column of ids"},
	spreadsheet.NameColumn:   {"name the column of names with --name-column", "choose the column of names"},
	spreadsheet.PaperColumn:  {"name the column of paper ids with --paper-column", "choose the column of paper ids"},
	spreadsheet.AnswerColumns: {
		"name the columns of answers with --answer-columns, as in E:N",
		"choose the columns of answers",
	},
}

// On returns the advice on an error, which is empty if there is none to give.
func On(err error) Advice {
	if refusal, ok := errors.AsType[*exam.Refusal](err); ok {
		return Remedies[refusal.Remedy]
	}
	if needed, ok := errors.AsType[*gradebook.EditionNeeded](err); ok && needed.Replaced {
		return Advice{Desk: "choose the edition that was sat, or open the new exam from the list of exams"}
	} else if ok {
		return Advice{Desk: "choose the one that was sat"}
	}
	if blocked, ok := errors.AsType[*safefile.BlockedError](err); ok {
		return Advice{Command: obstacles[blocked.Why]}
	}
	if table, ok := errors.AsType[*spreadsheet.TableError](err); ok {
		return tableSettings[table.Setting]
	}
	if spec, ok := errors.AsType[*generator.SpecError](err); ok && len(spec.Settings) > 0 {
		return changeSettings(spec.Settings)
	}
	if branching, ok := errors.AsType[*notation.BranchingError](err); ok {
		return Advice{
			"use " + BranchingFlags(branching.Fits),
			"write the tree in brackets, or give " + SettingTitle(generator.SetBranching),
		}
	}
	if _, ok := errors.AsType[*textfile.EncodingError](err); ok {
		return Advice{
			"save the file as UTF-8, or name its encoding, as in --encoding windows-1252",
			"save the file as UTF-8, or choose its encoding",
		}
	}
	if _, ok := errors.AsType[*safefile.WriteError](err); ok {
		return Advice{Desk: "if that file is open in another program, close it and try again"}
	}
	switch {
	case IsStale(err):
		return Advice{Desk: "nothing was changed, and the page now shows how things stand"}
	case errors.Is(err, exam.ErrEditedSince):
		return Advice{Desk: "discard the draft, and begin again from the exam"}
	case errors.Is(err, gradebook.ErrNoBook):
		return Advice{Command: "start one with gametree grade EXAM --class FILE --out DIR"}
	case errors.Is(err, exam.ErrNoBubbles):
		return Advice{
			"make them with generate --bubbles, or add them with edit --bubbles",
			"only answer sheets with bubbles can be scanned; type other answers into a spreadsheet",
		}
	case errors.Is(err, exam.ErrBank):
		return Advice{Command: "make one from it with generate --from"}
	case errors.Is(err, exam.ErrNoQuestions):
		return Advice{Command: "use its exam.json or bank, or ask your teacher for a worksheet made with --self-check"}
	}
	return Advice{}
}

// IsStale reports whether an error means that a draft or a mark book has changed since the desk's page showed it.
func IsStale(err error) bool {
	_, overtaken := errors.AsType[gradebook.Overtaken](err)
	return overtaken || errors.Is(err, exam.ErrDraftChanged)
}

func changeSettings(settings []generator.Setting) Advice {
	var flags, titles []string
	for _, setting := range settings {
		flags = append(flags, "--"+string(setting))
		titles = append(titles, SettingTitle(setting))
	}
	return Advice{"change " + strings.Join(flags, " or "), "change " + strings.Join(slices.Compact(titles), " or ")}
}

// BranchingFlags words branchings as flags: {{2, 3}, {3, 2}} gives "--branching 2,3 or --branching 3,2".
func BranchingFlags(fits [][]int) string {
	flags := make([]string, len(fits))
	for i, levels := range fits {
		flags[i] = "--branching " + strings.ReplaceAll(strings.Trim(fmt.Sprint(levels), "[]"), " ", ",")
	}
	return strings.Join(flags, " or ")
}

// settingTitles are what the desk's form calls the settings that are not rules of the search.
var settingTitles = map[generator.Setting]string{
	generator.SetRoot: "First to move", generator.SetKind: "What to ask", generator.SetParts: "What to ask",
	generator.SetForm: "Answer by", generator.SetDifficulty: "Difficulty", generator.SetDepth: "Levels below the root",
	generator.SetBranching: "Children of a node", generator.SetValues: "Leaf values",
	generator.SetPruned: "Leaves pruned", generator.SetRagged: "Depth of leaves", generator.SetTies: "Equal leaves",
}

// SettingTitle returns what the desk's form calls a setting, in quotes.
func SettingTitle(setting generator.Setting) string {
	title := settingTitles[setting]
	for _, rule := range solver.AllRules() {
		if rule.Name == string(setting) {
			title = rule.Title
		}
	}
	if title == "" {
		title = question.Capitalised(string(setting))
	}
	return "“" + title + "”"
}
