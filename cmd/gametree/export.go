package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/templates/export"
)

func (a *app) export() *cobra.Command {
	var format *export.Format
	var out output.File
	var title string
	cmd := &cobra.Command{
		Use:   "export SOURCE --format FORMAT --out FILE",
		Short: "Export an exam or a bank to Moodle, Canvas, Anki, LaTeX or HTML",
		Long: `Write an exam's or a bank's questions as one file for another tool:

  moodle  Moodle XML, for a question bank's Import
  canvas  a QTI 1.2 zip, for Import Course Content
  anki    a text deck, for File > Import
  latex   a document for pdflatex, whose questions can be pasted elsewhere
  html    one page, with the solutions folded away`,
		Example: `  gametree export quiz --format moodle --out quiz.xml
  gametree export bank.jsonl --format canvas --title "Week 5" --out week5.zip`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format == nil || out.Path == "" {
				return errors.New("export needs --format and --out FILE")
			}
			source, err := input.Open(args[0])
			if err != nil {
				return err
			}
			defer source.Close()
			ctx, stop := interruptible()
			defer stop()
			what := export.Source{Entries: until(ctx, source.Sound()), Exam: source.Exam}
			if source.Exam != nil {
				what.Heading = source.Exam.Heading
			}
			override(cmd.Flags().Changed("title"), &what.Title, title)
			if err := what.Complete(); err != nil {
				return err
			}
			out.Inputs = []string{source.Path}
			if err := a.write(out, func(w io.Writer) error { return format.Write(w, what) }); err != nil {
				return err
			}
			if a.note(format.Caveats...); out.Path != "-" {
				a.screen.Line(out.Path)
			}
			return nil
		},
	}
	cmd.Flags().SortFlags = false
	choiceFlag(cmd, "format", &format, export.Formats(), "the format")
	cmd.Flags().StringVar(&out.Path, "out", "", "the `FILE` to write, or - for standard output")
	cmd.Flags().BoolVar(&out.Force, "force", false, "replace the file if it exists")
	cmd.Flags().StringVar(&title, "title", "", "the title, as `TEXT` (default the exam's)")
	return cmd
}
