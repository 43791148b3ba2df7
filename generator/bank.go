package generator

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"

	"gametree/question"
)

// Bank asks for Count distinct questions of one Mix, which Write makes on Jobs goroutines.
type Bank struct {
	Mix   *Mix
	Count int
	Seed  Seed
	Jobs  int
	// Exclude holds the trees to keep out, whatever is asked of them.
	Exclude question.TreeSet
	// Seen, if set, holds the questions not to repeat. Write adds each question that it writes.
	Seen *question.Fingerprints
	// Section, if set, gives each question its marks, and its title, text and figures.
	Section *Section
	// Progress, if set, is told how many more questions have been written.
	Progress func(int)
}

// batchSize is how many draws a worker makes at a time.
const batchSize = 256

// Memory estimates the bytes that Write needs to run at full speed.
func (b Bank) Memory() int {
	return 80<<20 + b.Jobs<<19 + 4*cap(b.Exclude) + new(question.Fingerprints).MemoryFor(b.Count)
}

// batch is batchSize consecutive draws, written as lines of JSON.
type batch struct {
	first        uint64 // the number of the first draw in the whole bank
	lines        []byte
	ends         []int // the offset in lines at which each line ends
	fingerprints []question.Fingerprint
	err          error // what stopped the draw after the last line
	done         chan struct{}
}

// Write streams the bank as JSON Lines.
//
// The i-th draw depends only on the seed and i, and repeats are dropped in
// order of i. So the bytes are the same for any number of jobs, and a smaller
// count is a prefix of a larger one.
func (b Bank) Write(ctx context.Context, w io.Writer) error {
	spec := b.Mix.bySubject[0][0].spec
	// Refuse at once if too few questions can exist, unless they are so few that drawing them all can count them.
	if most := b.Mix.capacity(); most > drawsPerCheck && most < float64(b.Count) {
		return spec.tooFew(fmt.Errorf("at most %.0f distinct questions exist, and %d were asked for", most, b.Count))
	}
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	queue := make([]*batch, 2*b.Jobs+2)
	work := make(chan *batch, len(queue))
	defer close(work)
	for i := range queue {
		queue[i] = &batch{first: uint64(i) * batchSize, done: make(chan struct{}, 1)}
		work <- queue[i]
	}
	for range b.Jobs {
		workers.Go(func() {
			workspace := &workspace{}
			for next := range work {
				next.fill(ctx, &b, workspace)
				next.done <- struct{}{}
			}
		})
	}

	seen, supply := cmp.Or(b.Seen, &question.Fingerprints{}), supply{wanted: b.Count}
	for i := 0; supply.found < b.Count; i++ {
		next := queue[i%len(queue)]
		<-next.done
		lines, added := next.dropRepeats(seen, b.Count-supply.found)
		if _, err := w.Write(lines); err != nil {
			return err
		}
		if b.Progress != nil {
			b.Progress(added)
		}
		dry := supply.note(added, seen.Len()+len(b.Exclude))
		if supply.found < b.Count && next.err != nil {
			return next.err
		} else if supply.found < b.Count && dry {
			return spec.tooFew(&ShortageError{supply.found, b.Count})
		}
		next.first += uint64(len(queue)) * batchSize
		work <- next
	}
	return nil
}

// fill draws the batch's questions. It stops at the first error, which it leaves in b.err.
func (b *batch) fill(ctx context.Context, bank *Bank, workspace *workspace) {
	b.lines, b.ends, b.fingerprints = b.lines[:0], b.ends[:0], b.fingerprints[:0]
	source, seek := &rand.PCG{}, bank.Seed.series("bank")
	rng := rand.New(source)
	for i := range uint64(batchSize) {
		if b.err = ctx.Err(); b.err != nil {
			return
		}
		seek(source, b.first+i)
		if b.err = bank.Mix.pick(rng).drawIn(workspace, rng, questionBudget); b.err != nil {
			return
		}
		found := &workspace.found
		if bank.Exclude.Has(found) {
			continue
		}
		if section := bank.Section; section != nil {
			found = new(withMarks(found.In(section.Setting), section.Marks))
		}
		b.lines = append(found.AppendJSON(b.lines), '\n')
		b.ends, b.fingerprints = append(b.ends, len(b.lines)), append(b.fingerprints, found.Fingerprint)
	}
}

// dropRepeats returns the batch's lines whose questions are not in seen, and their count, which is limited to most. It
// adds those questions to seen, and overwrites b.lines.
func (b *batch) dropRepeats(seen *question.Fingerprints, most int) (lines []byte, count int) {
	seen.Warm(b.fingerprints)
	lines, start := b.lines[:0], 0
	for i, end := range b.ends {
		if count < most && seen.Add(b.fingerprints[i]) {
			lines = append(lines, b.lines[start:end]...)
			count++
		}
		start = end
	}
	return lines, count
}
