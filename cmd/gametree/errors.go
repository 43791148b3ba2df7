package main

import (
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"gametree/internal/ui/advice"
	"gametree/question"
)

// errorText returns an error's message, with what to do about it on the command line.
func errorText(err error) string {
	text, remedy := err.Error(), advice.On(err).Command
	switch {
	case remedy == "":
		return text
	case len(text) > 100 || strings.Contains(text, "\n"):
		return text + "\n" + question.Capitalised(remedy) + "."
	}
	return text + ": " + remedy
}

// commandLine returns a gametree command with its words quoted, so that it can be pasted into a shell.
func commandLine(words ...string) string {
	line := "gametree"
	for _, word := range words {
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			word = quoted(word, runtime.GOOS)
		}
		line += " " + word
	}
	return line
}

// quoted quotes a word for the shells of a system, named as in runtime.GOOS. On Windows, unsafe signs become "?".
func quoted(word, system string) string {
	if system != "windows" {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// cmd.exe knows only double quotes, within which it and PowerShell each still obey some signs.
	// An id can come from a student, so those signs are never printed into a command.
	return `"` + strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"“”„`$%!", r) {
			return '?'
		}
		return r
	}, word) + `"`
}

func needsQuotes(r rune) bool {
	const plainSigns = "-_./:+" + string(filepath.Separator)
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(plainSigns, r)
}
