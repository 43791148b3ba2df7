package desk

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"gametree/gradebook"
)

// shared is a map that requests share. The zero value is empty.
type shared[T any] struct {
	mu     sync.Mutex
	values map[string]T
}

// get returns the value for a key, or the zero value.
func (s *shared[T]) get(key string) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.values[key]
}

// put stores a value. most is the map's capacity: to add a key to a full map, put forgets an arbitrary entry.
func (s *shared[T]) put(key string, value T, most int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.values == nil {
		s.values = map[string]T{}
	}
	if _, known := s.values[key]; !known && len(s.values) >= most {
		delete(s.values, slices.Collect(maps.Keys(s.values))[0])
	}
	s.values[key] = value
}

// cache keeps a value computed from each of a few files, until the file changes.
type cache[T any] struct {
	files shared[cached[T]]
	most  int
}

type cached[T any] struct {
	from  fs.FileInfo
	value T
}

func newCache[T any](most int) *cache[T] { return &cache[T]{most: most} }

// get returns the cached value for the file at path, or else calls read and caches the result.
func (c *cache[T]) get(path string, read func() (T, error)) (T, error) {
	now, missing := os.Stat(path) // read reports a missing file in its own words
	old := c.files.get(path)
	if os.SameFile(old.from, now) && old.from.ModTime().Equal(now.ModTime()) && old.from.Size() == now.Size() {
		return old.value, nil
	}
	value, err := read()
	if err == nil && missing == nil {
		c.files.put(path, cached[T]{now, value}, c.most)
	}
	return value, err
}

// books keeps a few mark books open, since a Book caches its marking and is much faster on later calls.
type books struct{ shared[*gradebook.Book] }

func (b *books) at(dir string) *gradebook.Book {
	book := b.get(dir)
	if book == nil {
		book = gradebook.Open(dir)
		book.PrintOnRequest = true
		b.put(dir, book, maxOpen)
	}
	return book
}
