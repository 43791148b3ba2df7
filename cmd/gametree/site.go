package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/internal/ui/site"
)

func (a *app) site() *cobra.Command {
	var out, examPath string
	cmd := &cobra.Command{
		Use:   "site --out DIR",
		Short: "Write the practice page as files for any web host, for phones and offline",
		Long: `Write the page for lessons and practice as static files. Copy the folder to any
web host. Students install nothing, and their work stays on their own device.
Over HTTPS it works offline after one visit. Run this again for a new version.`,
		Example:           "  gametree site --out public\n  gametree site --out public --exam homework",
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			if out == "" {
				return errors.New("say where to write the site, as in --out public")
			}
			return a.writeSite(out, examPath)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the site into `DIR`")
	cmd.Flags().StringVar(&examPath, "exam", "", "add an `EXAM` made with --self-check as homework, which the page marks")
	return cmd
}

func homeworkAt(path string) (site.Homework, error) {
	if path == "" {
		return site.NoHomework, nil
	}
	loaded, err := exam.Load(path)
	if err != nil {
		return nil, err
	}
	record, dir := loaded.Latest().Exam, strings.TrimSuffix(path, exam.RecordFile)
	homework, err := site.HomeworkOf(record)
	if err == nil && !exam.PrintingOf(record, dir).SelfCheck {
		err = errors.New("it was not made with --self-check, and the page would show anyone its answers. " +
			"Make homework like it with:\n  " + commandLine("generate", "--like", path, "--self-check", "--out", "homework"))
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be homework: %w", path, err)
	}
	return homework, nil
}

func (a *app) writeSite(out, examPath string) error {
	homework, err := homeworkAt(examPath)
	if err != nil {
		return err
	}
	ctx := interruptible()
	engine, err := site.FindEngine(ctx, ".", func() { a.note("compiling the page's engine from this clone") })
	if errors.Is(err, site.ErrNoEngine) {
		const advice = "Install gametree as its README says, or run this in a clone of gametree, with Go installed:"
		return fmt.Errorf("%w. %s\n  go run ./cmd/%s", err, advice, commandLine("site", "--out", out))
	} else if err != nil {
		return failure{err}
	}
	outcome, err := site.Make(engine, homework).Write(ctx, out)
	if err != nil {
		return err
	}
	a.note(outcome.Notes...)
	if examPath != "" {
		a.note("the page marks the homework and shows its solutions, so it is for practice and not for marks")
	}
	a.screen.Say("Wrote the site into " + out + ". Copy that folder to any web host, and give students its address.")
	return nil
}
