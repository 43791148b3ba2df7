package pdf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/face"
	"gametree/templates/layout"
)

// Book is one volume of a book of questions. Each chapter ends with a table of keys, and the worked solutions are at
// the back. A question, its key and its solution link to one another, and give one another's pages.
type Book struct {
	Heading         paper.Heading
	Chapters        []paper.Chapter
	Volume, Volumes int // which volume this is, from 1, and of how many
	// Progress, if set, is called with the number of questions laid out since the last call. Each question is counted
	// twice: as asked, and as solved.
	Progress func(int)
}

// bookLayout is a book that is being drawn.
type bookLayout struct {
	Book
	*document
	places map[anchor]place // where each anchor has been drawn
	links  []link
	onPage []string // the numbers of the questions on the current page, for its running head
}

// Write renders the volume.
func (book Book) Write(ctx context.Context, w io.Writer) error {
	d := newDocument(sizeOf(book.Heading.Page), joined(book.Heading.Title, book.volumeName()))
	b := &bookLayout{Book: book, document: d, places: map[anchor]place{}}
	b.titlePage()
	b.printPages(b.contents(), "Contents")
	for _, c := range b.Chapters {
		b.printPages(append(b.questions(ctx, c), b.keys(c)...), chapterName(c))
	}
	for _, c := range b.Chapters {
		b.printPages(b.solutions(ctx, c), "Solutions · "+chapterName(c))
	}
	if err := cmp.Or(ctx.Err(), b.err); err != nil {
		return err
	}
	b.drawLinks()
	return b.write(w)
}

func chapterName(c paper.Chapter) string {
	if c.Before > 0 {
		return fmt.Sprint(c.Number, "  ", c.Title, " (continued)")
	}
	return fmt.Sprint(c.Number, "  ", c.Title)
}

// level is a chapter's run of questions of one difficulty: Questions[first:end].
type level struct {
	title, numbers string
	first, end     int
}

func levelsOf(c paper.Chapter) (levels []level) {
	for i, q := range c.Questions {
		if i == 0 || q.Difficulty() != c.Questions[i-1].Difficulty() {
			levels = append(levels, level{title: question.Capitalised(q.Difficulty().String()), first: i})
		}
		l := &levels[len(levels)-1]
		l.end, l.numbers = i+1, numberRange(c.Questions[l.first].InBook, q.InBook)
	}
	return levels
}

// numberRange returns the first and the last of some questions' numbers, as in "3.14 – 3.21".
func numberRange(numbers ...string) string {
	switch numbers = slices.Compact(numbers); len(numbers) {
	case 0:
		return ""
	case 1:
		return numbers[0]
	}
	return numbers[0] + " – " + numbers[len(numbers)-1]
}

// printPages draws blocks from the top of a new page, with head in the top margin of each page after the first. The
// printed page numbers count from the first page of the file.
func (b *bookLayout) printPages(blocks []block, head string) {
	// marginLine sets one text by the spine, and one at the page's outer edge.
	marginLine := func(y float64, inner, outer string) {
		inner = shorten(inner, smallFont, b.body().width-100)
		if b.file.PageNo()%2 == 1 {
			b.text(margin, y, inner, smallFont)
			b.textRight(b.body().end(), y, outer, labelFont)
		} else {
			b.text(margin, y, outer, labelFont)
			b.textRight(b.body().end(), y, inner, smallFont)
		}
	}
	for i, page := range b.paginate(blocks, 0) {
		b.onPage = nil
		b.drawPage(page)
		if i > 0 {
			marginLine(topMargin-18, head, numberRange(b.onPage...))
			b.rule(b.body(), topMargin-13, thinPen)
		}
		marginLine(b.height-bottomMargin+18, joined(b.Heading.Title, b.volumeName()), strconv.Itoa(b.file.PageNo()))
	}
}

// opener returns the large title that starts a part of the book, under a smaller line over, such as "CHAPTER 3".
func (b *bookLayout) opener(over, title string) []block {
	rule := block{height: 16, draw: func(y float64) { b.rule(b.body(), y+6, layout.Pen{Width: 1.5}) }}
	overFont, font := layout.Font{Size: 10, Weight: face.Bold, Grey: layout.Dim}, layout.Font{Size: 20, Weight: face.Bold}
	return together(b.fullWidth(over, overFont), one(gap(2)), b.fullWidth(title, font), one(rule))
}

// band returns a shaded strip with a title at its left and aside at its right. It has a bookmark, and is the anchor at.
func (b *bookLayout) band(title, aside string, at anchor) []block {
	return together([]block{gap(10), b.bookmark(at, title, 1), {height: 19, draw: func(y float64) {
		b.box(b.body(), y, 18, layout.Pen{}, layout.Shade)
		b.text(margin+6, y+13, title, headingFont)
		b.textRight(b.body().end()-6, y+12.5, aside, noteFont)
	}}})
}

// cardsOf starts the cards of a chapter's questions for the part of the book named by in. Each card is an anchor in
// that part, and has links to the same question in the other given parts.
func (b *bookLayout) cardsOf(c paper.Chapter, in bookPart, others ...bookPart) ([]card, conventions) {
	font, posed := layout.Font{Size: 7.5, Grey: layout.Dim}, make([]question.Posed, len(c.Questions))
	for i, q := range c.Questions {
		posed[i] = q.Posed()
	}
	cards, rules := cardsOf(posed, b.Heading.Scheme)
	for i, q := range c.Questions {
		k := &cards[i]
		k.label, k.place, k.title, k.marking = q.InBook, q.Place(), "", ""
		if scheme := q.SchemeOr(b.Heading.Scheme); scheme != b.Heading.Scheme {
			k.rules = sentences(k.rules, "Marking for this question:", scheme.Describe())
		}
		k.above = func(column span) block {
			return block{height: leading(font) + 1, draw: func(y float64) {
				b.mark(anchor{in, q.InBook}, y)
				b.onPage = append(b.onPage, q.InBook)
				for _, other := range slices.Backward(others) {
					prefix := string(other) + " p. "
					width := font.Width(prefix + "0000")
					b.link(column.from(column.width-width), y-1, anchor{other, q.InBook}, prefix, font)
					column = column.upTo(width + 4)
				}
			}}
		}
	}
	return cards, rules
}

// inBatches calls finish on each card, and returns the cards' blocks, two abreast, with after below each card. It
// reports progress, and stops early if ctx is done or a figure has failed to fit.
func (b *bookLayout) inBatches(ctx context.Context, cards []card, after block, finish func(*card)) (blocks []block) {
	for batch := range slices.Chunk(cards, 200) {
		if ctx.Err() != nil || b.err != nil {
			break
		}
		for i := range batch {
			finish(&batch[i])
		}
		blocks = append(blocks, b.cards(batch, 2, after)...)
		if b.Progress != nil {
			b.Progress(len(batch))
		}
	}
	return blocks
}

// questions returns a chapter's opening, and its questions under a heading for each difficulty.
func (b *bookLayout) questions(ctx context.Context, c paper.Chapter) []block {
	b.spacing, b.sideways = tight, false
	cards, rules := b.cardsOf(c, inQuestions, inKeys, inSolutions)
	var blocks []block
	for _, l := range levelsOf(c) {
		rows := b.inBatches(ctx, cards[l.first:l.end], block{height: 1, stretch: 45}, func(k *card) { b.ask(k, false) })
		blocks = append(blocks, b.withHeading(b.band(l.title, l.numbers, anchor{inLevels, l.numbers}), rows)...)
	}
	over := fmt.Sprint("CHAPTER ", c.Number)
	if c.Before > 0 {
		over += ", CONTINUED"
	}
	return slices.Concat(one(b.bookmark(chapterAnchor(inQuestions, c), chapterName(c), 0)), b.opener(over, c.Title),
		b.note("Trees", describeTrees(cards, b.sideways)), b.note("Game", rules.game), b.note("Search", rules.search), blocks)
}

// solutions returns a chapter's worked solutions.
func (b *bookLayout) solutions(ctx context.Context, c paper.Chapter) []block {
	b.spacing = usual
	cards, rules := b.cardsOf(c, inSolutions, inQuestions, inKeys)
	var legends legends
	rows := b.inBatches(ctx, cards, gap(4), func(k *card) { b.solve(k, c.Questions[k.number-1].Parts, &legends) })
	bookmarks := one(b.bookmark(chapterAnchor(inSolutions, c), chapterName(c), 1))
	if c.Number == b.Chapters[0].Number {
		bookmarks = append(one(b.bookmark(anchor{part: inSolutions}, solutionsTitle, 0)), bookmarks...)
	}
	return slices.Concat(bookmarks, b.opener(fmt.Sprint("SOLUTIONS TO CHAPTER ", c.Number), c.Title),
		b.note("Game", rules.game), b.note("Search", rules.search), b.note("Figures", legends.String()), rows)
}

// keys returns a chapter's table of keys. A row has up to four keys: as many as let most keys fit on one line.
func (b *bookLayout) keys(c paper.Chapter) []block {
	const numberWidth, pageWidth = 42.0, 42.0
	type entry struct{ number, letter, key string }
	var entries []entry
	var widths []float64
	for _, q := range c.Questions {
		for n := range q.Parts {
			entries = append(entries, entry{q.InBook, question.LabelOf(1, n, len(q.Parts)).Letter(), q.Parts[n].KeyCell()})
			widths = append(widths, noteFont.Width(q.Parts[n].KeyCell())+cellGap)
		}
	}
	slices.Sort(widths)
	abreast := min(4, len(entries), b.body().holds(numberWidth+widths[len(widths)*3/4]+pageWidth))
	each := b.body().column(0, abreast).width
	columns := []float64{numberWidth, each - numberWidth - pageWidth, pageWidth}
	heads := b.tile(b.body(), abreast, abreast, func(_ int, in span) []block {
		return one(b.headRow(in.x, columns, []string{"No.", "Key", "Solution"}, noteFont))
	})
	rows := b.tile(b.body(), abreast, len(entries), func(i int, in span) []block {
		e, row := entries[i], b.row(in.x, columns, []string{entries[i].number + entries[i].letter, entries[i].key}, noteFont)
		return one(block{height: row.height, draw: func(y float64) {
			row.draw(y)
			b.mark(anchor{inKeys, e.number}, y)
			b.link(span{in.x, numberWidth}, y, anchor{inQuestions, e.number}, "", layout.Font{})
			b.link(span{in.x + each - pageWidth, pageWidth - 3}, y+0.3, anchor{inSolutions, e.number}, "p. ", noteFont)
		}})
	})
	band := b.band(keysTitle, fmt.Sprint("Chapter ", c.Number), chapterAnchor(inKeys, c))
	return b.wholeIfItFits(slices.Concat(band, one(gap(4)), heads), rows)
}
