package pictures

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hhrutter/tiff"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// MaxPixels is the limit on one picture. A photo of 50 megapixels is within it, as is A4 at 800 dpi.
const MaxPixels = 64_000_000

// maxPages is the limit on the pages of one file.
const maxPages = 100_000

// The reasons why a file or a page gives no picture. Each message says what to do.
var (
	ErrFormat   = errors.New("it is not a PDF, TIFF, JPEG, PNG, WebP or HEIC file: save the scan as one of those")
	ErrDamaged  = errors.New("it is damaged: copy or scan it again")
	ErrEncoding = errors.New("it is of a rare kind that gametree cannot decode: save it again as a PDF or a PNG")
	ErrPassword = errors.New("it has a password: save it without one")
	ErrTooLarge = errors.New("it is past the limit of 64 megapixels: scan it at 300 dpi, or make the photo smaller")
)

// Place is a page of a file, from 1.
type Place struct {
	File string
	Page int
}

// page is one picture of an open file.
type page struct {
	pixels int64 // what decoding it costs in memory, as a count of a JPEG's pixels
	decode func() (image.Image, error)
}

// document is a file of pictures. It is open only while it is being read, since a pile can have thousands.
type document interface {
	// page finds a page, from 0, and its size, without decoding it.
	page(file *os.File, n int) (page, error)
}

// pilePage is a page of the pile, or a file that cannot be read.
type pilePage struct {
	Place
	document document
	err      error
}

// Pile is the pages of some files of scans or photos, in order.
type Pile struct {
	pages    []pilePage
	renderer *renderer
}

// Open counts the pages of the files, and of those in the folders and below them. A path that does not
// exist is an error. A file that cannot be read counts as one page, whose visit says what is wrong.
func Open(paths []string) (*Pile, error) {
	var files []string
	for _, path := range paths {
		found, err := list(path)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	p, seen := &Pile{renderer: newRenderer()}, map[string]bool{}
	for _, file := range files {
		if seen[filepath.Clean(file)] {
			continue
		}
		seen[filepath.Clean(file)] = true
		doc, pages, err := p.open(file)
		if err != nil {
			p.pages = append(p.pages, pilePage{Place: Place{file, 1}, err: err})
		}
		for n := range pages {
			p.pages = append(p.pages, pilePage{Place: Place{file, n + 1}, document: doc})
		}
	}
	return p, nil
}

// list returns a file's own path, or all the files below a folder except hidden and system files such as Thumbs.db.
func list(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var files []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, d fs.DirEntry, err error) error {
		base := filepath.Base(name)
		hidden := name != "." && strings.HasPrefix(base, ".") ||
			slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, strings.ToLower(base))
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case hidden && d.IsDir():
			return fs.SkipDir
		case !hidden && !d.IsDir():
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
}

// open tells a file's format from its first bytes, and counts its pages.
func (p *Pile) open(path string) (doc document, pages int, err error) {
	defer recoverAsDamaged(&err)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0, ErrFormat
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, sniffLength)
	_, _ = file.ReadAt(start, 0) // a shorter file leaves zeros
	switch format := photoFormat(start); {
	case format != nil:
		return format, 1, nil
	case isTIFF(start):
		pages := openTIFF(file, p.renderer)
		return pages, len(pages.directories), nil
	case isBigTIFF(start):
		return nil, 0, ErrEncoding
	case isPDF(start):
		return openPDF(file, info.Size(), p.renderer)
	}
	return nil, 0, ErrFormat
}

// sniffLength is how many bytes show a file's format.
const sniffLength = 1024

// Recognises reports whether a file that starts with these bytes is a PDF or a picture of a format that Open knows.
func Recognises(start []byte) bool {
	padded := make([]byte, sniffLength)
	copy(padded, start)
	isAnyTIFF := isTIFF(padded) || isBigTIFF(padded)
	return photoFormat(padded) != nil || isAnyTIFF || isPDF(padded)
}

func isTIFF(start []byte) bool {
	return string(start[:4]) == "II*\x00" || string(start[:4]) == "MM\x00*"
}

func isBigTIFF(start []byte) bool {
	return string(start[:4]) == "II+\x00" || string(start[:4]) == "MM\x00+"
}

func isPDF(start []byte) bool { return bytes.Contains(start, []byte("%PDF-")) }

// decodingError turns a decoder's error into ErrEncoding, for an unsupported feature, or ErrDamaged. Nil stays nil.
func decodingError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(jpeg.UnsupportedError)), errors.As(err, new(tiff.UnsupportedError)):
		return ErrEncoding
	}
	return ErrDamaged
}

// recoverAsDamaged turns a decoder's panic into ErrDamaged, so that one bad file does not stop the other files.
func recoverAsDamaged(err *error) {
	if recover() != nil {
		*err = ErrDamaged
	}
}

// Len returns the number of pages that Pile.Each visits. A file that cannot be read counts as one page.
func (p *Pile) Len() int { return len(p.pages) }

// Close frees the renderer of PDFs, if one was needed.
func (p *Pile) Close() { p.renderer.close() }

// Visit is given the i-th page of a pile, from 0, with its picture or else an error. It may change the picture.
type Visit func(i int, at Place, img *image.Gray, err error)

// Each visits every page, on all cores and in no set order. The pages that are in memory at one time have at most
// MaxPixels in all, however many cores and pages there are.
func (p *Pile) Each(ctx context.Context, visit Visit) error {
	memory := semaphore.NewWeighted(MaxPixels)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(p.pages) && ctx.Err() == nil; i++ {
		e := p.pages[i]
		group.Go(func() error {
			err := e.read(ctx, memory, func(img *image.Gray) { visit(i, e.Place, img, nil) })
			if err != nil && ctx.Err() == nil {
				visit(i, e.Place, nil, err)
			}
			return nil
		})
	}
	_ = group.Wait() // each error went to its visit
	return ctx.Err()
}

func (e pilePage) read(ctx context.Context, memory *semaphore.Weighted, use func(*image.Gray)) error {
	if e.err != nil {
		return e.err
	}
	file, err := os.Open(e.File)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	found, err := e.find(file)
	if err != nil {
		return err
	}
	const overhead = 2_000_000 // for the working copies of a picture, however small the picture is
	cost := min(found.pixels+overhead, MaxPixels)
	if err := memory.Acquire(ctx, cost); err != nil {
		return err
	}
	defer memory.Release(cost)
	img, err := found.grey()
	if err != nil {
		return err
	}
	use(img)
	if cost > MaxPixels/4 { // free this picture before the next large one is decoded
		runtime.GC()
	}
	return nil
}

func (e pilePage) find(file *os.File) (found page, err error) {
	defer recoverAsDamaged(&err)
	return e.document.page(file, e.Page-1)
}

func (p page) grey() (img *image.Gray, err error) {
	defer recoverAsDamaged(&err)
	decoded, err := p.decode()
	if err != nil {
		return nil, err
	}
	return toGrey(decoded), nil
}

// sized returns a page that costs weight for each of its pixels, or an error if its size is empty or past MaxPixels.
func sized(width, height int, weight int64, decode func() (image.Image, error)) (page, error) {
	if width < 1 || height < 1 {
		return page{}, ErrDamaged
	}
	if float64(width)*float64(height) > MaxPixels {
		return page{}, ErrTooLarge
	}
	return page{weight * int64(width) * int64(height), decode}, nil
}
