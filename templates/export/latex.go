package export

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func init() {
	register(Format{
		Name: "latex", Extensions: []string{".tex"}, Document: true, write: writeLaTeX,
		Help: "a document for pdflatex, whose questions can be pasted elsewhere",
	})
}

const preamble = `\documentclass[11pt,%spaper]{article}
\usepackage{tikz}
\setlength{\oddsidemargin}{-8mm}\setlength{\textwidth}{\dimexpr\paperwidth-35mm\relax}
\setlength{\topmargin}{-20mm}\setlength{\textheight}{\dimexpr\paperheight-42mm\relax}
\raggedbottom
%% Remove the %% below to print each answer after its question.
%%\def\ShowAnswers{}
\begin{document}
`

// writeLaTeX writes a document from which any question can be copied by itself: it needs only TikZ, and no macros.
func writeLaTeX(j *job) {
	j.note(`the source holds the answers; they are printed only if you remove the % before \def\ShowAnswers`)
	j.out.printf(preamble, j.Page)
	j.each(func(e *exported) {
		j.out.put(`\filbreak`, "\n") // a question that fits on a page is not split
		j.texElements(j.front(e))
		j.out.put("% ---- ", e.name(), ": copy from here\n")
		j.texElements(e.asked(false))
		j.out.put(`\ifdefined\ShowAnswers`, "\n")
		for i := range e.Parts {
			j.texElements(prose(answerStyle, e.letter(i)+"Answer: "+e.Parts[i].ShowKey()))
			j.texElements(teachersNotes(&e.Parts[i]))
		}
		j.out.put(`\fi\par`, "\n% ---- to here\n\n")
	})
	j.out.put(`\end{document}`, "\n")
}

var texTags = map[style]tags{
	titleStyle:    {`\clearpage\section*{`, "}"},
	sectionStyle:  {`\subsection*{`, "}"},
	questionStyle: {`\par\bigskip\noindent\textbf{`, `}\par\nopagebreak`},
	promptStyle:   {`\par\smallskip\noindent `, ""},
	normalStyle:   {`\par\smallskip\noindent `, ""},
	noteStyle:     {`\par\nopagebreak\noindent{\small `, "}"},
	captionStyle:  {`\par\nopagebreak\centerline{\textbf{`, `}}\medskip`},
	optionStyle:   {`\par\nopagebreak\noindent\hangindent=3em\quad `, ""},
	lineStyle:     {`\par\nopagebreak[3]\noindent\rule{0pt}{7mm}`, `\dotfill`},
	answerStyle:   {`\par\smallskip\noindent\textbf{`, "}"},
}

func (j *job) texElements(elements []element) {
	for _, e := range elements {
		if e.style == figureStyle {
			j.out.put(`\par\nopagebreak\medskip\noindent\begin{minipage}{\linewidth}`, "\n")
			j.tikz(e.figure)
			j.out.put(`\end{minipage}\par\penalty500\smallskip`, "\n")
			continue
		}
		text := spell(e.text, j.tex, tags{`\textsuperscript{`, "}"}, tags{`\emph{`, "}"})
		if e.aside != "" {
			text += `\hfill\textmd{\small ` + e.aside + "}"
		}
		j.out.put(texTags[e.style].around(text), "\n")
	}
}

var texSpellings = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\char36{}`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\^{}`, '~': `\~{}`, '<': `$<$`, '>': `$>$`, '|': `$|$`, '"': `''`, '`': "`{}",
	'[': `{[}`, ']': `{]}`, 'α': `$\alpha$`, 'β': `$\beta$`, '∞': `$\infty$`, '−': `$-$`, '≤': `$\le$`,
	'≥': `$\ge$`, '≠': `$\ne$`, '≈': `$\approx$`, '±': `$\pm$`, '→': `$\to$`, '×': `$\times$`, '·': `$\cdot$`,
	'…': `\dots{}`, '–': `--`, '—': `---`, '‘': "`", '’': `'`, '“': "``", '”': `''`,
	'ß': `\ss{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`,
	'⌈': `$\lceil$`, '⌉': `$\rceil$`, '⌊': `$\lfloor$`, '⌋': `$\rfloor$`, '√': `$\surd$`, '∈': `$\in$`,
	'△': `$\bigtriangleup$`, '▽': `$\bigtriangledown$`,
	'Œ': `\OE{}`, 'ı': `\i{}`,
}

var texAccents = map[rune]byte{
	'\u0300': '`', '\u0301': '\'', '\u0302': '^', '\u0303': '~', '\u0304': '=', '\u0306': 'u', '\u0307': '.',
	'\u0308': '"', '\u030A': 'r', '\u030B': 'H', '\u030C': 'v', '\u0323': 'd', '\u0327': 'c',
}

// tex escapes text for pdflatex with its default fonts. A character that the fonts lack is shown as in "[U+0915]".
func (j *job) tex(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(spaced(text)) {
		if spelling, special := texSpellings[r]; special {
			out.WriteString(spelling)
			continue
		}
		var parts []rune // a letter and its accents
		if r >= 0x80 {
			parts = []rune(norm.NFD.String(string(r)))
		}
		switch {
		case r == '-' && strings.HasSuffix(out.String(), "-"): // two would make a dash
			out.WriteString("{}-")
		case r < 0x80:
			out.WriteRune(r)
		case len(parts) == 2 && parts[0] < 0x80 && texAccents[parts[1]] != 0:
			fmt.Fprintf(&out, `\%c{%c}`, texAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&out, "{[}%U{]}", r)
			j.note("pdflatex's fonts lack some of the letters, which are shown by their codes, as in [U+0915]")
		}
	}
	return strings.ReplaceAll(out.String(), "$$", "") // symbols in a row make one formula
}
