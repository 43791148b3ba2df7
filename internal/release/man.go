package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"iter"
	"regexp"
	"strings"
)

// commandsIn yields the commands that the top-level help lists.
func commandsIn(help string) iter.Seq[string] {
	return func(yield func(string) bool) {
		_, list, _ := strings.Cut(help, "Available Commands:\n")
		list, _, _ = strings.Cut(list, "\n\n")
		for line := range strings.Lines(list) {
			if name := strings.Fields(line)[0]; name != "help" && !yield(name) {
				return
			}
		}
	}
}

// manPage turns a command's help into a gzipped man page. Going through the
// help keeps a Markdown converter out of the binary.
func manPage(name, version, help string) []byte {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace
	about, rest, _ := strings.Cut(help, "\nUsage:\n")
	usage, rest, _ := strings.Cut(rest, "\n\n")
	summary := regexp.MustCompile(`^[^.:]*`).FindString(strings.Join(strings.Fields(about), " "))

	var page bytes.Buffer
	z := gzip.NewWriter(&page)
	write := func(format string, text ...string) {
		for _, part := range text {
			_, _ = fmt.Fprintf(z, format, part) // it cannot fail in memory
		}
	}
	write("%s\n", fmt.Sprintf(`.TH %s 1 "" "gametree %s"`, strings.ToUpper(name), version), ".SH NAME", escape(name+" - "+summary))
	flag := regexp.MustCompile(`^ +(-\S.*?)  +(\S.*)$`)
	for line := range strings.SplitSeq("Synopsis:\n"+usage+"\nDescription:\n"+about+"\n"+rest, "\n") {
		switch m := flag.FindStringSubmatch(line); {
		case regexp.MustCompile(`^(Available )?[A-Z][a-z]+:$`).MatchString(line):
			write(".SH %s\n", strings.ToUpper(strings.TrimSuffix(line, ":")))
		case m != nil:
			write(".TP\n.B %s\n", escape(m[1]))
			write("\\&%s\n", escape(m[2]))
		case line == "":
			write("%s\n", ".PP")
		case line[0] == ' ':
			write(".nf\n\\&%s\n.fi\n", escape(line[2:]))
		default:
			write("\\&%s\n", escape(line))
		}
	}
	write("%s\n", ".SH SEE ALSO", "The guides in /usr/share/doc/gametree/docs.")
	_ = z.Close()
	return page.Bytes()
}
