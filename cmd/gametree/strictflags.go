package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// makeFlagsStrict changes pflag's defaults, in a command and its subcommands. Flags keep their order, a number is a
// count in base ten, and a flag that names a file may not be given twice with different values.
func makeFlagsStrict(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		value, _ := pflag.UnquoteUsage(flag)
		switch sort := flag.Value.Type(); {
		case sort == "int":
			flag.Value = countValue{Value: flag.Value, mayBeZero: flag.Name == "spares"}
		case sort == "string" && slices.Contains([]string{"FILE", "DIR", "BANK", "EXAM"}, value):
			flag.Value = &singleValue{Value: flag.Value, what: "file or folder"}
		}
	})
	for _, below := range cmd.Commands() {
		makeFlagsStrict(below)
	}
}

// countValue is an int flag that must be at least 1, or 0 if mayBeZero is set. It reads 010 as ten, and not as octal.
type countValue struct {
	pflag.Value
	mayBeZero bool
}

func (c countValue) Set(text string) error {
	switch n, err := strconv.Atoi(strings.TrimSpace(text)); {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("it is far too large")
	case err != nil:
		return errors.New("it is not a whole number")
	case n < 0, n == 0 && !c.mayBeZero:
		return errors.New("it must be at least 1")
	default:
		return c.Value.Set(strconv.Itoa(n))
	}
}

// singleValue is a flag that may not be given twice with different values.
type singleValue struct {
	pflag.Value
	what  string // what the flag takes, for the error message
	given *string
}

func (s *singleValue) Set(text string) error {
	if s.given != nil && text != *s.given {
		return fmt.Errorf("it takes one %s, and %q was already given", s.what, *s.given)
	}
	s.given = &text
	return s.Value.Set(text)
}
