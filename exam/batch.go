package exam

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"gametree/internal/safefile"
)

// Batch renders files into a folder in parallel, and stops at the first that fails.
type Batch struct {
	ctx    context.Context
	group  *errgroup.Group
	folder *safefile.Folder
}

// NewBatch returns a batch that renders a file on each core, up to 8 at once, and so suits small files.
func NewBatch(ctx context.Context, folder *safefile.Folder) *Batch {
	return newBatch(ctx, folder, min(runtime.GOMAXPROCS(0), 8))
}

func newBatch(ctx context.Context, folder *safefile.Folder, atOnce int) *Batch {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	return &Batch{ctx, group, folder}
}

// Add starts rendering a file. It blocks while the batch is rendering as many files as it may at once.
func (b *Batch) Add(name string, content Content) {
	b.group.Go(func() error {
		if err := b.ctx.Err(); err != nil {
			return err
		}
		return b.folder.Write(name, content)
	})
}

// Wait waits for every file, and returns the first error.
func (b *Batch) Wait() error { return b.group.Wait() }
