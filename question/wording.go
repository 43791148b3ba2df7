package question

import (
	"fmt"
	"strings"
)

// Wording holds the pieces of an item's prompt. Each output shows the pieces that suit it.
type Wording struct {
	// Reversed says that the part searches in the other direction than its question, and opens by saying so.
	Reversed    bool
	Text        string // what is asked
	Instruction string // how to type the answer; may be empty
	Own         bool   // the teacher wrote Text
}

// Ask returns the prompt without its instruction, for an output that has its own way to take the answer.
func (it *Item) Ask() string {
	if it.Wording.Reversed {
		return it.reversalNotice() + it.Wording.Text
	}
	return it.Wording.Text
}

// Prompt returns the whole prompt, as records store it.
func (it *Item) Prompt() string {
	if it.Wording.Instruction == "" {
		return it.Ask()
	}
	return it.Ask() + " " + it.Wording.Instruction
}

func (it *Item) reversalNotice() string {
	return "Now search from " + it.Rules.Order.Display() + " instead. "
}

// readWording divides a record's "prompt" into its pieces. Users may reword that field, so the opening notice and the
// instruction are split off only where they stand exactly as Prompt wrote them.
func (it *Item) readWording(stored string) (w Wording) {
	w.Text, w.Reversed = strings.CutPrefix(stored, it.reversalNotice())
	instruction := it.instruction()
	if text, found := strings.CutSuffix(w.Text, " "+instruction); found && instruction != "" {
		w.Text, w.Instruction = text, instruction
	}
	return w
}

// After makes the prompt say how the part differs from base, its question's problem: by a reversed direction, or by
// leaves that became unknowns ("Suppose that L4 were x."). It does nothing unless both have a tree.
func (q *Part) After(base Problem) {
	if q.Tree == nil || base.Tree == nil {
		return
	}
	q.Wording.Reversed = q.Rules.Order != base.Rules.Order
	if q.Tree.Shape != base.Tree.Shape || q.Wording.Own {
		return
	}
	var changes []string
	for _, leaf := range q.Tree.Letters() {
		if base.Tree.Known(leaf) {
			changes = append(changes, fmt.Sprintf("%s were %c", q.Tree.LeafLabel(leaf), q.Tree.Symbols[leaf]))
		}
	}
	if len(changes) > 0 {
		q.Wording.Text = "Suppose that " + strings.Join(changes, " and ") + ". " + q.Wording.Text
	}
}

// Alone returns a copy of the part without "Now search from … instead", for an output that states each part's rules.
func (q *Part) Alone() *Part {
	alone := *q
	alone.Wording.Reversed = false
	return &alone
}
