package main

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/grader"
	"gametree/question"
)

func (a *app) marksList() *cobra.Command {
	var json bool
	var student string
	cmd := &cobra.Command{
		Use:   "list DIR",
		Short: "List the rulings, and what is under review with the commands that settle it",
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := exam.FindBook(args[0])
			class, err := exam.OpenBook(dir).Class(cmd.Context())
			switch {
			case err != nil:
				return err
			case cmd.Flags().Changed("student"):
				return a.listStudent(class, student, json)
			case json:
				return printJSON(a, listingOf(dir, class))
			}
			a.screen.Say(tally(class) + ".")
			a.listRulings(class.Rulings)
			a.listReview(dir, class, math.MaxInt)
			return nil
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print the list as JSON")
	cmd.Flags().StringVar(&student, "student", "", "show one student's entries, rulings and marked paper, by `ID`")
	return cmd
}

func (a *app) listRulings(rulings []exam.Ruling) {
	if len(rulings) > 0 {
		a.screen.Line("Rulings:")
	}
	for _, r := range rulings {
		a.screen.Hang(fmt.Sprintf("  %d. ", r.Number), r.String())
	}
}

func (a *app) listStudent(class *exam.Class, id string, json bool) error {
	s, err := class.Standing(id)
	if err != nil {
		return err
	}
	if json {
		return printJSON(a, struct {
			listedStudent
			Entries []*exam.Entry  `json:"entries"`
			Rulings []exam.Ruling  `json:"rulings"`
			Report  *grader.Report `json:"report"`
		}{studentOf(s), append([]*exam.Entry{}, s.Entries()...), append([]exam.Ruling{}, s.Rulings...), s.Report})
	}
	a.screen.Say(fmt.Sprintf("%s %s: %s", s.Student.ID, s.Student.Name, s.State))
	for _, entry := range s.Entries() {
		line := entry.Title()
		if entry == s.Entry {
			line += ", which counts"
		}
		a.screen.Hang("  ", line)
	}
	a.listRulings(s.Rulings)
	if s.Report != nil {
		a.screen.Line("")
		a.screen.Report(s.Report)
	}
	return nil
}

// listing is what marks list --json prints.
type listing struct {
	Rulings  []exam.Ruling   `json:"rulings"`
	Undone   []exam.Ruling   `json:"undone"`
	Review   []listedFlag    `json:"review"`
	Notes    []listedFlag    `json:"notes"`
	Students []listedStudent `json:"students"`
}

type listedFlag struct {
	Student  string         `json:"student"`
	Reason   string         `json:"reason"`
	Code     exam.Reason    `json:"code"`
	Question question.Label `json:"question,omitzero"`
	Entry    int            `json:"entry"`
	exam.Origin
	Picture string   `json:"picture,omitempty"`
	Settle  []string `json:"settle,omitempty"`
}

type listedStudent struct {
	ID     string           `json:"id"`
	Name   string           `json:"name"`
	Status string           `json:"status"`
	Score  *grader.Score    `json:"score"`
	Paper  question.PaperID `json:"paper,omitempty"`
	Entry  int              `json:"entry,omitempty"`
}

func studentOf(s *exam.Standing) listedStudent {
	listed := listedStudent{ID: s.Student.ID, Name: s.Student.Name, Status: s.State.String()}
	if s.Report != nil {
		listed.Score, listed.Paper = &s.Report.Score, s.ID
	}
	if s.Entry != nil {
		listed.Entry = s.Entry.Number
	}
	return listed
}

func listingOf(dir string, class *exam.Class) listing {
	l := listing{
		Rulings: append([]exam.Ruling{}, class.Rulings...), Undone: append([]exam.Ruling{}, class.Undone...),
		Review: []listedFlag{}, Notes: []listedFlag{}, Students: []listedStudent{},
	}
	for _, f := range class.Flags {
		listed := listedFlag{
			Student: f.Student.ID, Reason: f.Text, Code: f.Reason, Question: f.Question,
			Entry: f.Entry.Number, Origin: f.Entry.Origin,
		}
		if f.Picture != "" {
			listed.Picture = filepath.Join(dir, f.Picture)
		}
		for _, choice := range f.Choices {
			listed.Settle = append(listed.Settle, settling(dir, choice))
		}
		if f.IsNote() {
			l.Notes = append(l.Notes, listed)
		} else {
			l.Review = append(l.Review, listed)
		}
	}
	for i := range class.Standings {
		l.Students = append(l.Students, studentOf(&class.Standings[i]))
	}
	return l
}
