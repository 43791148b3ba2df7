package gradebook_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/layout"
)

// sketch draws as much of an answer sheet as a reader needs: its circles, and its solid boxes.
type sketch struct{ *image.Gray }

const dots = 1.6 // to a point

func (sketch) Line([]layout.Point, layout.Pen)         {}
func (sketch) Label(layout.Point, string, layout.Font) {}

func (s sketch) Polygon(corners []layout.Point, _ layout.Pen, fill layout.Grey) {
	for y := corners[0].Y * dots; y < corners[2].Y*dots && fill == 0; y++ {
		for x := corners[0].X * dots; x < corners[2].X*dots; x++ {
			s.SetGray(int(x+0.5), int(y+0.5), color.Gray{})
		}
	}
}

func (s sketch) Circle(centre layout.Point, radius float64, pen layout.Pen, fill layout.Grey) {
	for y := int((centre.Y - radius - 1) * dots); y <= int((centre.Y+radius+1)*dots); y++ {
		for x := int((centre.X - radius - 1) * dots); x <= int((centre.X+radius+1)*dots); x++ {
			switch off := math.Hypot((float64(x)+0.5)/dots-centre.X, (float64(y)+0.5)/dots-centre.Y) - radius; {
			case math.Abs(off) < pen.Width/2:
				s.SetGray(x, y, color.Gray{})
			case off < 0:
				s.SetGray(x, y, color.Gray{uint8(255 * fill)})
			}
		}
	}
}

// paint puts a disc of so many radii over each bubble that is named as "2=B".
func (s sketch) paint(bubbles []layout.Bubble, marks []string, radii float64, grey layout.Grey) {
	for _, b := range bubbles {
		if slices.Contains(marks, b.Group+"="+b.Label) {
			s.Circle(layout.Point{X: b.X * 72 / 25.4, Y: b.Y * 72 / 25.4}, radii*b.R*72/25.4, layout.Pen{}, grey)
		}
	}
}

// pile is a folder of filled-in answer sheets.
type pile struct {
	*testBook
	folder string
	count  int
	// retouch, if set, changes each page before it is saved.
	retouch func(sketch, *layout.AnswerSheet)
}

func newPile(t *testing.T, plan exam.Plan) *pile {
	plan.Printing.Bubbles = true
	plan.Count, plan.Spec = max(plan.Count, 2), examtest.Spec(t, "kind=root-value form=mcq difficulty=easy")
	return &pile{testBook: newBook(t, classtest.Stored(t, classtest.Made(t, plan))), folder: t.TempDir()}
}

// add adds a page of the exam's i-th paper, with a roll number and with bubbles such as "2=B" filled in.
func (p *pile) add(i, page int, roll string, marks ...string) {
	e := p.exam.Latest()
	paper := &e.Papers[i]
	digits := 0
	for _, b := range must(layout.ParseAnswerSheet(e.AnswerSheets[paper.AnswerSheet-1])).Bubbles(0) {
		if b.Question == "roll" && b.Label == "0" {
			digits++
		}
	}
	for n, digit := range roll {
		marks = append(marks, fmt.Sprintf("roll.%d=%c", digits-len(roll)+n+1, digit))
	}
	s := sketch{image.NewGray(image.Rect(0, 0, 953, 1347))}
	copy(s.Pix, slices.Repeat([]byte{255, 254, 253}, len(s.Pix)/3+1)) // paper has a grain, in grey
	sheet := layout.NewAnswerSheet(e.Heading, paper.Sheet(), digits)
	sheet.Draw(paper.ID, page, s)
	s.paint(sheet.Bubbles(page), marks, 1, 0.1)
	if p.retouch != nil {
		p.retouch(s, sheet)
	}
	p.count++
	file := must(os.Create(filepath.Join(p.folder, fmt.Sprintf("%02d.png", p.count))))
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, s.Gray); err != nil || file.Close() != nil {
		p.Fatal(err)
	}
}

// right returns the bubbles of the keys of the exam's i-th paper, whose questions are all mcqs.
func (p *pile) right(i int) []string {
	keys := classtest.Keys(&p.exam.Latest().Papers[i])
	for n := range keys {
		keys[n] = fmt.Sprintf("%d=%s", n+1, keys[n])
	}
	return keys
}

// scan reads the pile, and starts another.
func (p *pile) scan() (*gradebook.Outcome, error) {
	scanned, err := gradebook.Open(
		p.dir,
	).Scan(
		p.Context(),
		p.exam,
		gradebook.Pile{Paths: []string{p.folder}},
		exam.Observer{},
	)
	if err != nil {
		return nil, err
	} else if len(scanned.Rejected) > 0 {
		p.Fatal(scanned.Rejected)
	}
	p.folder = p.TempDir()
	return scanned.Outcome, nil
}

func TestSheetsGoIntoTheBook(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(4), Spares: 1})
	p.add(0, 0, "", p.right(0)...)
	p.add(0, 0, "", p.right(0)...)
	p.add(1, 0, "", p.right(1)[0], "2=A", "2=B")
	p.add(2, 0, "")
	p.add(4, 0, "", p.right(4)...)
	outcome := p.expect("1 graded 2, 2 review 1, 3 absent, 4 absent, entry 4 review 2",
		"unsure-mark 0: question 2 was not read", "assumed 0: the sheet is blank", "no-student 0: its roll number is not")(
		p.scan())
	for _, f := range outcome.Doubts {
		if !strings.HasPrefix(p.read(f.Picture), "\x89PNG") {
			t.Errorf("%s has no picture", f.Text)
		}
	}
	if choices := outcome.Doubts[0].Choices; choices[0].Text+choices[1].Text != "AB" {
		t.Errorf("two marks, A and B, give the choices %v", choices)
	}
	if !strings.Contains(p.read("feedback/1.pdf"), "/Subtype /Image") {
		t.Error("the feedback does not show the sheet")
	}
	must(p.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "2", Question: label("2"), Text: p.right(1)[1][2:]}))
	p.expect("1 graded 2, 2 graded 2, 3 absent, 4 graded 2", "assumed")(
		p.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 4, Student: "4"}))

	// A later picture that differs replaces nothing by itself.
	p.add(0, 0, "", p.right(0)[0])
	p.add(2, 0, "", p.right(2)...)
	outcome = p.expect("1 review, 2 graded 2, 3 graded 2, 4 graded 2", "rival", "rival")(p.scan())
	want := fmt.Sprintf("question 2 is %q here, and blank there", p.right(0)[1][2:])
	if !strings.HasSuffix(outcome.Doubts[0].Text, want) {
		t.Errorf("%q does not say that %s", outcome.Doubts[0].Text, want)
	}
	p.expect("1 graded 2, 2 graded 2, 3 graded 2, 4 graded 2")(p.rule(outcome.Doubts[0].Choices[0]))
}

// shade returns a retouch that paints a disc of so many radii over a bubble.
func shade(mark string, radii float64, grey layout.Grey) func(sketch, *layout.AnswerSheet) {
	return func(s sketch, sheet *layout.AnswerSheet) { s.paint(sheet.Bubbles(0), []string{mark}, radii, grey) }
}

func TestASureReadingSettlesADoubtUnlessItMissedInk(t *testing.T) {
	t.Parallel()
	const same, unsure = "assumed 0: it is the same sheet", "unsure-mark 0: question 2 was not read"
	const pencil, glare = 0.7, 1
	for name, c := range map[string]struct {
		sureMarks    int // how many of the two keys the sure picture shows
		radii        float64
		grey         layout.Grey
		before, want []string
	}{
		"pencil that the other lost":  {1, 0.9, pencil, []string{"1 graded 1"}, []string{"1 review 1", same, unsure}},
		"pencil that the other shows": {2, 0.9, pencil, []string{"1 graded 2"}, []string{"1 graded 2", same}},
		"a glare on an empty bubble":  {1, 1.3, glare, []string{"1 graded 1"}, []string{"1 graded 1", same}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPile(t, exam.Plan{Students: classtest.Students(1)})
			p.add(0, 0, "", p.right(0)[:c.sureMarks]...)
			p.expect(c.before...)(p.scan())
			p.retouch = shade(p.right(0)[1], c.radii, c.grey)
			p.add(0, 0, "", p.right(0)[0])
			p.expect(c.want...)(p.scan())
		})
	}
}

func TestAnOldRowDoesNotSettleWhatASecondPicturePutInDoubt(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(1)})
	wrong := map[bool]string{true: "B", false: "A"}[p.right(0)[1] == "2=A"]
	must(p.grade("old.csv", plain+"1,,"+wrong))
	p.add(0, 0, "", p.right(0)...)
	must(p.scan())
	p.retouch = shade("2="+wrong, 0.9, 0.7)
	p.add(0, 0, "", p.right(0)...)
	if outcome := must(p.scan()); outcome.Count(gradebook.UnderReview) != 1 {
		t.Error(outcome.Doubts)
	}
}

func TestAClearPictureThatContradictsARulingGoesToReview(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(1)})
	p.retouch = shade(p.right(0)[1], 0.9, 0.7)
	p.add(0, 0, "", p.right(0)[0])
	must(p.scan())
	p.expect("1 graded 1")(p.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "1", Question: label("2"), Text: "-"}))
	p.retouch = nil
	p.add(0, 0, "", p.right(0)...)
	outcome := p.expect("1 review 1", "assumed 0: it is the same sheet", "unsure-mark 0: ruling 1 on question 2")(p.scan())
	choices := outcome.Doubts[1].Choices
	p.expect("1 graded 1", "assumed")(p.rule(choices[1]))
	p.expect("1 graded 2", "assumed")(p.rule(choices[0]))
}

func TestASheetWhosePictureWasIgnoredCanBeTakenAgain(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(1)})
	p.add(0, 0, "", p.right(0)...)
	must(p.scan())
	must(p.rule(gradebook.Ruling{Act: gradebook.Ignore, Entry: 1}))
	p.add(0, 0, "", p.right(0)...)
	p.expect("1 absent")(p.scan()) // the very same picture
	p.retouch = shade(p.right(0)[0], 1, 0.25)
	p.add(0, 0, "", p.right(0)...)
	p.expect("1 graded 2")(p.scan())
}

func TestWritingThatOnlyALaterPictureShowsGoesToReview(t *testing.T) {
	t.Parallel()
	plan := exam.Plan{
		Students: classtest.Students(1),
		Count:    2,
		Spec:     examtest.Spec(t, "kind=root-value,trace form=mcq,written"),
	}
	plan.Printing.Bubbles = true
	p := &pile{testBook: newBook(t, classtest.Stored(t, classtest.Made(t, plan))), folder: t.TempDir()}
	p.add(0, 0, "", p.right(0)...)
	if outcome := must(p.scan()); outcome.Count(gradebook.Graded) != 1 {
		t.Fatal(outcome.Doubts)
	}
	radius := 5.0
	p.retouch = func(s sketch, sheet *layout.AnswerSheet) {
		for _, f := range sheet.Pages[0] {
			if f.Kind == layout.BoxField {
				at := layout.Point{X: (sheet.Left + f.Inside.X + 9) * 72 / 25.4, Y: (sheet.Top + f.Inside.Y + 5) * 72 / 25.4}
				s.Circle(at, radius, layout.Pen{Width: 1.5}, 1)
			}
		}
	}
	p.add(0, 0, "", p.right(0)...)
	outcome := must(p.scan())
	if outcome.Count(gradebook.UnderReview) != 1 || outcome.Doubts[len(outcome.Doubts)-1].Reason != gradebook.Handwritten {
		t.Fatal(outcome.Doubts)
	}
	first := outcome.Doubts[len(outcome.Doubts)-1].Picture
	radius = 4
	p.add(0, 0, "", p.right(0)...)
	outcome = must(p.scan())
	if last := outcome.Doubts[len(outcome.Doubts)-1]; last.Reason != gradebook.Handwritten || last.Picture == first {
		t.Errorf("after a third picture: %s, in %s", last.Text, last.Picture)
	}
}

func TestRollNumbersOnSheets(t *testing.T) {
	t.Parallel()
	roster := []paper.Student{{ID: "007"}, {ID: "21A02"}, {ID: "21A03"}, {ID: "12"}}
	p := newPile(t, exam.Plan{Students: roster, Spares: 3})
	// By hand: Luhn's digit for 101 is 6, and for 102 it is 4.
	p.add(4, 0, "7", p.right(4)...)
	p.add(5, 0, "1024", p.right(5)...)
	p.add(6, 0, "1014", p.right(6)...)
	p.expect("007 graded 2, 21A02 absent, 21A03 graded 2, 12 absent, 1014 review 2", "no-student 0: the roll number")(
		p.scan())

	// With no roster, two sheets that name nobody are two students, however alike.
	p = newPile(t, exam.Plan{Sets: 2, Printing: paper.Printing{RollDigits: 3}})
	p.add(0, 0, "041", p.right(0)...)
	p.add(0, 0, "42", p.right(0)...)
	p.add(1, 0, "", p.right(1)...)
	p.add(1, 0, "")
	p.expect("041 graded 2, 42 graded 2, entry 3 review 2", "no-student")(p.scan())
}

func TestThePagesOfASheetComeTogether(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(1), Count: 36})
	pages := 0
	if err := p.exam.Latest().EachSheet(func(exam.PrintedSheet) error { pages++; return nil }); err != nil || pages != 2 {
		t.Fatal(pages, err)
	}
	p.add(0, 1, "", p.right(0)...)
	if outcome := must(
		p.scan(),
	); outcome.Count(gradebook.UnderReview) != 1 ||
		outcome.Doubts[0].Reason != gradebook.MissingPage {
		t.Errorf("%q", spell(outcome, nil))
	}
	p.add(0, 0, "", p.right(0)...)
	p.expect("1 graded 36")(p.scan())
}

func TestSheetsOfAnEarlierEditionAreStillRead(t *testing.T) {
	t.Parallel()
	p, dir := newPile(t, exam.Plan{Students: classtest.Students(2)}), t.TempDir()
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, p.exam.Latest().Exam, exam.Observer{}))
	p.add(0, 0, "", p.right(0)...)
	edit := exam.Edit{Replace: []int{1}, Spec: examtest.Spec(t, "kind=pruned-count")}
	must(exam.Amend(t.Context(), dir, edit, exam.Observer{}))
	p.exam = must(exam.Load(dir))
	p.add(1, 0, "", p.right(1)...)
	p.expect("1 graded 2, 2 graded 2")(p.scan())
}

func TestTheDefaultMixNeedsNoTyping(t *testing.T) {
	e := classtest.Made(t, exam.Plan{Count: 30, Printing: paper.Printing{Bubbles: true}})
	for label, it := range e.Papers[0].Sheet().Items() {
		if !layout.Bubbled(it) {
			t.Errorf("question %s is %s, %s", label, it.Kind.Traits().Name, it.Form)
		}
	}
}

func TestAnAnswerThatIsMarkedByHandIsNoBlank(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(3)})
	for i := range 3 {
		p.add(i, 0, "", "1=A", "1=B")
	}
	must(p.scan())
	var rulings []gradebook.Ruling
	for i, marks := range []string{"1", "0.5", "0"} {
		rulings = append(rulings, gradebook.Ruling{Act: gradebook.Set, Student: fmt.Sprint(i + 1), Question: label("1")})
		rulings[i].Marks = points(marks)
	}
	outcome := p.expect("1 graded 1, 2 graded 0.5, 3 graded 0")(p.rule(rulings...))
	q, want := outcome.Statistics().Questions[0], [...]int{1, 1, 1, 0}
	counts, tally := [...]int{q.Right, q.Partly, q.Wrong, q.Blank}, outcome.Results[2].Report.Tally()
	shown := outcome.Results[0].Report.Results[0].Shown()
	if counts != want || tally != "1 wrong, 1 blank" || shown != "(see your answer sheet)" {
		t.Error(counts, tally, shown)
	}
}

func TestATypedRowFillsInASheet(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(2), Count: 3})
	const head = "Roll No,Q1,Q2,Q3\n"
	key := func(paper, n int) string { return p.right(paper)[n][2:] }
	must(p.grade("early.csv", head+"2,,,"+key(1, 2)))
	p.add(0, 0, "", p.right(0)[0], "2=A", "2=B", "3=A", "3=B")
	p.add(1, 0, "", p.right(1)[0], p.right(1)[1], "3=A", "3=B")
	outcome := p.expect("1 review 1, 2 graded 3", "assumed 2: it gives 1 answer", "unsure-mark", "unsure-mark")(p.scan())
	if wrong := outcome.Doubts[1].Choices[2]; wrong.Act != gradebook.Set || wrong.Marks.String() != "-0.33" {
		t.Errorf("to count two marks as wrong: %+v", wrong)
	}
	p.expect("1 review 2, 2 graded 3", "assumed", "unsure-mark", "assumed")(p.grade("q2.csv", head+"1,,"+key(0, 1)+","))
	p.expect("1 graded 3, 2 graded 3", "assumed", "assumed", "assumed")(p.grade("q3.csv", head+"1,,,"+key(0, 2)))
	p.expect("1 graded 0, 2 graded 3", "assumed")(p.grade("whole.csv", head+"1,-,-,-"))
}

func TestATypedRowTakesThePaperOfTheSheetThatItFillsIn(t *testing.T) {
	t.Parallel()
	p, dir := newPile(t, exam.Plan{Students: classtest.Students(4), Spares: 1}), t.TempDir()
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, p.exam.Latest().Exam, exam.Observer{}))
	p.add(0, 0, "", p.right(0)[0], "2=A", "2=B")
	p.add(4, 0, "2", p.right(4)[0], "2=A", "2=B")
	p.add(2, 0, "") // blank, since this student sits the next edition
	p.add(3, 0, "", p.right(3)...)
	must(p.scan())
	const head = "Roll No,Q1,Q2\n"
	boxes := head + "1,," + p.right(0)[1][2:] + "\n2,," + p.right(4)[1][2:]
	two := must(exam.Amend(t.Context(), dir, exam.Edit{Replace: []int{1, 2}}, exam.Observer{})).Papers
	p.exam = must(exam.Load(dir))
	for range 2 {
		p.expect("1 graded 2, 2 graded 2, 3 absent, 4 graded 2",
			"assumed 0: the sheet is blank", "assumed 2: it has no paper id", "assumed 2: it gives 1 answer",
			"assumed 3: it has no paper id", "assumed 3: it gives 1 answer")(
			p.grade("boxes.csv", boxes))
	}

	// A blank sheet settles no edition, and a whole row is for the one that is given.
	late := file("late.csv", head+"3,,"+classtest.Keys(&two[2])[1]+"\n4,"+strings.Join(classtest.Keys(&two[3]), ","))
	p.expect("refused: late.csv: the exam has been changed")(p.take(gradebook.Intake{Files: late}))
	outcome := must(p.take(gradebook.Intake{Files: late, Edition: 2}))
	for i, s := range outcome.Results {
		if s.Edition.Number != 1+i/2 {
			t.Errorf("student %s was marked by edition %d", s.Student.ID, s.Edition.Number)
		}
	}
}

func TestBlanksInBlackAndWhiteGoToReviewUntilTheyAreConfirmed(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(4)})
	p.retouch = func(s sketch, _ *layout.AnswerSheet) {
		for i, v := range s.Pix {
			s.Pix[i] = 255 * (v / 128)
		}
	}
	p.add(0, 0, "", p.right(0)...)
	p.add(1, 0, "", p.right(1)[0])
	p.add(2, 0, "")
	p.add(3, 0, "", p.right(3)[0])
	const one, all = "unsure-blanks 0: it shows no answer to 1 question", "unsure-blanks 0: it shows no answer to 2"
	outcome := p.expect("1 graded 2, 2 review 1, 3 review, 4 review 1", one, all, one)(p.scan())
	p.retouch = nil
	p.add(3, 0, "", p.right(3)[0])
	p.expect("1 graded 2, 2 review 1, 3 review, 4 graded 1", one, all, "assumed 0: it is the same sheet")(p.scan())
	p.expect("1 graded 2, 2 graded 1, 3 absent, 4 graded 1", "assumed 0: the sheet is blank", "assumed")(
		p.rule(outcome.Doubts[0].Choices[0]))
}

func TestAPileCanBeTakenOutAndASheetMovedToItsStudent(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(3), Spares: 2})
	p.add(0, 0, "", p.right(0)...)
	p.add(3, 0, "3", p.right(3)...) // student 2 has bubbled the wrong roll number
	must(p.scan())
	p.add(4, 0, "1", p.right(4)[0])
	p.expect("1 review, 2 absent, 3 graded 2", "rival", "rival")(p.scan())
	p.expect("1 graded 2, 2 absent, 3 graded 2")(p.rule(gradebook.Ruling{Act: gradebook.Remove, Upload: 2}))
	p.expect("1 review, 2 absent, 3 absent", "rival", "rival")(
		p.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 2, Student: "1"}))
	p.expect("1 graded 2, 2 graded 2, 3 absent")(p.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 2, Student: "2"}))
}

func TestARowThatFillsInASheetDoesSoInAnyOrderAndIsNotLeftBehind(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(3), Sets: 1})
	const filled = "assumed 2: it gives 1 answer"
	must(p.grade("early.csv", plain+"1,,"+p.right(0)[1][2:]))
	p.add(0, 0, "1", p.right(0)[0])
	p.add(1, 0, "2", p.right(1)[0])
	p.expect("1 graded 2, 2 graded 1, 3 absent", filled)(p.scan())
	must(p.grade("late.csv", plain+"2,,"+p.right(1)[1][2:]))
	outcome := p.expect("1 graded 2, 2 review 1, 3 graded 1", filled, "sheet-gone")(
		p.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 3, Student: "3"}))
	p.expect("1 graded 2, 2 absent, 3 graded 2", filled, filled)(p.rule(outcome.Doubts[1].Choices[0]))
}

func TestTwoBubblesCostExactlyWhatAWrongAnswerDoes(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{
		Students: classtest.Students(1), Heading: paper.Heading{Scheme: question.GATE}, SchemeChosen: true,
	})
	p.add(0, 0, "", "1=A", "1=B", "2=A", "2=B")
	doubts := must(p.scan()).Doubts
	// Each question has 1 mark, so the total is -1/3 - 1/3, and not -0.33 - 0.33.
	p.expect("1 graded -0.67")(p.rule(doubts[0].Choices[2], doubts[1].Choices[2]))
	p.expect("1 graded -0.63")(
		p.rule(gradebook.Ruling{Act: gradebook.Set, Student: "1", Question: label("1"), Marks: points("-0.3")}))
}

func TestARejectedSheetNamesItsStudent(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: []paper.Student{{ID: "007", Name: "Asha Rao"}}, Spares: 1})
	p.retouch = func(s sketch, sheet *layout.AnswerSheet) { // glare hides every bubble
		for _, b := range sheet.Bubbles(0) {
			s.paint([]layout.Bubble{b}, []string{b.Group + "=" + b.Label}, 1.5, 1)
		}
	}
	p.add(0, 0, "")
	p.add(1, 0, "")
	pile := gradebook.Pile{Paths: []string{p.folder}}
	rejected := must(gradebook.Open(p.dir).Scan(p.Context(), p.exam, pile, exam.Observer{})).Rejected
	if len(rejected) != 2 || !strings.HasSuffix(rejected[0].Reason, ". It was printed for 007 Asha Rao") ||
		strings.Contains(rejected[1].Reason, "printed for") {
		t.Errorf("Asha's sheet and a spare are rejected as %q", rejected)
	}
}

func TestABlankSheetCanBeCountedAsHandedIn(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(1)})
	p.add(0, 0, "")
	outcome := p.expect("1 absent", "assumed 0: the sheet is blank, so it is not taken as handed in")(p.scan())
	p.expect("1 graded 0")(p.rule(outcome.Doubts[0].Choices[0]))
}
