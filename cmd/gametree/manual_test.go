package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// The man pages are written by a test, which keeps their Markdown converter out of the binary.
var manualDir = flag.String("manual", "", "keep the man pages in this folder")

// asMarkdown makes a command's help, which is plain text, mean the same as Markdown.
func asMarkdown(cmd *cobra.Command) {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "`", "\\`")
	var long strings.Builder
	for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
		if strings.HasPrefix(paragraph, " ") || strings.Contains(paragraph, "\n ") {
			long.WriteString("```\n" + paragraph + "\n```\n\n") // a table keeps its lines
		} else if paragraph != "" {
			long.WriteString(escape.Replace(paragraph) + "\n\n")
		}
	}
	// The help's own list of flags names their values, which the library's does not.
	cmd.InitDefaultHelpFlag()
	cmd.Long = long.String() + "# OPTIONS\n```\n" + cmd.Flags().FlagUsagesWrapped(72) + "```\n"
	cmd.Flags().VisitAll(func(f *pflag.Flag) { f.Hidden = true })
	cmd.DisableAutoGenTag = true
	for _, below := range cmd.Commands() {
		asMarkdown(below)
	}
}

func TestManual(t *testing.T) {
	dir := *manualDir
	if dir == "" {
		dir = t.TempDir()
	}
	root := newApp(os.Stdin, os.Stdout, os.Stderr).root()
	asMarkdown(root)
	if err := doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "gametree"}, dir); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"gametree.1":          "gametree-grade(1)",
		"gametree-generate.1": "--roster",
		"gametree-solve.1":    "[[3,5],[2,8,1]]",
	} {
		page, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || !strings.Contains(string(page), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
