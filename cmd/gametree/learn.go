package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gametree/internal/ui/console"
	"gametree/practice"
	"gametree/practice/learn"
)

type learnOptions struct {
	history           string
	list, words, json bool
}

func (a *app) learn() *cobra.Command {
	var o learnOptions
	cmd := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Learn minimax and alpha-beta from the start, in twelve short lessons",
		Long: `Learn minimax and alpha-beta pruning, with no background. Each lesson takes
five to ten minutes, and your place is kept. Name one to open or repeat it.`,
		Example: `  gametree learn
  gametree learn --list
  gametree learn first-cut
  gametree learn --words ply`,
		ValidArgsFunction: completeLessons,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case o.words:
				return a.showWords(strings.Join(args, " "), o.json)
			case o.json && !o.list:
				return errors.New("--json needs --list or --words")
			case o.list && len(args) > 0:
				return errors.New("--list lists every lesson, and takes no LESSON")
			}
			if err := argCount(0, 1)(cmd, args); err != nil {
				return err
			}
			return a.runLearn(learn.LessonName(strings.Join(args, "")), &o)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.list, "list", false, "list the lessons, and which are done")
	flags.BoolVar(&o.words, "words", false, "print the glossary, or explain the word that follows")
	flags.BoolVar(&o.json, "json", false, "print the list or the words as JSON")
	addHistoryFlag(cmd, &o.history)
	cmd.MarkFlagsMutuallyExclusive("list", "words")
	return cmd
}

func completeLessons(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, lesson := range learn.Open(practice.Open(practice.NoStore{}, time.Now)).Lessons() {
		names = append(names, cobra.CompletionWithDesc(string(lesson.Name), lesson.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) runLearn(name learn.LessonName, o *learnOptions) error {
	student := a.openSession(o.history)
	defer student.close()
	course := learn.Open(student.Session)
	switch {
	case o.json:
		return printJSON(a, course.Lessons())
	case o.list, name == "" && course.Current() == "":
		console.ShowLessons(a.screen, course)
		return nil
	}
	return a.console(interruptible()).Learn(course, name)
}

// showWords prints one term of the glossary, or every term if word is empty.
func (a *app) showWords(word string, json bool) error {
	terms := learn.Glossary()
	if word != "" {
		term, found := learn.LookUp(word)
		if !found {
			return fmt.Errorf("%.40q is not in the glossary: gametree learn --words lists what is", word)
		}
		terms = []learn.Term{term}
	}
	if json {
		return printJSON(a, terms)
	}
	console.ShowTerms(a.screen, terms...)
	return nil
}
