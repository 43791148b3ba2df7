package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// tighten mends two habits of pflag in a command and all below it: reading 010
// as octal, and keeping only the last value of a flag that is given twice.
func tighten(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "int" {
			flag.Value = baseTen{flag.Value}
		}
		if name, _ := pflag.UnquoteUsage(flag); namesAFile(name) && flag.Value.Type() == "string" {
			flag.Value = &single{Value: flag.Value, what: "file or folder"}
		}
	})
	for _, below := range cmd.Commands() {
		tighten(below)
	}
}

// namesAFile goes by what help calls a flag's value.
func namesAFile(value string) bool {
	for _, word := range []string{"FILE", "DIR", "BANK", "EXAM", "SOURCE"} {
		if strings.HasPrefix(value, word) {
			return true
		}
	}
	return false
}

// baseTen is a whole number in base ten.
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

// single is a flag that takes one value.
type single struct {
	pflag.Value
	what  string // it takes
	given *string
}

func (s *single) Set(text string) error {
	if s.given != nil && text != *s.given {
		return fmt.Errorf("it takes one %s, and %q was already given", s.what, *s.given)
	}
	s.given = &text
	return s.Value.Set(text)
}
