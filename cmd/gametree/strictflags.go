package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// makeFlagsStrict changes three defaults of pflag, in a command and its subcommands: flags keep their order, 010 is
// read as ten and not as octal, and a flag that names a file may not be given twice with different values.
func makeFlagsStrict(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "int" {
			flag.Value = baseTen{flag.Value}
		}
		if name, _ := pflag.UnquoteUsage(flag); namesAFile(name) && flag.Value.Type() == "string" {
			flag.Value = &singleValue{Value: flag.Value, what: "file or folder"}
		}
	})
	for _, below := range cmd.Commands() {
		makeFlagsStrict(below)
	}
}

// namesAFile reports whether the placeholder for a flag's value in help, such as FILE, stands for a file or a folder.
func namesAFile(value string) bool {
	for _, word := range []string{"FILE", "DIR", "BANK", "EXAM", "SOURCE"} {
		if strings.HasPrefix(value, word) {
			return true
		}
	}
	return false
}

// baseTen is an int flag that is always read in base ten.
type baseTen struct{ pflag.Value }

func (d baseTen) Set(text string) error {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if errors.Is(err, strconv.ErrRange) {
		return errors.New("it is far too large")
	} else if err != nil {
		return errors.New("it is not a whole number")
	}
	return d.Value.Set(strconv.Itoa(n))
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
