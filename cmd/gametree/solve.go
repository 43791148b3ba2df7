package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/input"
	"gametree/internal/output"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/templates/pdf"
	"gametree/templates/svg"
	"gametree/tree"
)

type solveOptions struct {
	rules       specFlags
	steps, json bool
	prunes      string
	out         output.File
	page        question.PageSize
}

func (a *app) solve() *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve TREE",
		Short: "Draw and solve any tree",
		Long: `Search a tree by alpha-beta, and show its value, best moves and pruned leaves.

Write the tree in brackets and quotes, or give - to read it from standard input.
max[…], min[…] and chance[…] set a node's type. A letter is an unknown number,
and ? is a subtree that is not shown.`,
		Example: `  gametree solve '[[3,5],[2,8,1]]' --steps
  gametree solve '[[3,5],[3,9]]' --root min --order rtl --cutoff gt --json
  gametree solve '[2,[x,1]]' --prunes L3
  gametree solve '[chance[1/4:8, 3/4:4], 3]'
  gametree solve '[[3,5],[2,8,1]]' --steps --out slides.pdf`,
		Args:              takes(1, tree.MaxNodes),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseWith(cmd, "prunes", "a range has no single search to show; put a number in place of the letter", "out"); err != nil {
				return err
			}
			// A tree typed without quotes arrives in pieces.
			return a.runSolve(strings.Join(args, " "), &o)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.steps, "steps", false, "tell each step, with α and β")
	flags.StringVar(&o.prunes, "prunes", "", "find the values of the unknown that prune `LEAF`")
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.StringVar(&o.out.Path, "out", "", "draw the figure to `FILE`.pdf or .svg; with --steps, PDF slides")
	flags.BoolVar(&o.out.Force, "force", false, "replace the file if it exists")
	choiceFlag(cmd, "page", &o.page, question.PageSizes(), "the figure's page size (default a4)")
	o.rules = addSpecFlags(cmd, generator.RuleSettings())
	return cmd
}

func (a *app) runSolve(text string, o *solveOptions) error {
	if text == "-" {
		data, err := input.ReadAll(a.in, tree.MaxBytes, tree.ErrTooLong)
		if err != nil {
			return err
		}
		if text, err = new(input.Encoding).Decode(data); err != nil {
			return errors.New("the tree is not UTF-8 text")
		}
	}
	spec := o.rules.over(generator.Spec{})
	t, err := tree.Parse(text, spec.Top)
	if err != nil {
		return err
	}
	if spec.Given(generator.SetRoot) && t.Top != spec.Top {
		a.note("the tree makes its root " + t.Top.Display() + ", which overrules --root")
	}
	if o.prunes != "" {
		return a.solveRange(t, spec.Rules, o)
	}
	tr, err := solver.Solve(t, spec.Rules)
	if unknown, ok := errors.AsType[*solver.UnknownError](err); ok && unknown.Symbol != tree.Hidden {
		return fmt.Errorf("%w: put a number in its place, or use --prunes LEAF to find the values that prune a leaf", err)
	} else if err != nil {
		return err
	}
	if o.out.Path != "" {
		if err := a.drawSearch(tr, o); err != nil {
			return err
		}
	}
	if o.json {
		return printJSON(a, newSolved(tr, o.steps))
	}
	a.screen.Search(tr, o.steps && o.out.Path == "")
	return nil
}

func (a *app) solveRange(t *tree.Tree, rules solver.Rules, o *solveOptions) error {
	leaf, err := t.FindLeaf(o.prunes)
	if err != nil {
		return fmt.Errorf("--prunes: %w", err)
	}
	condition, err := solver.Prunes(t, rules, leaf)
	if err != nil {
		return err
	}
	if o.json {
		return printJSON(a, struct {
			Range string `json:"range"`
		}{condition.Range.String()})
	}
	a.screen.Tree(layout.Plain(t))
	a.screen.Line("")
	a.screen.Say(strings.Join(condition.Explain(rules, leaf), " "))
	a.screen.Line("\nRange: " + condition.Range.String())
	return nil
}

func (a *app) drawSearch(tr *solver.Trace, o *solveOptions) error {
	var content output.Content
	switch extension := strings.ToLower(filepath.Ext(o.out.Path)); {
	case extension == ".pdf" && o.steps:
		content = func(w io.Writer) error { return pdf.Slides(w, tr) }
	case extension == ".pdf":
		var lines []string
		for _, result := range tr.Results() {
			lines = append(lines, result[0]+": "+result[1])
		}
		content = func(w io.Writer) error { return pdf.Figure(w, tr, o.page, lines) }
	case extension == ".svg" && o.steps:
		return errors.New("an SVG holds one figure: for slides, end --out in .pdf")
	case extension == ".svg":
		picture, err := svg.Render(layout.Solved(tr))
		if err != nil {
			return err
		}
		content = output.Bytes(append(picture, '\n'))
	default:
		return fmt.Errorf("--out %s must end in .pdf or .svg", o.out.Path)
	}
	if err := o.out.Write(content); err != nil {
		return err
	}
	a.note("wrote " + o.out.Path)
	return nil
}

// solved is what solve --json prints.
type solved struct {
	Value        json.Number `json:"value"`
	Exact        string      `json:"exact"`
	BestMoves    []int       `json:"best_moves"`
	Evaluated    []string    `json:"evaluated"`
	Pruned       []string    `json:"pruned"`
	AlphaCutoffs int         `json:"alpha_cutoffs"`
	BetaCutoffs  int         `json:"beta_cutoffs"`
	Leaves       int         `json:"leaves"`
	Steps        []string    `json:"steps,omitempty"`
}

func newSolved(tr *solver.Trace, steps bool) solved {
	s := solved{
		decimal(tr.Value()), tr.Value().RatString(), append([]int{}, tr.BestMoves...), names(tr.Evaluated), names(tr.Pruned),
		tr.Cutoffs.Alpha, tr.Cutoffs.Beta, len(tr.Tree.Leaves), nil,
	}
	if steps {
		for step := range tr.Steps() {
			s.Steps = append(s.Steps, tr.Narrate(step))
		}
	}
	return s
}

// decimal spells a fraction exactly if a decimal can, and else to 15 places.
func decimal(r *big.Rat) json.Number {
	digits, exact := r.FloatPrec()
	if !exact {
		digits = max(digits, 15)
	}
	return json.Number(r.FloatString(digits))
}
