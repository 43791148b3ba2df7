package site

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// functionTableMagic starts the runtime's table of functions. Go changes it whenever the table's layout changes.
const functionTableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Where the fields are in the table's header (runtime.pcHeader), and in each function's entry (runtime._func).
const (
	headerFunctionCount, headerTables, headerEntries = 8, 56, 64

	entryStackTable, entryFileTable, entryLineTable = 16, 20, 24
	entryOtherCount, entryUnit, entryStartLine      = 28, 32, 36
	entryOtherTables                                = 44
)

// clearLineTables zeroes, in the engine's initial memory, the tables that give a file and a line for each instruction.
// Only stack traces use them, and the page shows none. The linker has no flag to leave them out, and they are a
// twentieth of the download. Memory that has no table of this layout is left as it is.
func clearLineTables(memory []byte) {
	header := bytes.Index(memory, []byte(functionTableMagic))
	if header < 0 {
		return
	}
	table := memory[header:]
	word := func(at int) int { return int(binary.LittleEndian.Uint32(table[at:])) }
	tables, entries := word(headerTables), word(headerEntries)

	needed := map[int]bool{entries - tables: true} // keyed by a table's offset; functions share equal tables
	for i := range word(headerFunctionCount) {
		entry := entries + word(entries+8*i+4)
		needed[word(entry+entryStackTable)] = true
		for other := range word(entry + entryOtherCount) {
			needed[word(entry+entryOtherTables+4*other)] = true
		}
		for _, start := range []int{word(entry + entryFileTable), word(entry + entryLineTable)} {
			if _, listed := needed[start]; !listed {
				needed[start] = false
			}
		}
		for _, field := range []int{entryFileTable, entryLineTable, entryUnit, entryStartLine} {
			clear(table[entry+field:][:4])
		}
	}
	starts := slices.Sorted(maps.Keys(needed))
	for i, start := range starts {
		if !needed[start] {
			clear(table[tables+start : tables+starts[i+1]])
		}
	}
}
