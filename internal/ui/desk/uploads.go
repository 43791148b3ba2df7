package desk

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"gametree/internal/pictures"
	"gametree/internal/textfile"
	"gametree/internal/ui/rpc"
	"gametree/internal/ui/web"
)

// maxScan is the limit on one file of scans, in bytes, so that choosing a wrong file cannot fill the disk.
const maxScan = 4 << 30

var (
	errHugeScan = errors.New("it is larger than the limit of 4 GB")
	errNoUpload = errors.New("the file is no longer at hand: choose it again")
)

// The two folders of a batch.
const (
	scansFolder  = "scans"
	sheetsFolder = "sheets"
)

// uploads holds the files that the page has sent, in batches, until the files are added to a mark book or the desk
// closes.
type uploads struct {
	folder *folder
	name   string // this desk's own upload folder, since another desk may be open on the same exams
}

const uploadsPrefix = "uploads-"

// newUploads returns an empty upload area. It also removes uploads, a day old or more, that a killed desk left
// behind.
func newUploads(f *folder) *uploads {
	entries, _ := fs.ReadDir(f.root.FS(), ownFolder) // a folder may well have none
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), uploadsPrefix) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = f.root.RemoveAll(path.Join(ownFolder, entry.Name()))
		}
	}
	return &uploads{f, path.Join(ownFolder, uploadsPrefix+rand.Text())}
}

func (u *uploads) close() { _ = u.folder.root.RemoveAll(u.name) }

// isID reports whether a text could be one that rand.Text made, and so is safe as a name.
func isID(text string) bool {
	return text != "" && len(text) <= 64 && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// upload names a file that has been sent.
type upload struct {
	Batch string `json:"batch"`
	Name  string `json:"name"`
}

// batchDir returns the name of a batch's subfolder. which is scansFolder or sheetsFolder.
func (u *uploads) batchDir(batch, which string) (string, error) {
	if !isID(batch) {
		return "", errNoUpload
	}
	return path.Join(u.name, batch, which), nil
}

// list returns the names of the files in one of a batch's folders.
func (u *uploads) list(batch, which string) []string {
	place, _ := u.batchDir(batch, which)
	entries, _ := fs.ReadDir(u.folder.root.FS(), place) // a batch may lack either folder
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// sheet returns the bytes of an uploaded spreadsheet, or errNoUpload if the batch has no such file.
func (u *uploads) sheet(file upload) ([]byte, error) {
	place, err := u.batchDir(file.Batch, sheetsFolder)
	if err != nil || file.Name != plainName(file.Name) {
		return nil, errNoUpload
	}
	data, err := u.folder.root.ReadFile(path.Join(place, file.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoUpload
	}
	return data, err
}

// remove deletes one of a batch's files. If the file's name is empty, it deletes the whole subfolder.
func (u *uploads) remove(file upload, which string) {
	if place, err := u.batchDir(file.Batch, which); err == nil {
		_ = u.folder.root.RemoveAll(path.Join(place, file.Name)) // if this fails, Close tries again
	}
}

// plainName returns a file's base name, without any character that is special in a path on any system.
func plainName(name string) string {
	const longest = 180 // bytes
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	name = strings.Trim(strings.ToValidUTF8(name[max(0, len(name)-longest):], ""), ". ")
	if !filepath.IsLocal(name) {
		return "file" + name
	}
	return name
}

// receive stores a request's body as an uploaded file. The query has the file's name and its batch. An empty batch
// starts a new one.
func (d *Desk) receive(w http.ResponseWriter, r *http.Request) {
	file := upload{r.URL.Query().Get("batch"), plainName(r.URL.Query().Get("name"))}
	if file.Batch == "" {
		file.Batch = rand.Text()
	}
	body := bufio.NewReader(r.Body)
	err := d.uploads.store(&file, body, r.ContentLength)
	if err != nil {
		// A browser does not read the reply until it has sent the whole file.
		if r.ContentLength <= maxScan {
			_, _ = io.CopyN(io.Discard, body, maxScan)
		}
		web.Reply(w, http.StatusOK, rpc.Envelope{Error: d.errorText(textfile.Named(file.Name, err))})
		return
	}
	reply, _ := json.Marshal(file) // strings always marshal
	web.Reply(w, http.StatusOK, rpc.Envelope{Reply: reply})
}

// store writes body into the file's batch, as a scan or a spreadsheet by its content. It changes file.Name if the batch
// has that name already. size is the body's length in bytes, or -1 if unknown.
func (u *uploads) store(file *upload, body *bufio.Reader, size int64) error {
	start, _ := body.Peek(body.Size()) // a short file is no fault
	which, limit, tooLarge := sheetsFolder, int64(textfile.MaxFile), textfile.ErrTooLarge
	if pictures.Recognises(start) {
		which, limit, tooLarge = scansFolder, maxScan, errHugeScan
	}
	if size > limit {
		return tooLarge
	}
	place, err := u.batchDir(file.Batch, which)
	if err != nil {
		return err
	}
	out, err := u.create(place, file)
	if err != nil {
		return err
	}
	written, err := io.Copy(out, io.LimitReader(body, limit+1))
	err = errors.Join(err, out.Close())
	if written > limit {
		err = tooLarge
	}
	if err != nil {
		u.remove(*file, which)
	}
	return err
}

func (u *uploads) create(place string, file *upload) (*os.File, error) {
	if err := u.folder.root.MkdirAll(place, 0o700); err != nil {
		return nil, err
	}
	extension := path.Ext(file.Name)
	stem := strings.TrimSuffix(file.Name, extension)
	for n := 2; ; n++ {
		out, err := u.folder.root.OpenFile(path.Join(place, file.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return out, err
		}
		file.Name = fmt.Sprintf("%s (%d)%s", stem, n, extension)
	}
}
