package main

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"gametree/gradebook"
	"gametree/grader"
	"gametree/question"
)

func (a *app) marksList() *cobra.Command {
	var json bool
	var student string
	cmd := &cobra.Command{
		Use:   "list DIR",
		Short: "List the uploads, the rulings, and what is under review with the commands that settle it",
		Args:  argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := gradebook.Locate(args[0])
			class, err := gradebook.Open(dir).Class()
			switch {
			case err != nil:
				return err
			case cmd.Flags().Changed("student"):
				return a.listStudent(class, student, json)
			case json:
				return printJSON(a, listingOf(dir, class))
			}
			a.screen.Say(class.Tally() + ".")
			a.listUploads(class)
			a.listRulings(class, class.Rulings)
			a.listReview(dir, class, math.MaxInt)
			if len(class.Changes) > 0 {
				a.listChanges("This release marks %s otherwise than the files in the folder say:", class.Changes)
				a.screen.Line("To write them again: " + commandLine("grade", "EXAM", "--out", dir))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print the list as JSON")
	cmd.Flags().StringVar(&student, "student", "", "show one student's entries, rulings and marked paper, by `ID`")
	return cmd
}

func (a *app) listUploads(class *gradebook.Class) {
	for i, u := range class.Uploads() {
		if i == 0 {
			a.screen.Line("Uploads:")
		}
		a.screen.Hang(fmt.Sprintf("  %d. ", u.Number), u.File+": "+u.About)
	}
}

func (a *app) listRulings(class *gradebook.Class, rulings []gradebook.Ruling) {
	if len(rulings) > 0 {
		a.screen.Line("Rulings:")
	}
	for _, r := range rulings {
		a.screen.Hang(fmt.Sprintf("  %d. ", r.Number), class.Describe(r))
	}
}

func (a *app) listStudent(class *gradebook.Class, id string, json bool) error {
	s, err := class.Result(id)
	if err != nil {
		return err
	}
	if json {
		return printJSON(a, struct {
			gradebook.Summary
			Entries []*gradebook.Entry `json:"entries"`
			Rulings []gradebook.Ruling `json:"rulings"`
			Report  *grader.Report     `json:"report"`
		}{s.Summary(), s.Entries(), append([]gradebook.Ruling{}, s.Rulings...), s.Report})
	}
	a.screen.Say(fmt.Sprintf("%s %s: %s", s.Student.ID, s.Student.Name, s.Status))
	for _, entry := range s.Entries() {
		line := entry.Title()
		if s.Counts(entry) {
			line += ", which counts"
		}
		a.screen.Hang("  ", line)
	}
	a.listRulings(class, s.Rulings)
	if s.Report != nil {
		a.screen.Line("")
		a.screen.Report(s.Report)
	}
	return nil
}

// listing is what marks list --json prints.
type listing struct {
	Rulings  []gradebook.Ruling        `json:"rulings"`
	Undone   []gradebook.Ruling        `json:"undone"`
	Review   []listedDoubt             `json:"review"`
	Notes    []listedDoubt             `json:"notes"`
	Students []gradebook.Summary       `json:"students"`
	Uploads  []gradebook.UploadSummary `json:"uploads"`
}

type listedDoubt struct {
	Student  string           `json:"student"`
	Reason   string           `json:"reason"`
	Code     gradebook.Reason `json:"code"`
	Question question.Label   `json:"question,omitzero"`
	Entry    int              `json:"entry"`
	gradebook.Origin
	Picture string   `json:"picture,omitempty"`
	Settle  []string `json:"settle,omitempty"`
}

func listingOf(dir string, class *gradebook.Class) listing {
	l := listing{
		Rulings: append([]gradebook.Ruling{}, class.Rulings...), Undone: append([]gradebook.Ruling{}, class.Undone...),
		Review: []listedDoubt{}, Notes: []listedDoubt{}, Students: class.Summaries(), Uploads: class.Uploads(),
	}
	for _, d := range class.Doubts {
		listed := listedDoubt{Student: d.Student.ID, Reason: d.Text, Code: d.Reason, Question: d.Question}
		if d.Entry != nil {
			listed.Entry, listed.Origin = d.Entry.Number, d.Entry.Origin
		}
		if d.Picture != "" {
			listed.Picture = filepath.Join(dir, d.Picture)
		}
		for _, choice := range d.Choices {
			listed.Settle = append(listed.Settle, rulingCommand(dir, choice))
		}
		if d.IsNote() {
			l.Notes = append(l.Notes, listed)
		} else {
			l.Review = append(l.Review, listed)
		}
	}
	return l
}
