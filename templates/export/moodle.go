package export

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"gametree/question"
)

var moodle = Format{Name: "moodle", Caveats: []string{recastCaveat}, write: writeMoodle}

func writeMoodle(w *bufio.Writer, s Source) error {
	put(w, `<?xml version="1.0" encoding="UTF-8"?>`, "\n<quiz>\n")
	// Moodle reads // as a slash within a name, so one at either end must not touch a separator.
	top := strings.ReplaceAll(fmt.Sprintf("%.200s", oneLine(s.Title)), "/", "//")
	if strings.HasPrefix(top, "/") || strings.HasSuffix(top, "/") {
		top = " " + top + " "
	}
	current := ""
	err := each(w, s.Entries, func(n int, e *question.Entry) error {
		item, err := recast(n, e, "@@PLUGINFILE@@/tree.png", "@@PLUGINFILE@@/solved.png")
		if err != nil {
			return err
		}
		if category := "$course$/top/" + top + "/" + e.Kind.Traits().Name + "/" + e.Difficulty.String(); category != current {
			current = category
			put(w, `<question type="category"><category><text>`, html.EscapeString(category), "</text></category></question>\n")
		}
		item.writeMoodle(w, n, s.Scheme)
		return nil
	})
	put(w, "</quiz>\n")
	return err
}

// moodleText returns an element that holds HTML, and the picture that it shows. The
// HTML is escaped and not put in CDATA, which a ]]> would end.
func moodleText(element, markup, picture string, png []byte) string {
	file := ""
	if png != nil {
		file = `<file name="` + picture + `.png" path="/" encoding="base64">` + base64.StdEncoding.EncodeToString(png) + "</file>"
	}
	return "<" + element + ` format="html"><text>` + html.EscapeString(markup) + "</text>" + file + "</" + element + ">\n"
}

func (item quizItem) writeMoodle(w *bufio.Writer, n int, scheme question.Scheme) {
	kind, qtype := item.Kind.Traits().Name, "multichoice"
	if len(item.choices) == 0 {
		qtype = "numerical"
	}
	put(w, `<question type="`, qtype, `">`, "\n<name><text>", escape(fmt.Sprintf("Q%02d %s %.40s", number(n, item.Entry), kind, item.ID)), "</text></name>\n",
		moodleText("questiontext", item.text, "tree", item.plain), moodleText("generalfeedback", item.feedback, "solved", item.solved),
		"<defaultgrade>", item.Marks.String(), "</defaultgrade><penalty>0</penalty><hidden>0</hidden><idnumber>", escape(fmt.Sprintf("%.100s", item.ID)), "</idnumber>\n",
		"<tags><tag><text>", kind, "</text></tag><tag><text>", item.Difficulty.String(), "</text></tag></tags>\n")
	if len(item.choices) == 0 {
		for _, accepted := range spans(&item.Question) {
			put(w, `<answer fraction="100"><text>`, accepted.centre, "</text><tolerance>", accepted.tolerance, "</tolerance></answer>\n")
		}
		put(w, "</question>\n")
		return
	}
	// Moodle refuses the whole file over a fraction that is not on its list, such as -33.33.
	wrong, numbering := "0", "none"
	if item.Form == question.MCQ {
		if numbering = "ABCD"; scheme == question.GATE {
			wrong = "-33.33333"
		}
	}
	put(w, "<single>true</single><shuffleanswers>0</shuffleanswers><answernumbering>", numbering, "</answernumbering>\n")
	for _, c := range item.choices {
		fraction := wrong
		if c.right {
			fraction = "100"
		}
		put(w, `<answer fraction="`, fraction, `" format="html"><text>`, html.EscapeString(escape(c.text)), "</text></answer>\n")
	}
	put(w, "</question>\n")
}
