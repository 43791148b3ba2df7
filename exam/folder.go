package exam

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"gametree/internal/safefile"
	"gametree/question/paper"
)

var examPolicy = safefile.Policy{
	Ledger: ".gametree-exam", Record: RecordFile, Forms: []string{AnswersFile, ResponsesFile}, Durable: true,
	Private: func(name string) bool { return strings.HasPrefix(name, "key") },
}

// Destination is the folder for a new exam.
type Destination struct {
	Dir string
	// Replace lets the exam take the place of one that is there, which is kept as an earlier edition.
	Replace bool
}

// NewFolder returns an unused path in parent, named for the time, as in exam-20270102-150405. It creates nothing.
func NewFolder(parent string, now time.Time) string {
	base := filepath.Join(parent, now.Format("exam-20060102-150405"))
	for dir, n := base, 2; ; dir, n = fmt.Sprint(base, "-", n), n+1 {
		if _, err := os.Lstat(dir); err != nil {
			return dir
		}
	}
}

// FolderFor returns a name for the folder of an exam with a title, which is safe on every system.
func FolderFor(title string) string {
	const longest = 48
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
	name := []rune(strings.Join(words, "-"))
	folder := strings.TrimRight(string(name[:min(len(name), longest)]), "-")
	reserved := folder == ResultsFolder || folder == EditionsFolder || deviceName().MatchString(folder)
	if folder == "" || reserved {
		return strings.TrimRight("exam-"+folder, "-")
	}
	return folder
}

// Saved is an exam that has been written to its folder.
type Saved struct {
	*paper.Exam
	Dir string
	// Form is the path of the file to type answers into: a student's, or for a class's exam the whole class's.
	Form string
	// Earlier is the path of the edition that this one took the place of, if any.
	Earlier string
	// Added is how many papers an edit added, or 0 if every paper must be printed again. AddedFiles has the paths of the
	// PDFs to print for the added papers, and is empty if those papers would not fit in one PDF.
	Added      int
	AddedFiles []string
}

// Create makes the exam of a plan, and writes its folder.
func Create(ctx context.Context, to Destination, plan Plan, o Observer) (*Saved, error) {
	if err := plan.check(); err != nil { // before any folder is made
		return nil, err
	}
	return to.write(ctx, o, func(*examFolder) (*paper.Exam, error) { return Make(ctx, plan, o) })
}

// Save writes the folder of an exam that has been made.
func Save(ctx context.Context, to Destination, e *paper.Exam, o Observer) (*Saved, error) {
	return to.write(ctx, o, func(*examFolder) (*paper.Exam, error) { return e, nil })
}

// amend locks the folder of an exam, calls change for a draft of it, and writes that draft as the next edition.
func amend(ctx context.Context, dir string, o Observer, change func(*Exam) (*Draft, error)) (*Saved, error) {
	return Destination{Dir: dir, Replace: true}.write(ctx, o, func(f *examFolder) (*paper.Exam, error) {
		e, err := Load(dir)
		if err != nil {
			return nil, err
		}
		draft, err := change(e)
		if err != nil {
			return nil, err
		}
		f.edited = e.Latest()
		return draft.Exam, nil
	})
}

// examFolder is an exam's folder, locked for writing.
type examFolder struct {
	*safefile.Folder
	dir    string
	edited *Edition // the edition in the folder, if the next is an edit of it
}

// keeps records a PDF's stamp (see volume.stamp), and reports whether the PDF need not be printed again: the exam is
// being edited, the stamp is the same as before, and nobody has altered the file.
func (f *examFolder) keeps(name, stamp string) bool {
	return f.Keep(name, stamp) && f.edited != nil && f.Intact(name)
}

// write locks the folder, and only then calls next for the exam to put there.
func (to Destination) write(
	ctx context.Context, o Observer, next func(*examFolder) (*paper.Exam, error),
) (*Saved, error) {
	folder, err := safefile.Begin(ctx, to.Dir, examPolicy)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if !to.Replace && (folder.Has(RecordFile) || len(folder.Earlier()) > 0) {
		return nil, Refuse(ReplaceOrMove, "%s already holds an exam", to.Dir)
	}
	f := &examFolder{Folder: folder, dir: to.Dir}
	e, err := next(f)
	if err != nil {
		return nil, err
	}
	return f.save(ctx, e, o)
}

func (f *examFolder) save(ctx context.Context, e *paper.Exam, o Observer) (saved *Saved, err error) {
	saved = &Saved{Exam: e, Dir: f.dir}
	if saved.Earlier, err = f.archive(e); err != nil {
		return nil, err
	}
	if slices.Contains(f.Earlier(), MailMergeFile) && !e.Printing.Split {
		o.Tell("the earlier exam's files for each student, and its " + MailMergeFile + ", go with it: " +
			"its papers are all in the worksheet that is kept")
	}
	if err := f.printAdded(ctx, saved); err != nil {
		return nil, err
	}
	if err := newPrinter(e).printAll(ctx, f, o); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outcome, err := f.Commit()
	if err != nil {
		return nil, err
	}
	o.Tell(outcome.Notes...)
	o.Tell(Cautions(e)...)
	if numberList(e) != nil {
		o.Tell("some ids cannot be bubbled, so on a sheet with no name those students bubble the short number in " +
			filepath.Join(f.dir, NumbersFile))
	}
	form := AnswersFile
	if e.ForClass() {
		form = ResponsesFile
	}
	saved.Form = filepath.Join(f.dir, outcome.Forms[form])
	return saved, nil
}

// printAdded prints the papers that an edit adds to PDFs of their own, and sets saved.Added and saved.AddedFiles.
func (f *examFolder) printAdded(ctx context.Context, saved *Saved) error {
	if f.edited != nil {
		saved.Added = ReprintBetween(f.edited.Exam, saved.Exam).Added
	}
	if saved.Added == 0 || saved.Added > len(volumes(saved.Exam)[0].papers) {
		return nil
	}
	p, added, files := newPrinter(saved.Exam), saved.Papers[len(f.edited.Papers):], NewBatch(ctx, f.Folder)
	files.Add(AddedFile, p.render(ctx, Worksheet, added, nil))
	saved.AddedFiles = []string{filepath.Join(f.dir, AddedFile)}
	if p.Printing.Bubbles && f.edited.Printing.Bubbles {
		files.Add(addedSheetsFile, p.render(ctx, AnswerSheet, added, nil))
		saved.AddedFiles = append(saved.AddedFiles, filepath.Join(f.dir, addedSheetsFile))
	} else if p.Printing.Bubbles { // every student needs an answer sheet
		saved.AddedFiles = append(saved.AddedFiles, filepath.Join(f.dir, string(AnswerSheet)+".pdf"))
	}
	return files.Wait()
}

// archive copies the folder's exam.json and PDFs into editions/N, and returns that path. It does nothing, and returns
// "", if the folder has no exam or next has the same digest.
func (f *examFolder) archive(next *paper.Exam) (string, error) {
	if !f.Has(RecordFile) {
		return "", nil
	}
	var current string
	if f.edited != nil {
		current = f.edited.digest
	} else {
		current = f.digestOf(RecordFile)
	}
	if current == digest(next) {
		return "", nil
	}
	number := 1
	if numbers := archivedEditions(f.dir); len(numbers) > 0 {
		number = numbers[len(numbers)-1]
		if f.digestOf(editionFile(number, RecordFile)) != current { // if equal, an interrupted edit archived it already
			number++
		}
	}
	for _, name := range f.printed() {
		if err := f.ArchiveCopy(name, editionFile(number, name)); err != nil {
			return "", err
		}
		if f.edited != nil { // it has been archived, so it may go even if the teacher changed it
			f.AllowReplace(name)
		}
	}
	return filepath.Join(f.dir, editionFile(number, "")), nil
}

// digestOf returns the digest of one of the folder's records, or "" if the record cannot be read.
func (f *examFolder) digestOf(name string) string {
	record, _, err := loadRecord(filepath.Join(f.dir, name))
	if err != nil {
		return ""
	}
	return digest(record)
}

var printedName = lazyPattern(`^(worksheet|key|answer-sheets)(-\d+)?\.pdf$`)

// printed returns the names of the record and of the PDFs that hold every paper.
func (f *examFolder) printed() []string {
	names, ours := []string{RecordFile}, f.Earlier()
	entries, _ := os.ReadDir(f.dir) // the folder is locked, so it exists
	for _, entry := range entries {
		match := printedName().FindStringSubmatch(entry.Name())
		if match == nil || !entry.Type().IsRegular() {
			continue
		}
		// A numbered file counts only if gametree wrote it: key-2024.pdf may be the teacher's own.
		if match[2] == "" || slices.Contains(ours, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}
