package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gametree/generator"
	"gametree/internal/safefile"
	"gametree/question/paper"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/templates/pdf"
	"gametree/templates/raster"
	"gametree/templates/svg"
	"gametree/tree"
	"gametree/tree/notation"
)

type solveOptions struct {
	rules                 specFlags
	source                treeFlags
	steps, json, unsolved bool
	prunes                string
	out                   safefile.File
	page                  paper.PageSize
}

func (a *app) solve() *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve TREE",
		Short: "Draw and solve any tree",
		Long: `Search a tree, and show its value, best moves and pruned leaves.
TREE is a tree in quotes, a file's path, or - for standard input. Its forms:
` + notation.Forms + `

max[…], min[…] and chance[…] set a node's type. A letter is an unknown number,
? is a subtree that is not shown, and inf and -inf are a win and a loss.`,
		Example: `  gametree solve '[[3,5],[2,8,1]]' --steps
  gametree solve '[[3,5],[3,9]]' --root min --order rtl --cutoff gt --json
  gametree solve '[2,[x,1]]' --prunes L3
  gametree solve '[chance[1/4:8, 3/4:4], 3]'
  gametree solve '3 5 6 9 1 2 0 -1' --branching 2
  gametree solve --game nim:1,2
  gametree solve '[[3,5],[2,8,1]]' --unsolved --out question.png
  gametree solve '[[3,5],[2,8,1]]' --steps --out slides.pdf`,
		Args: cobra.MatchAll(
			refuseWith("prunes", "a range has no single search to show; put a number in place of the letter", "out"),
			refuseWith("unsolved", "nothing is searched", "steps", "json", "prunes"),
			refuseWith("branching", "the rules give the moves", "game"),
			requireWith("game", "merge"),
			o.source.checkArgs,
		),
		RunE: func(_ *cobra.Command, args []string) error { return a.runSolve(args, &o) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.steps, "steps", false, "tell each step of the search")
	flags.StringVar(&o.prunes, "prunes", "", "the values of the unknown that prune `LEAF`, or none")
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.BoolVar(&o.unsolved, "unsolved", false, "only draw the tree, as a question shows it")
	flags.StringVar(&o.out.Path, "out", "", "draw to `FILE`.pdf, .svg or .png; with --steps, slides")
	flags.BoolVar(&o.out.Force, "force", false, "replace the file if it exists")
	choiceFlag(cmd, "page", &o.page, paper.PageSizes(), "the figure's page size (default a4)")
	groupFlags(cmd, "The figure")
	o.source.add(cmd)
	groupFlags(cmd, "The tree")
	onlyWordsAQuestion := func(setting generator.Setting) bool { return setting == "windows" }
	o.rules = addSpecFlags(cmd, slices.DeleteFunc(slices.Clone(generator.RuleSettings()), onlyWordsAQuestion))
	leadWith(cmd, "steps", "prunes", "json", "out", "root", "order", "cutoff")
	return cmd
}

func (a *app) runSolve(args []string, o *solveOptions) error {
	spec := o.rules.applyTo(generator.Spec{})
	t, err := a.readTree(args, &o.source, spec.Top)
	if err != nil {
		return err
	}
	if spec.Given(generator.SetRoot) && t.Top != spec.Top {
		a.note("the tree makes its root " + t.Top.Display() + ", which overrules --root")
	}
	if t.Estimates != nil && !spec.Rules.UsesEstimates() && !o.unsolved {
		a.note("the inner nodes' estimates play no part in this search; --search deepening uses them")
	}
	switch {
	case o.unsolved && o.out.Path == "":
		a.screen.Tree(layout.Plain(t))
		return nil
	case o.unsolved:
		return a.draw(layout.Plain(t), o, func(w io.Writer) error { return pdf.Tree(w, t, o.page) })
	case o.prunes != "":
		return a.solveRange(t, spec.Rules, o)
	}
	tr, err := solver.Solve(t, spec.Rules)
	if unknown, ok := errors.AsType[*solver.UnknownError](err); ok && unknown.Symbol != tree.Hidden {
		return fmt.Errorf("%w: put a number in its place, or use --prunes LEAF to find the values that prune a leaf", err)
	}
	if err != nil {
		return err
	}
	if o.out.Path != "" {
		if err := a.draw(layout.Solved(tr), o, searchPDF(tr, o)); err != nil {
			return err
		}
	}
	if o.json {
		return printJSON(a, tr.Summary(o.steps))
	}
	a.screen.Search(tr, o.steps && o.out.Path == "")
	return nil
}

func (a *app) solveRange(t *tree.Tree, rules solver.Rules, o *solveOptions) error {
	leaf, err := solver.ParseTarget(t.Shape, o.prunes)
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
	a.screen.Say(strings.Join(condition.Explain(rules), " "))
	a.screen.Line("\nRange: " + condition.Range.String())
	return nil
}

// searchPDF returns a writer of a search's PDF: slides with --steps, or else the solved tree with the results below.
func searchPDF(tr *solver.Trace, o *solveOptions) safefile.Content {
	return func(w io.Writer) error {
		if o.steps {
			return pdf.Slides(w, tr)
		}
		var lines []string
		for _, result := range tr.Results() {
			lines = append(lines, result[0]+": "+result[1])
		}
		return pdf.Figure(w, tr, o.page, lines)
	}
}

// draw writes the file that --out names: f as a picture if the name ends in .svg or .png, and content if in .pdf.
func (a *app) draw(f layout.Figure, o *solveOptions, content safefile.Content) (err error) {
	var picture []byte
	switch extension := strings.ToLower(filepath.Ext(o.out.Path)); {
	case extension == ".pdf":
	case extension != ".svg" && extension != ".png":
		return fmt.Errorf("--out %s must end in .pdf, .svg or .png", o.out.Path)
	case o.steps:
		return errors.New("a picture holds one figure: for slides, end --out in .pdf")
	case extension == ".svg":
		picture, err = svg.Render(f)
		content = safefile.Bytes(append(picture, '\n'))
	default:
		picture, err = raster.Render(f)
		content = safefile.Bytes(picture)
	}
	if err != nil {
		return err
	}
	if err := o.out.Write(content); err != nil {
		return err
	}
	a.note("wrote " + o.out.Path)
	return nil
}
