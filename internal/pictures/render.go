package pictures

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// renderSide is the longer side of a rendered page: A4 at about 200 dpi.
	renderSide = 2340
	// renderCost is what rendering takes in memory, as a count of pixels. It allows three pages at once.
	renderCost = 16_000_000
)

// renderer draws any page of any PDF, by PDFium in WebAssembly. It starts when it is first needed.
type renderer struct {
	start func() (pdfium.Pool, error)
	lock  sync.Mutex
	pool  pdfium.Pool // nil until then
}

func newRenderer() *renderer {
	r := &renderer{}
	r.start = sync.OnceValues(func() (pdfium.Pool, error) {
		// Compiling PDFium makes hundreds of megabytes of garbage, which must not pile up.
		defer debug.FreeOSMemory()
		defer debug.SetGCPercent(debug.SetGCPercent(20))
		const memoryPages = 512 << 20 >> 16
		settings := wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryPages).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
		workers := runtime.GOMAXPROCS(0)
		pool, err := webassembly.Init(webassembly.Config{

			MaxTotal: workers, MaxIdle: workers, ReuseWorkers: true, RuntimeConfig: settings,
			FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard, // it sees no file but the one it is handed
		})
		r.lock.Lock()
		defer r.lock.Unlock()
		r.pool = pool
		return pool, err
	})
	return r
}

func (r *renderer) close() {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.pool != nil {
		_ = r.pool.Close()
	}
}

// with opens a file for one use, so that nothing of it stays in the renderer's memory.
func (r *renderer) with(path string, use func(pdfium.Pdfium, references.FPDF_DOCUMENT) error) error {
	pool, err := r.start()
	if err != nil {
		return fmt.Errorf("the renderer of PDFs did not start: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return fmt.Errorf("the renderer of PDFs did not start: %w", err)
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Join(errors.Unwrap(err), instance.Close())
	}
	defer func() { _, _ = instance.Close(), file.Close() }()
	size, _ := file.Seek(0, io.SeekEnd)
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: size})
	if err == nil {
		err = use(instance, opened.Document)
	}
	switch {
	case err == nil, errors.Is(err, ErrTooLarge):
		return err
	case errors.Is(err, pdferrors.ErrPassword):
		return ErrPassword
	}
	return ErrDamaged
}

func (r *renderer) count(path string) (count int, err error) {
	err = r.with(path, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		counted, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		if err != nil || counted.PageCount < 1 || counted.PageCount > maxPages {
			return ErrDamaged
		}
		count = counted.PageCount
		return nil
	})
	return count, err
}

func (r *renderer) render(path string, n int) (img image.Image, err error) {
	err = r.with(path, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: n}}
		if err := checkPage(instance, page); err != nil {
			return err
		}
		// A sheet that was filled in on a tablet has its marks in annotations.
		rendered, err := instance.RenderPageInPixels(&requests.RenderPageInPixels{
			Page: page, Width: renderSide, Height: renderSide, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
			ImageFormat: requests.RenderImageFormatGrayscale,
		})
		if err != nil {
			return err
		}
		defer rendered.Cleanup()
		grey := *toGrey(rendered.Result.RenderedImage)
		grey.Pix = slices.Clone(grey.Pix) // out of the renderer's memory
		img = &grey
		return nil
	})
	return img, err
}

// checkPage refuses a page that has a picture past the limit.
func checkPage(instance pdfium.Pdfium, page requests.Page) error {
	const most = 1000 // a page with more is drawn, and not scanned
	counted, err := instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	for i := 0; err == nil && i < min(counted.Count, most); i++ {
		found, getErr := instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if getErr == nil && tooLarge(instance, found.PageObject, 0) {
			return ErrTooLarge
		}
	}
	return err
}

// tooLarge reports whether an object is a picture past the limit, or a group that starts with one.
func tooLarge(instance pdfium.Pdfium, object references.FPDF_PAGEOBJECT, depth int) bool {
	size, err := instance.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object})
	if err == nil {
		return float64(size.Width)*float64(size.Height) > MaxPixels
	}
	for i := range uint64(4) {
		inner, err := instance.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: i})
		if err != nil || depth > 3 {
			return false
		}
		if tooLarge(instance, inner.PageObject, depth+1) {
			return true
		}
	}
	return false
}
