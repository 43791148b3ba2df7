package layout

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// MaxRollDigits is the most digits of a roll number that a student can be asked to bubble.
const MaxRollDigits = 12

// The measures of an answer sheet, in millimetres. Within the halo distance of a bubble's centre only the bubble's
// ring is printed, so that the scanner can take any cross or tick there for the student's.
const (
	pitch = 6.4 // between the centres of neighbouring bubbles
	halo  = 4.2

	leftColumn  = 6.0
	rightColumn = 95.0
	halfWidth   = 85.5
	fullWidth   = rightColumn + halfWidth - leftColumn
	fieldsTop   = 42.0 // under the heading, the name and the instructions
	fieldsEnd   = FrameHeight - 5

	firstRow    = 8.4  // from a field's top to its first row's centres; a line of labels fits above
	lastRow     = 5.6  // from the last row's centres to the field's bottom
	signColumn  = 10.0 // from the field's left edge to the minus bubble
	firstColumn = 18.0 // from the field's left edge to a row's first bubble

	millimetre = 72 / 25.4 // in points
)

// NewAnswerSheet lays out the answer sheet of a paper, with bubbles for a roll number of rollDigits digits, or none for
// 0. The paper.Sheet holds no key, so the choice of bubbles cannot give an answer away.
func NewAnswerSheet(heading paper.Heading, sheet paper.Sheet, rollDigits int) *AnswerSheet {
	width, height := 210.0, 297.0
	if heading.Page == paper.Letter {
		width, height = 215.9, 279.4
	}
	f := flow{rollDigits: min(rollDigits, MaxRollDigits)}
	f.turnPage()
	for label, it := range sheet.Items() {
		field := fieldFor(it)
		field.Number, field.Part, field.item = label.Number, label.Part, it
		f.place(field)
	}
	a := &AnswerSheet{
		Frame: frameVersion, Pages: f.pages,
		Left: hundredths((width - FrameWidth) / 2), Top: hundredths((height - FrameHeight) / 2),
	}
	stored, _ := json.Marshal(a) // it holds only strings and finite numbers
	a.Exam = uint16(crc32.ChecksumIEEE(append(stored, heading.Title+"\n"+heading.Course...)))
	return a
}

// Bubbled reports whether an item is answered with bubbles on an answer sheet. Any other item gets a box to write in.
func Bubbled(it *question.Item) bool { return fieldFor(it).Kind != BoxField }

// flow places fields down a page, two to a line where both fields are narrow.
type flow struct {
	rollDigits int
	pages      [][]Field
	top, end   float64 // the y of the top and the bottom of the current line of fields
	half       bool    // the line has room on its right
	rollEnd    float64 // the roll number takes the right column down to here
}

func (f *flow) turnPage() {
	*f = flow{rollDigits: f.rollDigits, pages: f.pages, end: fieldsTop}
	f.pages = append(f.pages, []Field{{Kind: NameField, Area: Box{leftColumn, 13, fullWidth, 13}}})
	if f.rollDigits > 0 {
		field := Field{Kind: RollField}
		for digit := range f.rollDigits {
			field.addRow(digitRow(strconv.Itoa(digit + 1)))
		}
		field.Area.Height += 3 // for a second line of labels, under the last row
		f.rollEnd = f.put(field, rightColumn, fieldsTop)
	}
}

func (f *flow) place(field Field) {
	wide := field.Area.Width > halfWidth
	if f.half && !wide && f.top+field.Area.Height <= fieldsEnd {
		f.end, f.half = max(f.end, f.put(field, rightColumn, f.top)), false
		return
	}
	f.top = f.end
	if wide || f.top+firstRow > f.rollEnd {
		f.top = max(f.end, f.rollEnd)
	}
	if f.top+field.Area.Height > fieldsEnd {
		f.turnPage()
		f.place(field)
		return
	}
	f.end, f.half = f.put(field, leftColumn, f.top), !wide && f.top >= f.rollEnd
}

// put adds a field to the last page with its top left at x, y, and returns the y of the field's bottom.
func (f *flow) put(field Field, x, y float64) float64 {
	move := func(b Box) Box {
		return Box{hundredths(b.X + x), hundredths(b.Y + y), hundredths(b.Width), hundredths(b.Height)}
	}
	field.Area = move(field.Area)
	if field.Kind == BoxField {
		field.Inside = move(field.Inside)
	}
	for i := range field.Groups {
		row := &field.Groups[i]
		row.Y = hundredths(row.Y + y)
		for j := range row.X {
			row.X[j] = hundredths(row.X[j] + x)
		}
	}
	last := &f.pages[len(f.pages)-1]
	*last = append(*last, field)
	return y + field.Area.Height
}

// tallest is the greatest height that a field may have, in millimetres: what fits under the longest roll number.
const tallest = fieldsEnd - fieldsTop - (firstRow + (MaxRollDigits-1)*pitch + lastRow + 3) - 1

// fieldFor returns an item's field, with its top left at the origin.
func fieldFor(it *question.Item) Field {
	var field Field
	switch it.Control() {
	case question.OptionList:
		field = choiceField(strings.Split("ABCDEFGH", "")[:len(it.Options)], it.Form == question.MSQ)
	case question.NumberBox, question.RootBox:
		field = numberField(it)
	case question.LeafMarks, question.LeafPicks:
		field = leavesField(it.Tree, it.Control() == question.LeafMarks)
	default:
	}
	if field.Kind == "" || field.Area.Height > tallest {
		return boxField(it)
	}
	return field
}

// addRow puts a row under the others of a narrow field.
func (f *Field) addRow(row BubbleRow) {
	row.Y = max(firstRow, f.Area.Height-lastRow+pitch)
	f.Groups = append(f.Groups, row)
	f.Area = Box{Width: halfWidth, Height: row.Y + lastRow}
}

func spacedRow(labels []string, step float64) BubbleRow {
	row := BubbleRow{Labels: labels}
	for i := range labels {
		row.X = append(row.X, firstColumn+float64(i)*step)
	}
	return row
}

func digitRow(name string) BubbleRow {
	row := spacedRow(strings.Split("0123456789", ""), pitch)
	row.Name = name
	return row
}

func choiceField(labels []string, several bool) Field {
	row := spacedRow(labels, min(9, 9*pitch/float64(max(1, len(labels)-1))))
	row.Any = several
	field := Field{Kind: ChoiceField}
	field.addRow(row)
	return field
}

// Every nat whose key a teacher gave has the same rows of bubbles, since their count must not tell the key's size.
const (
	largestOwn  = 9999
	ownDecimals = 3
)

// CheckBubbles returns an error if a part is a nat whose key the teacher gave, and that key accepts no number that fits
// an answer sheet's four digits and three decimals. It returns nil for every other sort of part.
func CheckBubbles(part *question.Part) error {
	if part.Kind != question.Own || part.Form != question.NAT {
		return nil
	}
	band, _ := part.Key[0].(question.Estimate)
	centre, _ := band.Accepted()
	nearest, _ := new(big.Rat).SetString(centre.FloatString(ownDecimals))
	if band.Accepts(question.Estimate{Exact: nearest}) && math.Abs(band.Float()) < largestOwn+1 {
		return nil
	}
	return fmt.Errorf("its key, %s, cannot be bubbled: an answer sheet has four digits and three decimals. "+
		"Give a range that holds such a number, or give options", band)
}

// numberField returns bubbles for every answer that is possible to someone who has not searched the tree:
// one row for ten counts or fewer, and else a row for each digit. It returns the zero Field if the answer
// may be too long or infinite.
func numberField(it *question.Item) Field {
	if it.Kind == question.Own {
		return digitsField(true, largestOwn, ownDecimals)
	}
	t, nodes := it.Tree, len(it.Tree.Nodes)
	if it.Kind.Traits().Material == question.FromRules {
		// Only the start of the game is shown, so the bubbles must not tell how large the rest is.
		t = t.Whole()
		nodes = tree.SetLeaves
	}
	span := it.Expects().Span
	if span == nil {
		return valueField(t)
	}
	least, most := span(it.Problem)
	if most-least < 10 {
		var labels []string
		for n := least; n <= most; n++ {
			labels = append(labels, strconv.Itoa(n))
		}
		return choiceField(labels, false)
	}
	// No count exceeds the number of nodes, or the number of leaves of the uniform tree that is asked about.
	uniform := math.Pow(float64(it.Target.Branching), float64(it.Target.Depth))
	return digitsField(least < 0, max(float64(nodes), uniform), 0)
}

func valueField(t *tree.Tree) Field {
	if t.Infinite() || t.Payoffs != nil {
		return Field{}
	}
	largest, decimals := 0.0, 0
	widen := func(v tree.Value) {
		_, fraction, _ := strings.Cut(v.String(), ".")
		largest, decimals = max(largest, math.Abs(v.Float())), max(decimals, len(fraction))
	}
	for _, v := range t.Values {
		widen(v)
	}
	for _, v := range t.Estimates {
		widen(v)
	}
	if t.HasChance {
		decimals = 2
	}
	return digitsField(true, largest, decimals)
}

func digitsField(signed bool, largest float64, decimals int) Field {
	const most = 7
	whole := max(2, len(strconv.FormatFloat(largest, 'f', 0, 64)))
	if whole+decimals > most || decimals > 3 {
		return Field{}
	}
	field := Field{Kind: DigitsField, Decimals: decimals}
	if signed {
		field.Groups = []BubbleRow{{Name: "sign", Y: firstRow, X: []float64{signColumn}, Labels: []string{MinusLabel}}}
	}
	for power := whole - 1; power >= -decimals; power-- {
		field.addRow(digitRow(placeName(power)))
	}
	return field
}

// placeName names the row for the digit that counts 10^power: "units", "tens", "100" or "0.1".
func placeName(power int) string {
	switch power {
	case 0:
		return "units"
	case 1:
		return "tens"
	}
	return strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)
}

// sketchHeight returns the height in millimetres of the small tree over a row of leaf bubbles, without leaf values.
func sketchHeight(t *tree.Tree) float64 { return min(3.4*float64(t.Depth), 15) }

// leavesField returns a bubble under each leaf and, if orNone is set, a bubble for "none". A wide tree takes several
// rows, which break between subtrees. It returns the zero Field if a leaf's label or value is too wide.
func leavesField(t *tree.Tree, orNone bool) Field {
	const start, siblingGap, noneGap = 12.0, 1.2, 11.0
	step := pitch
	for leaf := range tree.LeafID(len(t.Leaves)) {
		step = max(step, (max(smallFont.Width(t.LeafLabel(leaf)), smallFont.Width(t.LeafText(leaf)))+3)/millimetre)
	}
	if step > fullWidth/8 {
		return Field{}
	}
	field := Field{Kind: LeavesField}
	for leaf := 0; leaf < len(t.Leaves); {
		row := BubbleRow{Any: true, Y: field.Area.Height + 2.5 + sketchHeight(t) + 3 + halo, firstLeaf: tree.LeafID(leaf)}
		if leaf > 0 {
			row.Name = strconv.Itoa(len(field.Groups) + 1)
		}
		for x := start + step/2; leaf < len(t.Leaves) && x < fullWidth-noneGap-halo; leaf++ {
			row.X, row.Labels = append(row.X, x), append(row.Labels, t.LeafLabel(tree.LeafID(leaf)))
			x += step
			if commonAncestorDepth(t, leaf) < int(t.Nodes[t.Leaves[leaf]].Depth)-1 {
				x += siblingGap
			}
		}
		end := bestBreak(t, int(row.firstLeaf), leaf)
		count := end - int(row.firstLeaf)
		row.X, row.Labels, leaf = row.X[:count], row.Labels[:count], end
		field.Groups = append(field.Groups, row)
		field.Area = Box{Width: halfWidth, Height: row.Y + halo + 3.6}
	}
	last := field.Groups[len(field.Groups)-1]
	right := last.X[len(last.X)-1] + noneGap + (step-pitch)/2
	if right+halo > halfWidth || len(field.Groups) > 1 {
		field.Area.Width = fullWidth
	}
	if orNone {
		none := BubbleRow{Name: NoneLabel, Any: true, Y: last.Y, Labels: []string{NoneLabel}}
		none.X = []float64{min(right, fullWidth-halo)}
		field.Groups = append(field.Groups, none)
	}
	return field
}

// commonAncestorDepth returns the depth of the lowest common ancestor of a leaf and the next leaf to its right. It
// returns -1 for the last leaf.
func commonAncestorDepth(t *tree.Tree, leaf int) int {
	for id := t.Leaves[leaf]; id != tree.NoNode; id = t.Nodes[id].Parent {
		if n := &t.Nodes[id]; int(n.FirstLeaf)+int(n.Leaves) > leaf+1 {
			return int(n.Depth)
		}
	}
	return -1
}

// bestBreak returns the leaf that starts the next row, when a row starts at the leaf first and has no room for the leaf
// limit. The break falls in the row's second half, between the largest subtrees.
func bestBreak(t *tree.Tree, first, limit int) int {
	best := limit
	for end := limit; end > first+(limit-first)/2; end-- {
		if commonAncestorDepth(t, end-1) < commonAncestorDepth(t, best-1) {
			best = end
		}
	}
	return best
}

// boxField returns a box for a handwritten answer, as large as the answer is likely to be.
func boxField(it *question.Item) Field {
	const top, left, line = 5.5, 8.0, 7.5
	width, lines := halfWidth, 1.5
	switch it.Control() {
	case question.ValueBoxes:
		width, lines = fullWidth, 1+math.Ceil(float64(len(it.Tree.Inner))/10)
	case question.TraceBoxes:
		width, lines = fullWidth, 2+math.Ceil(float64(len(it.Tree.Inner))/3)
	case question.NodeSteps, question.LeafMarks, question.LeafPicks:
		width, lines = fullWidth, 1+math.Ceil(float64(len(it.Tree.Leaves))/16)
	default:
	}
	if asked := float64(it.LinesToWrite()); asked > 0 {
		width, lines = fullWidth, max(lines, asked)
	}
	height := min(lines*line, tallest-top-2)
	inside := Box{left, top, width - left - 1, height}
	return Field{Kind: BoxField, Area: Box{0, 0, width, top + height + 2}, Inside: inside}
}
