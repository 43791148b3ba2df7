package tree

import (
	"errors"
	"math/rand/v2"
	"strings"
)

func init() { rulebooks["tictactoe"] = ticTacToe{} }

type ticTacToe struct{}

// board holds the nine squares row by row.
type board [9]byte

const blank = '.'

var boardLines = [...][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func boardOf(p Position) (b board) {
	for row, squares := range p.Board {
		copy(b[3*row:], squares)
	}
	return b
}

func (b board) position() Position {
	squares := string(b[:])
	return Position{Board: []string{squares[:3], squares[3:6], squares[6:]}}
}

// lead returns how many more marks X has than O.
func (b board) lead() int { return strings.Count(string(b[:]), "X") - strings.Count(string(b[:]), "O") }

// lines counts the rows, columns and diagonals in which the mark fills exactly the given number of squares.
func (b board) lines(mark byte, squares int) int {
	count := 0
	for _, line := range boardLines {
		filled := 0
		for _, square := range line {
			if b[square] == mark {
				filled++
			}
		}
		if filled == squares {
			count++
		}
	}
	return count
}

func (ticTacToe) example() string { return "X.O/.X./..O" }

func (ticTacToe) describe() (rules, alike string) {
	return "In tic-tac-toe, X is MAX and opens the game, O is MIN, and three marks in a line win. " +
			"Moves go row by row, from the top left; r1c2 is row 1, column 2.",
		"boards that are turns or mirror images of each other"
}

func (ticTacToe) describeEstimate() string {
	return "An unfinished board is worth the number of lines still open to X, less the number open to O."
}

func (ticTacToe) read(text string) (Position, error) {
	text = strings.NewReplacer("_", ".", "-", ".", "…", "...").Replace(strings.ToUpper(text))
	rows := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/|, ", r) })
	squares := strings.Join(rows, "")
	threeRows := len(rows) == 3 && len(rows[0]) == 3 && len(rows[1]) == 3
	inRows := len(rows) == 1 || threeRows
	if !inRows || len(squares) != len(board{}) || strings.Trim(squares, "XO.") != "" {
		return Position{}, errors.New("give three rows of three squares, each X, O or a dot")
	}
	b := board([]byte(squares))
	if b.lead() != 0 && b.lead() != 1 {
		return Position{}, errors.New("since X opens the game, it must have as many marks as O or one more")
	}
	return b.position(), nil
}

func (ticTacToe) mover(p Position, _ Type) Type {
	if boardOf(p).lead() == 0 {
		return Max
	}
	return Min
}

func (g ticTacToe) edges(p Position) []edge {
	if g.result(p, Max) != 0 {
		return nil
	}
	b := boardOf(p)
	mark := "XO"[b.lead()]
	var edges []edge
	for square := range b {
		if b[square] != blank {
			continue
		}
		next := b
		next[square] = mark
		row, column := string(rune('1'+square/3)), string(rune('1'+square%3))
		move := Move{"r" + row + "c" + column, string(mark) + " in row " + row + ", column " + column}
		edges = append(edges, edge{move, next.position()})
	}
	return edges
}

func (ticTacToe) result(p Position, _ Type) int {
	switch b := boardOf(p); {
	case b.lines('X', 3) > 0:
		return 1
	case b.lines('O', 3) > 0:
		return -1
	}
	return 0
}

// estimate returns the number of lines open to X (those with no O), less the number open to O.
func (ticTacToe) estimate(p Position) int {
	b := boardOf(p)
	return b.lines('O', 0) - b.lines('X', 0)
}

// symmetryKey returns the board's eight rotations and reflections as one text: the first in string order.
func (ticTacToe) symmetryKey(p Position) string {
	b := boardOf(p)
	least := string(b[:])
	for range 4 {
		b = board{b[6], b[3], b[0], b[7], b[4], b[1], b[8], b[5], b[2]}
		mirrored := board{b[2], b[1], b[0], b[5], b[4], b[3], b[8], b[7], b[6]}
		least = min(least, string(b[:]), string(mirrored[:]))
	}
	return least
}

// random fills random squares so that top is to move: three to six squares for a game that is played to its end, and up
// to six for a game that stops at a depth.
func (ticTacToe) random(rng *rand.Rand, g Game, top Type) Position {
	marks := 4 + 2*rng.IntN(2)
	if g.Depth > 0 {
		marks = 2 * rng.IntN(4)
	}
	if top == Min {
		marks = max(marks-1, 1)
	}
	b := board([]byte(strings.Repeat(string(blank), len(board{}))))
	for turn, square := range rng.Perm(len(b))[:marks] {
		b[square] = "XO"[turn%2]
	}
	return b.position()
}
