package desk

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/question"
)

// printView is what there is to print of an exam.
type printView struct {
	Files   []fileView `json:"files"`
	Edition int        `json:"edition"`
	Path    string     `json:"path"`
	Split   bool       `json:"split,omitempty"`
	// Reprint says what has to be printed again since the edition before.
	Reprint []string `json:"reprint,omitempty"`
}

type fileView struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
}

// printableFiles lists the files of an exam's folder that a teacher prints. Each Name is a glob pattern.
var printableFiles = []fileView{
	{exam.AddedFile, "The added papers", "The only new ones since the last edition."},
	{"added-answer-sheets.pdf", "The added answer sheets", "They go with the added papers."},
	{"worksheet*.pdf", "Question papers", "To hand out. They can be printed on both sides."},
	{"answer-sheets*.pdf", "Answer sheets", "To hand out, and to scan afterwards. Print them on one side."},
	{exam.NumbersFile, "Numbers to bubble", "For the students whose ids cannot be bubbled."},
	{"key*.pdf", "Key", "Keep it to yourself."},
}

func (d *Desk) viewPrint(s *openExam) *printView {
	view := &printView{Files: []fileView{}, Edition: s.exam.Latest().Number}
	if s.Exam == "" {
		return view
	}
	view.Path, _ = d.folder.locate(s.Exam) // the name was checked when the exam was opened
	view.Split = s.exam.Latest().Printing.Split
	view.Reprint, view.Files = reprintOf(s.exam, view.Edition), d.printable(s.Exam)
	return view
}

// printable returns the files in a folder that a teacher prints.
func (d *Desk) printable(folder string) []fileView {
	files := []fileView{}
	entries, _ := fs.ReadDir(d.folder.root.FS(), folder)
	for _, sort := range printableFiles {
		for _, entry := range entries {
			if matched, _ := path.Match(sort.Name, entry.Name()); matched {
				files = append(files, fileView{entry.Name(), sort.Title, sort.About})
			}
		}
	}
	return files
}

// download returns an HTTP handler that sends a file. An error is sent as plain text, since a tab or a frame shows
// it.
func (d *Desk) download(send func(call, http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, end := d.jobs.begin("")
		defer end()
		// A browser's viewer of PDFs does not run under the page's policy.
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'")
		if err := send(c, w, r); err != nil {
			http.Error(w, question.Capitalised(d.errorText(err)), http.StatusNotFound)
		}
	}
}

// mediaTypes lists the only types of file that the desk sends. None of the types can run a script in the page's
// origin.
var mediaTypes = map[string]string{
	".pdf": "application/pdf", ".png": "image/png", ".csv": "text/csv; charset=utf-8", ".zip": "application/zip",
	".toml": "application/toml",
	".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// setFileHeaders sets a file's media type, and whether the browser shows or saves the file.
func setFileHeaders(w http.ResponseWriter, name string) {
	how := "attachment"
	if extension := path.Ext(name); extension == ".pdf" || extension == ".png" {
		how = "inline"
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	w.Header().Set("Content-Disposition", mime.FormatMediaType(how, map[string]string{"filename": path.Base(name)}))
}

// sendGenerated generates a file in memory and then sends it, so that an error never leaves the browser with half a
// file.
func sendGenerated(w http.ResponseWriter, r *http.Request, name string, content exam.Content) error {
	var file bytes.Buffer
	if err := content(&file); err != nil {
		return err
	}
	setFileHeaders(w, name)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.Bytes()))
	return nil
}

// sendProof sends a preview PDF of one paper of a draft.
func (d *Desk) sendProof(c call, w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	version, _ := strconv.Atoi(query.Get("version")) // no draft has version 0
	paper, _ := strconv.Atoi(query.Get("paper"))
	draft, err := d.draftAtVersion(draftRef{ID: query.Get("id"), Version: version})
	if err != nil {
		return err
	}
	handout := strings.TrimSuffix(r.PathValue("name"), ".pdf")
	content, err := exam.Proof(c, draft.Exam, paper, exam.Handout(handout))
	if err != nil {
		return err
	}
	return sendGenerated(w, r, "draft-"+handout+".pdf", content)
}

var errNoFile = errors.New("there is no such file")

// sendFile sends a file from the folder of an exam or a mark book.
func (d *Desk) sendFile(_ call, w http.ResponseWriter, r *http.Request) error {
	folder, name := r.URL.Query().Get("in"), r.PathValue("name")
	if !fs.ValidPath(folder) || !fs.ValidPath(name) || mediaTypes[path.Ext(name)] == "" {
		return errNoFile
	}
	known := d.folder.hasFile(path.Join(folder, exam.RecordFile)) ||
		d.folder.hasFile(path.Join(folder, gradebook.BookFile))
	if !known || !d.folder.hasFile(path.Join(folder, name)) {
		return errNoFile
	}
	file, err := d.folder.root.Open(path.Join(folder, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	setFileHeaders(w, name)
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

// openQueried is openWithClass for the exam and the mark book that a request's query names.
func (d *Desk) openQueried(r *http.Request) (*openExam, *gradebook.Class, error) {
	return d.openWithClass(examRef{r.URL.Query().Get("exam"), r.URL.Query().Get("book")})
}

// sendForm sends a blank spreadsheet to type the class's answers into.
func (d *Desk) sendForm(_ call, w http.ResponseWriter, r *http.Request) error {
	s, _, err := d.openQueried(r)
	if err != nil {
		return err
	}
	return sendGenerated(w, r, exam.ResponsesFile, exam.ResponsesForm(s.exam.Latest().Exam))
}

// sendFeedback sends the feedback of every student whose marks are final, with the list for a mail merge.
func (d *Desk) sendFeedback(_ call, w http.ResponseWriter, r *http.Request) error {
	s, class, err := d.openQueried(r)
	if err != nil {
		return err
	} else if class == nil {
		return errNoFile
	}
	names := []string{exam.MailMergeFile}
	for _, result := range class.Results {
		if result.Status == gradebook.Graded {
			names = append(names, result.Feedback)
		}
	}
	return d.sendArchive(w, "feedback.zip", s.Book, names)
}

// sendAllFeedback sends the feedback of every student whose marks are final as one PDF, to print.
func (d *Desk) sendAllFeedback(c call, w http.ResponseWriter, r *http.Request) error {
	s, class, err := d.openQueried(r)
	if err != nil {
		return err
	} else if class == nil {
		return errNoFile
	}
	return sendGenerated(w, r, gradebook.AllFeedbackFile, func(w io.Writer) error {
		return s.book.WriteAllFeedback(c, w, class)
	})
}

// sendPapers sends the file of each student's paper, with the list for a mail merge.
func (d *Desk) sendPapers(_ call, w http.ResponseWriter, r *http.Request) error {
	s, _, err := d.openQueried(r)
	if err != nil {
		return err
	}
	folder, err := fs.Sub(d.folder.root.FS(), s.Exam)
	if err != nil {
		return errNoFile
	}
	papers, _ := fs.Glob(folder, "papers/*.pdf") // the patterns are valid
	sheets, _ := fs.Glob(folder, "answer-sheets/*.pdf")
	return d.sendArchive(w, "papers.zip", s.Exam, slices.Concat([]string{exam.MailMergeFile}, papers, sheets))
}

// sendArchive sends some of a folder's files as a zip archive.
func (d *Desk) sendArchive(w http.ResponseWriter, name, folder string, names []string) error {
	for _, name := range names {
		if !d.folder.hasFile(path.Join(folder, name)) {
			return fmt.Errorf("%s is missing from %s", name, folder)
		}
	}
	setFileHeaders(w, name)
	archive := zip.NewWriter(w)
	for _, name := range names {
		if d.addToArchive(archive, folder, name) != nil {
			panic(http.ErrAbortHandler) // so that the browser does not keep half an archive
		}
	}
	_ = archive.Close() // if the browser has gone, nobody is left to tell
	return nil
}

func (d *Desk) addToArchive(archive *zip.Writer, folder, name string) error {
	data, err := d.folder.root.ReadFile(path.Join(folder, name))
	if err != nil {
		return err
	}
	file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Modified: d.modTime(folder, name)})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}
