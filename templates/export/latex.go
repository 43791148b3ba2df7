package export

import (
	"bufio"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gametree/question"
	"gametree/templates/face"
	"gametree/templates/layout"
)

var latex = Format{
	Name:    "latex",
	Caveats: []string{`the source holds the answers; they are printed only if you remove the % before \def\ShowAnswers`},
	write:   writeLaTeX,
}

const preamble = `\documentclass[11pt,%spaper]{article}
\usepackage{tikz}
\setlength{\oddsidemargin}{-8mm}\setlength{\textwidth}{\dimexpr\paperwidth-35mm}
\setlength{\topmargin}{-20mm}\setlength{\textheight}{\dimexpr\paperheight-42mm}
%% Remove the %% below to print each answer after its question.
%%\def\ShowAnswers{}
\begin{document}
`

// writeLaTeX writes a document in which each question stands alone: it needs TikZ and no macro of ours.
func writeLaTeX(w *bufio.Writer, s Source) error {
	put(w, fmt.Sprintf(preamble, s.Page), `\section*{`, tex(s.Title), "}\n", tex(s.Course), "\n\n", tex(s.Instructions), "\n\n")
	err := each(w, s.Entries, func(n int, e *question.Entry) error {
		figure := layout.Plain(e.Tree)
		plan, err := layout.Fit(figure, layout.Room{Width: 515, Height: 700, Zoom: 1.25})
		if err != nil {
			return err
		}
		if e.Number == 1 && s.Exam != nil && len(s.Exam.Papers) > 1 {
			put(w, `\ifdim\pagetotal>5cm\newpage\fi\subsection*{Paper `, tex(string(e.Paper)), "}\n")
		}
		put(w, "% ---- question ", fmt.Sprint(n), ": copy from here\n", `\par\bigskip\noindent\begin{minipage}{\linewidth}`, "\n",
			fmt.Sprintf(`\textbf{Q%d.} `, number(n, e)), tex(e.Prompt), ` \hfill\mbox{\small[`, e.Form.Display(), ", ", e.Marks.Display(), "]}\n\n",
			`\smallskip{\footnotesize `, tex(e.DescribeRules()), `\par}`, "\n",
			// The picture shrinks if the page that it is pasted into is too small for it.
			`\begin{center}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\resizebox{!}{\ifdim\height>0.75\textheight 0.75\textheight\else\height\fi}{%`, "\n",
			`\begin{tikzpicture}[x=1pt,y=-1pt,line join=round,every node/.style={anchor=base,inner sep=0pt}]`, "\n")
		plan.Draw(figure, tikz{w})
		put(w, `\end{tikzpicture}}}\end{center}`, "\n")
		for i, option := range e.Options {
			put(w, `\par\hangindent=2.2em\noindent\makebox[2.2em][l]{(`, question.Option(i).String(), ")}", tex(option.Display()), "\n")
		}
		put(w, `\ifdefined\ShowAnswers\par\smallskip\textbf{Answer:} `, tex(e.ShowKey()), `\fi`, "\n", `\end{minipage}\par`, "\n% ---- to here\n\n")
		return nil
	})
	put(w, `\end{document}`, "\n")
	return err
}

var texSpellings = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\char36{}`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`, '^': `\^{}`, '~': `\~{}`,
	'<': `$<$`, '>': `$>$`, '|': `$|$`, '"': `''`, '`': "`{}", '-': `-{}`, '[': `{[}`, ']': `{]}`,
	'α': `$\alpha$`, 'β': `$\beta$`, '∞': `$\infty$`, '−': `$-$`, '≤': `$\le$`, '≥': `$\ge$`, '×': `$\times$`, '·': `$\cdot$`, '…': `\dots{}`,
	'–': `--`, '—': `---`, '‘': "`", '’': `'`, '“': "``", '”': `''`,
	'ß': `\ss{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ı': `\i{}`,
}

var texAccents = map[rune]byte{
	'\u0300': '`', '\u0301': '\'', '\u0302': '^', '\u0303': '~', '\u0304': '=', '\u0306': 'u', '\u0307': '.',
	'\u0308': '"', '\u030A': 'r', '\u030B': 'H', '\u030C': 'v', '\u0323': 'd', '\u0327': 'c',
}

// tex spells text for pdflatex with its default fonts. A character that they lack is shown by its code point.
func tex(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(oneLine(text)) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case texSpellings[r] != "":
			out.WriteString(texSpellings[r])
		case r < 0x80:
			out.WriteRune(r)
		case len(parts) == 2 && parts[0] < 0x80 && texAccents[parts[1]] != 0:
			fmt.Fprintf(&out, `\%c{%c}`, texAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&out, "{[}%U{]}", r)
		}
	}
	return out.String()
}

// tikz is a canvas that writes TikZ commands.
type tikz struct{ w *bufio.Writer }

func shade(g layout.Grey) string { return fmt.Sprintf("black!%.0f", 100*(1-g)) }

func (t tikz) path(points []layout.Point, pen layout.Pen, options, end string) {
	if pen.Width > 0 {
		options += fmt.Sprintf("draw=%s,line width=%.2fpt", shade(pen.Grey), pen.Width)
	}
	if pen.Dash > 0 {
		options += ",dashed"
	}
	places := make([]string, len(points))
	for i, p := range points {
		places[i] = fmt.Sprintf("(%.1f,%.1f)", p.X, p.Y)
	}
	put(t.w, `\path[`, options, "] ", strings.Join(places, "--"), end, ";\n")
}

func (t tikz) Line(points []layout.Point, pen layout.Pen) { t.path(points, pen, "", "") }

func (t tikz) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	t.path(points, pen, "fill="+shade(fill)+",", "--cycle")
}

// Label rounds the size down, since LaTeX's default fonts come in whole points.
func (t tikz) Label(at layout.Point, text string, font layout.Font) {
	weight := ""
	if font.Weight == face.Bold {
		weight = `\bfseries`
	}
	put(t.w, fmt.Sprintf(`\node[font=\fontsize{%d}{%[1]d}\sffamily%s] at (%.1f,%.1f) {%s};`, int(font.Size), weight, at.X, at.Y, tex(text)), "\n")
}
