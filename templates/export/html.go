package export

import (
	"bufio"
	"fmt"

	"gametree/question"
)

var webPage = Format{Name: "html", Caveats: []string{"the page holds the answers, folded away: do not use it as a test"}, write: writeHTML}

const pageStyle = `body{font:16px/1.45 system-ui,sans-serif;max-width:60rem;margin:0 auto;padding:1rem;color:#111;background:#fff}
h1{overflow-wrap:anywhere}h3{font-size:1rem;margin:0}h3 small{float:right;font-weight:400}small{color:#444}p{margin:.45rem 0}
article{border-top:1px solid #bbb;padding:1rem 0;break-inside:avoid}svg{display:block;margin:auto;max-width:100%;height:auto}
summary{cursor:pointer;color:#0b4f9e}.notice{border:1px solid;padding:.5rem .75rem}
@media print{body{font-size:11pt}details:not([open]),.notice{display:none}svg{max-height:21cm}h2~h2{break-before:page}}`

func writeHTML(w *bufio.Writer, s Source) error {
	put(w, `<!DOCTYPE html>`, "\n", `<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`,
		"<title>", escape(s.Title), "</title>\n<style>", pageStyle, "</style></head>\n<body><h1>", escape(s.Title), "</h1>",
		paragraph(s.Course), paragraph(s.Instructions),
		`<p class="notice">This page holds the answers, folded away under each question. Those that stay folded are not printed.</p>`, "\n")
	err := each(w, s.Entries, func(n int, e *question.Entry) error {
		if e.Number == 1 && s.Exam != nil && len(s.Exam.Papers) > 1 {
			put(w, "<h2>Paper ", escape(string(e.Paper)), "</h2>\n")
		}
		front, back, err := drawn(e)
		put(w, fmt.Sprintf("<article><h3>Q%d <small>%s · %s</small></h3>", number(n, e), e.Form.Display(), e.Marks.Display()),
			front, "\n<details><summary>Solution</summary>", back, "</details></article>\n")
		return err
	})
	put(w, "</body></html>\n")
	return err
}
