package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gametree/exam"
	"gametree/internal/safefile"
)

// exportOptions are the flags that say where questions are written, and how.
type exportOptions struct {
	how     exam.Export
	out     safefile.File
	offered []*exam.Format
}

func (a *app) export() *cobra.Command {
	o := exportOptions{offered: exam.Formats()}
	cmd := &cobra.Command{
		Use:   "export SOURCE [--format FORMAT] --out FILE",
		Short: "Export an exam or a bank as a book, as data, or for another tool",
		Long:  "Write an exam's or a bank's questions as a book, as data, or for another tool.\n\n" + o.listFormats(),
		Example: `  gametree export bank.jsonl --title "Game Trees" --out book.pdf
  gametree export quiz --format moodle --out quiz.xml
  gametree export quiz --out quiz.docx
  gametree export bank.jsonl --format canvas --title "Week 5" --out week5.zip`,
		Args: argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if o.out.Path == "" {
				return errors.New("export needs --out FILE")
			}
			if err := o.settle(nil); err != nil {
				return err
			}
			return a.runExport(args[0], &o)
		},
	}
	o.addFlags(cmd)
	return cmd
}

func (o *exportOptions) listFormats() string {
	list := "Formats, and the extensions that choose them:"
	for _, format := range o.offered {
		list += fmt.Sprintf("\n  %-6s %-6s %s", format.Name, format.Extensions[0], format.Help)
	}
	return list
}

func (o *exportOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.out.Path, "out", "", "the `FILE` to write, or - for standard output")
	choiceFlag(cmd, "format", &o.how.Format, o.offered, "the `FORMAT` (default by the file's extension)")
	flags.BoolVar(&o.out.Force, "force", false, "replace the file if it exists")
	flags.StringVar(&o.how.Title, "title", "", "the title, as `TEXT` (default the exam's)")
	addSchemeFlag(cmd, &o.how.Scheme, "how to mark (default the exam's, and gate for a bank)")
}

// settle sets o.how.Format from --format or the extension of --out. A name with neither gets usual, which may be nil.
func (o *exportOptions) settle(usual *exam.Format) (err error) {
	if filepath.Ext(o.out.Path) == "" {
		o.how.Format = cmp.Or(o.how.Format, usual)
	}
	o.how.Format, err = exam.FormatFor(o.out.Path, o.how.Format, o.offered)
	if err == nil && o.how.Format == nil {
		return fmt.Errorf("the name %q does not tell the format, so give --format: %s",
			o.out.Path, strings.Join(names(o.offered), ", "))
	}
	return err
}

func (a *app) runExport(path string, o *exportOptions) error {
	source, err := exam.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	o.how.Observer, o.out.Inputs = a.observer(), []string{source.Path}
	contents, err := source.Export(interruptible(), o.how)
	if err != nil {
		return err
	}
	paths, err := a.writeVolumes(o.out, contents)
	for _, path := range paths {
		a.screen.Line(path)
	}
	return err
}

// writeVolumes writes an export's files, such as book-1.pdf and book-2.pdf, and returns their paths. For the path - it
// writes only the first file, to standard output, and returns no path.
func (a *app) writeVolumes(out safefile.File, contents []exam.Exported) (paths []string, err error) {
	if out.Path == "-" && contents[0].Suffix != "" {
		return nil, fmt.Errorf("the book has %d volumes, so --out must name a file", len(contents))
	} else if out.Path == "-" {
		return nil, a.write(out, contents[0].Content)
	}
	files, extension := make([]safefile.File, len(contents)), filepath.Ext(out.Path)
	for i, content := range contents {
		files[i] = out
		files[i].Path, files[i].Private = strings.TrimSuffix(out.Path, extension)+content.Suffix+extension, content.IsKey
		if err := files[i].Check(); err != nil {
			return nil, err
		}
	}
	for i, file := range files {
		if err := file.Write(contents[i].Content); err != nil {
			return paths, err
		}
		paths = append(paths, file.Path)
	}
	return paths, nil
}
