package desk

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/config"
	"gametree/internal/safefile"
	"gametree/question"
	"gametree/question/paper"
)

// download is a file for the browser.
type download struct {
	name    string
	content exam.Content
}

// mediaTypes lists the only types of file that the desk sends. None of the types can run a script in the page's
// origin.
var mediaTypes = map[string]string{
	".pdf": "application/pdf", ".png": "image/png", ".csv": "text/csv; charset=utf-8", ".zip": "application/zip",
	".toml": "application/toml",
	".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// sending returns an HTTP handler that sends the file that find gives. An error is sent as plain text, since a tab or
// a frame shows it.
func (d *Desk) sending(find func(call, *http.Request) (*download, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, end := d.jobs.begin("")
		defer end()
		// A browser's viewer of PDFs does not run under the page's policy.
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'")
		out := &fileWriter{ResponseWriter: w}
		file, err := find(c, r)
		if err == nil {
			out.name = file.name
			err = file.content(out)
		}
		if err != nil && out.begun {
			panic(http.ErrAbortHandler) // so that the browser does not keep half a file
		} else if err != nil {
			http.Error(w, question.Capitalised(d.errorText(err)), http.StatusNotFound)
		}
	}
}

// fileWriter sends a file's headers with its first bytes, so that until then an error can be sent instead.
type fileWriter struct {
	http.ResponseWriter
	name  string
	begun bool
}

func (w *fileWriter) Write(data []byte) (int, error) {
	if !w.begun {
		how, extension := "attachment", path.Ext(w.name)
		if extension == ".pdf" || extension == ".png" {
			how = "inline"
		}
		w.Header().Set("Content-Type", mediaTypes[extension])
		w.Header().Set("Content-Disposition", mime.FormatMediaType(how, map[string]string{"filename": w.name}))
		w.begun = true
	}
	return w.ResponseWriter.Write(data)
}

// queriedNumber returns a number in a request's query, or 0.
func queriedNumber(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.FormValue(name))
	return n
}

// proof returns the PDF of one handout, such as the worksheet, for one paper of a draft.
func (d *Desk) proof(c call, r *http.Request) (*download, error) {
	draft, err := d.draftAtVersion(draftRef{ID: r.FormValue("id"), Version: queriedNumber(r, "version")})
	if err != nil {
		return nil, err
	}
	handout := strings.TrimSuffix(r.PathValue("name"), ".pdf")
	content, err := exam.Proof(c, draft.Exam, queriedNumber(r, "paper"), exam.Handout(handout))
	return &download{"draft-" + handout + ".pdf", content}, err
}

// configFile returns an exam.toml for the first paper of a draft, or of an edition of a saved exam.
func (d *Desk) configFile(_ call, r *http.Request) (*download, error) {
	var record *paper.Exam
	if id := r.FormValue("id"); id != "" {
		draft, err := d.loadDraft(id)
		if err != nil {
			return nil, err
		}
		record = draft.Exam
	} else {
		_, edition, err := d.loadEdition(r.FormValue("exam"), queriedNumber(r, "edition"))
		if err != nil {
			return nil, err
		}
		record = edition.Exam
	}
	return &download{"exam.toml", safefile.Bytes(config.Write(record, r.Form.Has("fresh")))}, nil
}

var errNoFile = errors.New("there is no such file")

// storedFile returns a file from the folder of an exam or a mark book, which the query's "in" names.
func (d *Desk) storedFile(_ call, r *http.Request) (*download, error) {
	folder, name := r.FormValue("in"), r.PathValue("name")
	has := func(name string) bool { return d.folder.hasFile(path.Join(folder, name)) }
	allowed := fs.ValidPath(folder) && fs.ValidPath(name) && mediaTypes[path.Ext(name)] != ""
	if known := has(exam.RecordFile) || has(gradebook.BookFile); !allowed || !known || !has(name) {
		return nil, errNoFile
	}
	return &download{path.Base(name), func(w io.Writer) error { return d.folder.copy(w, path.Join(folder, name)) }}, nil
}

// examFile makes the blank workbook, papers.zip, feedback.zip or the PDF of all feedback, as the URL's path says. The
// query names the exam and the mark book.
func (d *Desk) examFile(c call, r *http.Request) (*download, error) {
	s, class, err := d.openWithClass(examRef{r.FormValue("exam"), r.FormValue("book")})
	if err != nil {
		return nil, err
	}
	switch name := path.Base(r.URL.Path); {
	case name == exam.ResponsesFile:
		return &download{name, exam.ResponsesForm(s.exam.Latest().Exam)}, nil
	case name == "papers.zip":
		folder, err := fs.Sub(d.folder.root.FS(), s.Exam)
		if err != nil {
			return nil, errNoFile
		}
		papers, _ := fs.Glob(folder, "papers/*.pdf") // the patterns are valid
		sheets, _ := fs.Glob(folder, "answer-sheets/*.pdf")
		return d.mailing(name, s.Exam, append(papers, sheets...))
	case class == nil:
		return nil, errNoFile
	case name == gradebook.AllFeedbackFile:
		return &download{name, func(w io.Writer) error { return s.book.WriteAllFeedback(c, w, class) }}, nil
	}
	var final []string
	for _, result := range class.Results {
		if result.Status == gradebook.Graded {
			final = append(final, result.Feedback)
		}
	}
	return d.mailing("feedback.zip", s.Book, final)
}

// mailing returns a zip archive, called name, of some files in a folder together with the folder's mail-merge.csv.
func (d *Desk) mailing(name, folder string, files []string) (*download, error) {
	files = append([]string{exam.MailMergeFile}, files...)
	for _, file := range files {
		if !d.folder.hasFile(path.Join(folder, file)) {
			return nil, fmt.Errorf("%s is missing from %s", file, folder)
		}
	}
	return &download{name, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, file := range files {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: file, Modified: d.modTime(folder, file)})
			if err == nil {
				err = d.folder.copy(entry, path.Join(folder, file))
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	}}, nil
}
