package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Bytes of WebAssembly's binary format.
const (
	wasmHeaderSize = 8
	dataSection    = 11
	i32Const       = 0x41
	endExpression  = 0x0b
)

var errUnknownWasm = errors.New("the page's engine was compiled to a form of WebAssembly that gametree does not know")

// wasmReader consumes a module's bytes from the front. failed is set by a read past the end, or by an unexpected byte.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.take(max(size, 0))
	return int(value)
}

func (r *wasmReader) take(size int) []byte {
	if size > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *wasmReader) expect(want ...byte) {
	r.failed = !slices.Equal(r.take(len(want)), want) || r.failed
}

// joinData returns the module with its initial memory in one data segment, and cleared by clearLineTables. Go's linker
// leaves out every run of zeros, and the addresses of the 100,000 segments that result take 170 KB more, compressed,
// than the zeros do.
func joinData(module []byte) ([]byte, error) {
	r := wasmReader{rest: module}
	joined := slices.Clone(r.take(wasmHeaderSize))
	for len(r.rest) > 0 && !r.failed {
		id := r.take(1)[0]
		section := r.take(r.number())
		if id == dataSection {
			segments := wasmReader{rest: section}
			section = oneSegment(&segments)
			r.failed = r.failed || segments.failed
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(section))), section...)
	}
	if r.failed {
		return nil, errUnknownWasm
	}
	return joined, nil
}

// oneSegment reads a data section, and returns one that fills the same memory with a single segment at address 0.
func oneSegment(r *wasmReader) []byte {
	var memory []byte
	for count := r.number(); count > 0 && !r.failed; count-- {
		r.expect(0, i32Const) // a segment of memory 0, at a constant address
		address := r.number()
		r.expect(endExpression)
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	clearLineTables(memory)
	head := []byte{1, 0, i32Const, 0, endExpression}
	return append(binary.AppendUvarint(head, uint64(len(memory))), memory...)
}
