package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/question"
)

func (a *app) scan() *cobra.Command {
	var out string
	var json, layout bool
	cmd := &cobra.Command{
		Use:   "scan EXAM FILE|FOLDER… --out DIR",
		Short: "Mark a class from scans or photos of its answer sheets",
		Long: `Read the answer sheets of an exam that was made with --bubbles into the mark book
in DIR. Give PDF, TIFF, JPEG, PNG, WebP or HEIC files, or folders of them, in any order.

Whatever is not plainly marked or plainly empty goes to review, with a picture.
See gametree marks for how to settle it.`,
		Example: `  gametree scan midterm pile.pdf --out results
  gametree scan midterm photos/ late.jpg --out results
  gametree scan midterm --layout`,
		Args: cobra.MatchAll(argCount(1, math.MaxInt), refuseWith("layout", "it reads no pictures", "out")),
		RunE: func(_ *cobra.Command, args []string) error {
			if layout == (len(args) > 1) || !layout && out == "" {
				return errors.New("scan needs pictures and --out DIR, or else --layout alone")
			}
			e, err := exam.Load(args[0])
			if err != nil {
				return err
			}
			if layout {
				return e.Latest().EachSheet(func(sheet exam.PrintedSheet) error { return printJSON(a, sheet) })
			}
			return a.runScan(e, args[1:], out, json)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&out, "out", "", "the `DIR` of the class's mark book and results")
	flags.BoolVar(&json, "json", false, "print what was seen on each page as JSON")
	flags.BoolVar(&layout, "layout", false, "print where each sheet's bubbles are, a line of JSON for each page")
	return cmd
}

func (a *app) runScan(e *exam.Exam, paths []string, dir string, json bool) error {
	tuneGC(100, 400<<20) // pictures are large, and soon done with
	scanned, err := gradebook.Open(dir).Scan(interruptible(), e, gradebook.Pile{Paths: paths}, a.observer())
	a.clearBar()
	if err != nil {
		return err
	} else if json {
		return printJSON(a, scanned)
	}
	receipt := scanned.Receipts[0]
	a.screen.Say(fmt.Sprintf("Read %s: %d new, %d seen before, %d unused. Passed over %s.",
		question.Count(len(scanned.Sheets), "answer sheet", "answer sheets"), receipt.New, receipt.Seen, receipt.Empty,
		question.Count(scanned.Blank, "blank page", "blank pages")))
	listUnder(a, "No answer sheet was found in:", scanned.PassedOverByFile())
	listUnder(a, "Not read:", scanned.Rejected)
	if len(scanned.Missing) > 0 {
		missing := make([]string, len(scanned.Missing))
		for i, student := range scanned.Missing {
			missing[i] = student.IDAndName()
		}
		a.screen.Line("Missing, for " + question.Count(len(missing), "student", "students") + ":")
		a.screen.Hang("  ", strings.Join(missing, "; "))
	}
	a.report(dir, scanned.Outcome)
	return nil
}
