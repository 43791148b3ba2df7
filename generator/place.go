package generator

import (
	"cmp"
	"errors"
	"fmt"
)

// Place is where a section or a part stands in the teacher's file. The zero value is nowhere.
type Place struct {
	File string
	Line int            // of its heading
	Keys map[string]int // the line of each of its TOML keys, such as "depth"
}

// lineError is a fault at a line of the teacher's file.
type lineError struct {
	error
	line int // 0 if it is not known, or if the error names it
}

func (e lineError) Unwrap() error { return e.error }

// fault returns an error at the line of a TOML key, or at the heading's line if the key is empty or not in the file.
func (p Place) fault(key, format string, args ...any) error {
	if key != "" {
		format = key + ": " + format
	}
	return lineError{fmt.Errorf(format, args...), cmp.Or(p.Keys[key], p.Line)}
}

// locate puts the file and the line before a section's error, if they are known.
func (p Place) locate(err error) error {
	line := p.Line
	if fault, ok := errors.AsType[lineError](err); ok {
		line = fault.line
	} else if settings := specErrorIn(err).Settings; len(settings) > 0 {
		line = cmp.Or(p.Keys[string(settings[0])], line)
	}
	if line == 0 {
		return err
	}
	return fmt.Errorf("%s: line %d: %w", p.File, line, err)
}
