package export

func init() {
	register(Format{
		Name: "html", Extensions: []string{".html", ".htm"}, Document: true, write: writeHTML,
		Help: "one page, with the solutions folded away",
	})
}

const pageHead = `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<style>body{font:16px/1.45 system-ui,sans-serif;max-width:60rem;margin:0 auto;padding:1rem;color:#111;background:#fff}
h1,h2,p{overflow-wrap:anywhere}h3{font-size:1rem;margin:0}h3 small{float:right;font-weight:400}small{color:#444}
p{margin:.45rem 0}article{border-top:1px solid #bbb;padding:1rem 0;break-inside:avoid}.option{margin-left:1.5rem}
.line{height:1.9rem;border-bottom:1px dotted}details{margin-top:.6rem}
summary{cursor:pointer;color:#0b4f9e}.notice{border:1px solid;padding:.5rem .75rem}
@media print{body{font-size:11pt}details:not([open]),.notice{display:none}svg{max-height:21cm}
h1~h1{break-before:page}}
</style>`

func writeHTML(j *job) {
	j.note("the page holds the answers, folded away: do not use it as a test")
	j.out.put(pageHead, "<title>", escape(j.Title), "</title></head>\n", `<body><p class="notice">This page holds the `,
		"answers, folded away under each question. Those that stay folded are not printed.</p>\n")
	j.each(func(e *exported) {
		j.out.put(j.html(inline, j.front(e)), "<article>", j.html(inline, e.asked(false)),
			"\n<details><summary>Solution</summary>", j.html(inline, new(solutions).all(e)), "</details></article>\n")
	})
	j.out.put("</body></html>\n")
}
