package tree

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Game says which tree to build from the rules of a game. Games compare with ==.
type Game struct {
	Name    string
	Start   string // the root's position, as Position.String spells it; if "", only Random can build a tree
	Variant string // the words that change the rules, such as "take=1,2 misere", in canonical form
	Depth   int    // the plies to look ahead; 0 plays every game to its end
	Merged  bool   // of a node's moves to symmetric positions, such as mirrored boards, only the first is kept
}

// Position is the state of a game: either heaps of counters or a board.
type Position struct {
	Heaps []int
	Board []string // rows from the top, with X, O or . for each square
}

// String spells the position as it is typed: 1,2,3 or X.O/.X./..O.
func (p Position) String() string {
	if p.Board != nil {
		return strings.Join(p.Board, "/")
	}
	return joinNumbers(p.Heaps)
}

func joinNumbers(numbers []int) string {
	spelled := make([]string, len(numbers))
	for i, n := range numbers {
		spelled[i] = strconv.Itoa(n)
	}
	return strings.Join(spelled, ",")
}

// Move is one move of a game.
type Move struct {
	Label string // for an edge of the figure: "take 2"
	Words string // for a sentence: "take 2 from heap 3"
}

// An edge is a move with the position that it leads to.
type edge struct {
	Move
	to Position
}

// rulebook is the rules of one game. Each game has a file, which adds its rulebook to rulebooks.
type rulebook interface {
	// example returns a position to show in messages.
	example() string
	// read parses a position as a user types it.
	read(text string) (Position, error)
	// mover returns who is to move, or top if the position does not show whose turn it is.
	mover(p Position, top Type) Type
	// edges returns the moves from left to right, and none once the game is over.
	edges(p Position) []edge
	// result returns what a finished game is worth to MAX: 1, 0 or −1.
	result(p Position, mover Type) int
	// symmetryKey returns the same text for positions that differ only by a symmetry, such as the order of heaps.
	symmetryKey(p Position) string
	// random picks a starting position whose tree is likely to be small.
	random(rng *rand.Rand, g Game, top Type) Position
	// describe returns the rules in sentences, and a phrase for the positions that share a symmetryKey.
	describe() (rules, alike string)
}

// estimator is a game that can judge an unfinished position, and so be cut off at a depth.
type estimator interface {
	estimate(p Position) int
	describeEstimate() string
}

// variable is a game whose rules can be changed by words such as "misere".
type variable interface {
	// vary returns the game as a word changes it, or nil if the word is not one of the game's.
	vary(word string) (rulebook, error)
	// variant returns the words that vary has applied so far, in canonical form, for Game.Variant.
	variant() string
}

// vary returns the rulebook as a word changes it, or nil if the word is not one of the game's.
func vary(book rulebook, word string) (rulebook, error) {
	if v, ok := book.(variable); ok {
		return v.vary(fold(word))
	}
	return nil, nil
}

// rulebook returns the rules of the game's variant.
func (g Game) rulebook() (rulebook, error) {
	book, known := rulebooks[g.Name]
	if !known {
		return nil, fmt.Errorf("%.20q is not a game", g.Name)
	}
	for word := range strings.FieldsSeq(g.Variant) {
		book, _ = vary(book, word)
		if book == nil {
			return nil, fmt.Errorf("%.20q is not a variant of %s", word, g.Name)
		}
	}
	if _, estimates := book.(estimator); g.Depth > 0 && !estimates {
		return nil, fmt.Errorf("%s: %w", g.Name, ErrNoEstimate)
	}
	return book, nil
}

var rulebooks = map[string]rulebook{}

// GameNames returns the names of the games, in alphabetical order.
func GameNames() []string { return slices.Sorted(maps.Keys(rulebooks)) }

// gameName splits text at its first colon or space. name is the first part, in lower case and without hyphens.
func gameName(text string) (name, rest string) {
	text = strings.TrimSpace(text)
	cut := strings.IndexAny(text+":", ": ")
	return strings.ReplaceAll(fold(text[:cut]), "-", ""), text[cut:]
}

// ParseGame reads a game's name, and after it any of ":POSITION", the words of a Variant, "depth=N" and "merged".
func ParseGame(text string) (Game, error) {
	name, rest := gameName(text)
	book, known := rulebooks[name]
	if !known {
		return Game{}, fmt.Errorf("%.20q is not a game: use %s", name, strings.Join(GameNames(), ", "))
	}
	g := Game{Name: name}
	var position []string
	for _, word := range strings.Fields(strings.TrimPrefix(strings.TrimSpace(rest), ":")) {
		plies, isDepth := strings.CutPrefix(word, "depth=")
		varied, err := vary(book, word)
		switch {
		case err != nil:
			return Game{}, err
		case varied != nil:
			book, g.Variant = varied, varied.(variable).variant()
		case word == "merged":
			g.Merged = true
		case isDepth:
			g.Depth, _ = strconv.Atoi(plies)
			if g.Depth < 1 {
				return Game{}, fmt.Errorf("%.20q is not a number of plies", plies)
			}
		case g.Variant != "": // or the 2 of "take=1 2" would be read as a heap
			return Game{}, fmt.Errorf("%.20q cannot follow %s: the position comes first, and a list has commas but no spaces",
				word, g.Variant)
		default:
			position = append(position, word)
		}
	}
	if position != nil {
		start, err := book.read(strings.Join(position, " "))
		if err != nil {
			return Game{}, fmt.Errorf("%w, as in %s:%s", err, name, book.example())
		}
		g.Start = start.String()
	}
	_, err := g.rulebook()
	return g, err
}

// String spells the game as ParseGame reads it.
func (g Game) String() string {
	text := g.Name
	if g.Start != "" {
		text += ":" + g.Start
	}
	if g.Variant != "" {
		text += " " + g.Variant
	}
	if g.Depth > 0 {
		text += " depth=" + strconv.Itoa(g.Depth)
	}
	if g.Merged {
		text += " merged"
	}
	return text
}

// ErrNoEstimate refuses a depth for a game that can only be played to its end.
var ErrNoEstimate = errors.New("it has no value for an unfinished position, so it cannot stop at a depth")

// Rules states all that a student needs to build the tree from its root.
func (g Game) Rules() string {
	book, _ := g.rulebook()
	text, alike := book.describe()
	if g.Merged {
		text += " Where several moves lead to " + alike + ", only the first is in the tree."
	}
	if judge, estimates := book.(estimator); estimates && g.Depth > 0 {
		plies := fmt.Sprintf("%d plies", g.Depth)
		if g.Depth == 1 {
			plies = "1 ply"
		}
		return text + " The tree stops after " + plies + ". " + judge.describeEstimate() +
			" A win for MAX is worth +∞, a loss −∞ and a draw 0."
	}
	if _, draws := book.(estimator); draws {
		return text + " A win for MAX is worth 1, a loss −1 and a draw 0."
	}
	return text + " A win for MAX is worth 1, and a loss −1."
}

// Gives reports whether a shape was built from this game: with the same Name and Variant, and the same Start if g has
// one. For a nil g, it reports whether the shape was built from no game.
func (g *Game) Gives(s *Shape) bool {
	if g == nil || s.Game == nil {
		return g == s.Game
	}
	sameRules := g.Name == s.Game.Name && g.Variant == s.Game.Variant
	return sameRules && (g.Start == "" || g.Start == s.Game.Start)
}

// PlayedOut reports whether the tree is a game's with no depth limit, so that each leaf is a win, a draw or a loss.
func (s *Shape) PlayedOut() bool { return s.Game != nil && s.Game.Depth == 0 }

// HasPositions reports whether the nodes are positions of a game.
func (s *Shape) HasPositions() bool { return s.edges != nil }

// Position returns the position at a node of a game's tree. Nodes share positions, so the result must not be changed.
func (s *Shape) Position(id NodeID) Position { return s.edges[id].to }

// Move returns the move that leads to a node of a game's tree. The root has none.
func (s *Shape) Move(id NodeID) Move { return s.edges[id].Move }

// GameRules returns the Rules of the tree's game, or "" if the tree is not a game's.
func (s *Shape) GameRules() string {
	if s.Game == nil {
		return ""
	}
	return s.Game.Rules()
}

// StartKey returns the game's name, start and variant, as in "nim:1,2 misere", without Depth or Merged. It is "" if the
// tree is not a game's. Exams store hashes of this text, so its spelling must not change.
func (s *Shape) StartKey() string {
	if s.Game == nil {
		return ""
	}
	return Game{Name: s.Game.Name, Start: s.Game.Start, Variant: s.Game.Variant}.String()
}

// SameGame returns a copy of the tree's game with Start and Merged cleared, for generating more trees of that game. It
// is nil if the tree is not a game's.
func (s *Shape) SameGame() *Game {
	if s.Game == nil {
		return nil
	}
	game := *s.Game
	game.Start, game.Merged = "", false
	return &game
}
