package export

import (
	"archive/zip"
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"io"
	"os"
	"time"

	"gametree/question"
)

var canvas = Format{
	Name:    "canvas",
	Caveats: []string{"Canvas drops negative marks: a wrong MCQ scores 0 there, and not minus a third", recastCaveat},
	write:   writeCanvas,
}

const xmlHead = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// canvasZip is a QTI 1.2 package being written. Pictures go straight into the
// zip, which takes one file at a time, so the items wait in a temporary file.
type canvasZip struct {
	archive  *zip.Writer
	items    *bufio.Writer
	pictures []string
	points   question.Marks
	identity io.Writer // is told each question's id
}

func writeCanvas(w *bufio.Writer, s Source) error {
	spool, err := os.CreateTemp("", "gametree-canvas")
	if err != nil {
		return err
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
	hash := sha256.New()
	z := &canvasZip{archive: zip.NewWriter(w), items: bufio.NewWriter(spool), identity: hash}
	if err := cmp.Or(z.addQuestions(w, s), z.items.Flush()); err != nil {
		return err
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	// Canvas overwrites a quiz that has the same ident, so it comes from the content. The folder must be named after it.
	ident, title := fmt.Sprintf("gametree%x", hash.Sum(nil)[:8]), escape(fmt.Sprintf("%.250s", s.Title))
	quiz, meta := ident+"/"+ident+".xml", ident+"/assessment_meta.xml"
	err = z.add(quiz, func(w *bufio.Writer) {
		put(w, xmlHead, `<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">`,
			`<assessment ident="`, ident, `" title="`, title, `"><section ident="root_section">`, "\n")
		_, _ = w.ReadFrom(spool) // the writer remembers
		put(w, "</section></assessment></questestinterop>\n")
	})
	err = cmp.Or(err, z.add(meta, func(w *bufio.Writer) {
		put(w, xmlHead, `<quiz identifier="`, ident, `" xmlns="http://canvas.instructure.com/xsd/cccv1p0"><title>`, title, "</title><description>",
			html.EscapeString(paragraph(s.Course)+paragraph(s.Instructions)), "</description><shuffle_answers>false</shuffle_answers>",
			"<quiz_type>assignment</quiz_type><points_possible>", z.points.String(), "</points_possible><allowed_attempts>1</allowed_attempts></quiz>\n")
	}))
	err = cmp.Or(err, z.add("imsmanifest.xml", func(w *bufio.Writer) {
		put(w, xmlHead, `<manifest identifier="`, ident, `_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"><organizations/><resources>`, "\n",
			`<resource identifier="`, ident, `" type="imsqti_xmlv1p2"><file href="`, quiz, `"/><dependency identifierref="`, ident, `_meta"/></resource>`, "\n",
			`<resource identifier="`, ident, `_meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="`, meta, `"><file href="`, meta, `"/></resource>`, "\n")
		for i, picture := range z.pictures {
			put(w, `<resource identifier="`, fmt.Sprint(ident, "_picture", i), `" type="webcontent" href="`, picture, `"><file href="`, picture, `"/></resource>`, "\n")
		}
		put(w, "</resources></manifest>\n")
	}))
	return cmp.Or(err, z.archive.Close())
}

func (z *canvasZip) add(name string, content func(*bufio.Writer)) error {
	file, err := z.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	content(w)
	return w.Flush()
}

// addQuestions writes the items. For an exam of several papers, each place is a
// group from which Canvas draws one question for each student.
func (z *canvasZip) addQuestions(w *bufio.Writer, s Source) error {
	if s.Exam == nil || len(s.Exam.Papers) == 1 {
		return each(w, s.Entries, func(n int, e *question.Entry) error {
			z.points += e.Marks
			return z.addItem(n, e)
		})
	}
	places := make([][]*question.Entry, len(s.Exam.Papers[0].Questions))
	if err := each(w, s.Entries, func(_ int, e *question.Entry) error {
		places[e.Number-1] = append(places[e.Number-1], e)
		return nil
	}); err != nil {
		return err
	}
	for i, entries := range places {
		z.points += entries[0].Marks
		put(z.items, fmt.Sprintf(`<section ident="group%d" title="Q%[1]d">`, i+1), "<selection_ordering><selection><selection_number>1</selection_number>",
			"<selection_extension><points_per_item>", entries[0].Marks.String(), "</points_per_item></selection_extension></selection></selection_ordering>\n")
		for j, e := range entries {
			if err := z.addItem(i*len(entries)+j+1, e); err != nil {
				return fmt.Errorf("%s: %w", e.Place(), err)
			}
		}
		put(z.items, "</section>\n")
	}
	return nil
}

func material(markup string) string {
	return `<material><mattext texttype="text/html">` + html.EscapeString(markup) + "</mattext></material>"
}

func (z *canvasZip) addItem(n int, e *question.Entry) error {
	// Canvas puts pictures among the course's files, where students may browse them, so there is no solved one.
	picture := fmt.Sprintf("images/tree%d_%x.png", n, uint64(e.Fingerprint))
	item, err := recast(n, e, "%24IMS-CC-FILEBASE%24/"+picture, "")
	if err != nil {
		return err
	}
	z.pictures = append(z.pictures, picture)
	if err := z.add(picture, func(w *bufio.Writer) { put(w, string(item.plain)) }); err != nil {
		return err
	}
	_, _ = io.WriteString(z.identity, string(e.ID))

	ident := fmt.Sprintf("item%d_%x", n, uint64(e.Fingerprint))
	qtype, response, condition := "multiple_choice_question", "", ""
	for i, c := range item.choices {
		label := fmt.Sprint(ident, "_", i+1)
		response += `<response_label ident="` + label + `"><material><mattext texttype="text/plain">` + escape(c.text) + "</mattext></material></response_label>"
		if c.right {
			condition = scored(`<varequal respident="response1">` + label + "</varequal>")
		}
	}
	response = `<response_lid ident="response1" rcardinality="Single"><render_choice>` + response + "</render_choice></response_lid>"
	if len(item.choices) == 0 {
		qtype = "numerical_question"
		response = `<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>`
		for _, accepted := range spans(&e.Question) {
			// A bare varequal would import with no answer.
			condition += scored(`<or><varequal respident="response1">` + accepted.centre + `</varequal><and><vargte respident="response1">` + accepted.low +
				`</vargte><varlte respident="response1">` + accepted.high + "</varlte></and></or>")
		}
	}
	field := func(label, entry string) string {
		return "<qtimetadatafield><fieldlabel>" + label + "</fieldlabel><fieldentry>" + entry + "</fieldentry></qtimetadatafield>"
	}
	put(z.items, `<item ident="`, ident, `" title="`, fmt.Sprint("Q", number(n, e), " ", e.Kind.Traits().Name), `"><itemmetadata><qtimetadata>`,
		field("question_type", qtype), field("points_possible", e.Marks.String()), "</qtimetadata></itemmetadata>\n",
		"<presentation>", material(item.text), response, "</presentation>\n",
		`<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>`,
		`<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>`,
		condition, "</resprocessing>\n",
		`<itemfeedback ident="general_fb"><flow_mat>`, material(item.feedback), "</flow_mat></itemfeedback></item>\n")
	return nil
}

func scored(test string) string {
	return `<respcondition continue="No"><conditionvar>` + test + `</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>`
}
