package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gametree/internal/textfile"
	"gametree/internal/ui/advice"
	"gametree/tree"
	"gametree/tree/notation"
)

// treeFlags are the flags that say which tree to solve.
type treeFlags struct {
	game, branching string
	depth           int
	merge           bool
	encoding        textfile.Encoding
}

func (f *treeFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.branching, "branching", "", "group a plain list of leaves by `N`, or by N,N… from the top")
	flags.StringVar(&f.game, "game", "",
		"build the tree of a `GAME`: 'nim:7 take=1,2 misere', grundy:7 or tictactoe:X.O/.X./..O")
	flags.IntVar(&f.depth, "depth", 0, "look `N` plies ahead in tic-tac-toe")
	flags.BoolVar(&f.merge, "merge", false, "of a game's moves to symmetric positions, keep the first")
	flags.Var(&f.encoding, "encoding", "the encoding of a file that is not UTF-8")
	complete(cmd, "game", tree.GameNames())
}

func (f *treeFlags) checkArgs(cmd *cobra.Command, args []string) error {
	if f.game == "" {
		return argCount(1, tree.MaxNodes)(cmd, args)
	} else if len(args) > 0 {
		return errors.New("give a tree or --game, not both")
	}
	return nil
}

// readTree returns the tree that the arguments or --game give. top is the root's type, unless the tree states its own.
func (a *app) readTree(args []string, f *treeFlags, top tree.Type) (*tree.Tree, error) {
	if f.game != "" {
		return f.gameTree(top)
	}
	options := notation.Options{Top: top}
	for word := range strings.FieldsFuncSeq(f.branching, func(r rune) bool { return r == ',' || r == ' ' }) {
		children, err := strconv.Atoi(word)
		if err != nil || children < 1 {
			return nil, fmt.Errorf("--branching takes a number of children such as 2, or one a level such as 3,2, not %q", word)
		}
		options.Branching = append(options.Branching, children)
	}
	var reading notation.Reading
	argument := strings.Join(args, " ") // a tree that is typed without quotes arrives in pieces
	err := a.withTrees(argument, &f.encoding, func(text string) (err error) {
		reading, err = notation.Read(text, options)
		return err
	})
	switch list, listed := errors.AsType[*notation.ListError](err); {
	case listed && list.Trees > 1:
		return nil, fmt.Errorf("%w, or all together to generate --trees", err)
	case err != nil:
		return nil, err
	case options.Branching != nil && !reading.Grouped:
		return nil, errors.New("--branching groups a plain list of leaves, and this tree has a shape of its own")
	case f.depth > 0 && f.depth != reading.Tree.Depth:
		return nil, fmt.Errorf("the tree's depth is %d, and --depth can only cut a --game short", reading.Tree.Depth)
	}
	for _, note := range reading.Notes {
		if note.Fits != nil {
			note.Text += "; for more plies, use " + advice.BranchingFlags(note.Fits)
		}
		a.note(note.Text)
	}
	return reading.Tree, nil
}

func (f *treeFlags) gameTree(top tree.Type) (*tree.Tree, error) {
	game, err := tree.ParseGame(f.game)
	if err != nil {
		return nil, fmt.Errorf("--game: %w", err)
	}
	game.Merged = game.Merged || f.merge
	game.Depth = cmp.Or(f.depth, game.Depth)
	return game.Tree(top)
}
