package pictures

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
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
	// renderSide is the longer side of a rendered page, in pixels: A4 at about 200 dpi.
	renderSide = 2340
	// renderCost is what rendering takes in memory, as a count of pixels. It allows three pages at once.
	renderCost = 16_000_000
)

// renderer draws any page of any PDF, by PDFium in WebAssembly. It starts when it is first needed.
type renderer struct {
	start func() (pdfium.Pool, error)
	lock  sync.Mutex
	pool  pdfium.Pool // nil until the renderer starts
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
			FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard, // PDFium gets no file system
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

// with opens a PDF file, calls use, and closes the file again, so that nothing stays in the renderer's memory.
func (r *renderer) with(file io.ReadSeeker, use func(pdfium.Pdfium, references.FPDF_DOCUMENT) error) error {
	pool, err := r.start()
	if err != nil {
		return fmt.Errorf("the renderer of PDFs did not start: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return fmt.Errorf("the renderer of PDFs did not start: %w", err)
	}
	defer func() { _ = instance.Close() }()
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

func (r *renderer) count(file io.ReadSeeker) (count int, err error) {
	err = r.with(file, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		counted, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		if err != nil || counted.PageCount < 1 || counted.PageCount > maxPages {
			return ErrDamaged
		}
		count = counted.PageCount
		return nil
	})
	return count, err
}

func (r *renderer) render(file io.ReadSeeker, n int) (img image.Image, err error) {
	err = r.with(file, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: n}}
		drawn, err := picturesOf(instance, page)
		if err != nil {
			return err
		}
		// A sheet that was filled in on a tablet has its marks in annotations.
		rendered, err := instance.RenderPageInPixels(&requests.RenderPageInPixels{
			Page: page, Width: renderSide, Height: renderSide, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
		})
		if err != nil {
			return err
		}
		defer rendered.Cleanup()
		grey := toGrey(rendered.Result.RenderedImage) // a copy, out of the renderer's memory
		img = grey
		// PDFium leaves out a picture that it cannot decode, which must not pass for a blank page.
		for i := 0; i < len(drawn) && slices.Min(grey.Pix) == 0xFF && err == nil; i++ {
			err = decodes(instance, drawn[i])
		}
		return err
	})
	return img, err
}

// picturesOf returns the pictures of a page, including those in form objects. A picture past MaxPixels is an error.
func picturesOf(instance pdfium.Pdfium, page requests.Page) (found []references.FPDF_PAGEOBJECT, err error) {
	const most = 1000 // a page with more objects is a drawing, and not a scan
	var objects []references.FPDF_PAGEOBJECT
	for i := range most {
		got, err := instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			break
		}
		objects = append(objects, got.PageObject)
	}
	for next := 0; next < len(objects); next++ {
		object := objects[next]
		size, err := instance.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object})
		if err == nil && float64(size.Width)*float64(size.Height) > MaxPixels {
			return nil, ErrTooLarge
		} else if err == nil {
			found = append(found, object)
		}
		for i := uint64(0); len(objects) < most; i++ {
			inner, err := instance.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: i})
			if err != nil {
				break
			}
			objects = append(objects, inner.PageObject)
		}
	}
	return found, nil
}

// decodes returns an error if a picture's data is not of its format.
func decodes(instance pdfium.Pdfium, picture references.FPDF_PAGEOBJECT) error {
	got, err := instance.FPDFImageObj_GetBitmap(&requests.FPDFImageObj_GetBitmap{ImageObject: picture})
	if err == nil {
		_, err = instance.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: got.Bitmap})
	}
	return err
}
