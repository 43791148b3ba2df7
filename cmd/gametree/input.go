package main

import (
	"os"
	"path/filepath"
	"strings"

	"gametree/internal/textfile"
	"gametree/tree"
)

// readText reads a text file of at most limit bytes. The path - means standard input.
func (a *app) readText(path string, encoding *textfile.Encoding, limit int64, tooLarge error) (string, error) {
	in := a.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	data, err := textfile.ReadAll(in, limit, tooLarge)
	if err != nil {
		return "", err
	}
	return encoding.Decode(data)
}

// inFile prefixes an error with the path, or with "standard input" for the path -. A nil error stays nil.
func inFile(path string, err error) error {
	if path == "-" {
		path = "standard input"
	}
	return textfile.Named(path, err)
}

// withTrees calls use with the text of the file that an argument names, or else with the argument, as a typed tree.
func (a *app) withTrees(argument string, encoding *textfile.Encoding, use func(text string) error) error {
	if _, err := os.Stat(argument); err != nil && !looksLikePath(argument) {
		return use(argument)
	}
	text, err := a.readText(argument, encoding, tree.MaxBytes, tree.ErrTooLong)
	if err == nil {
		err = use(text)
	}
	return inFile(argument, err)
}

// looksLikePath reports whether an argument was meant as a file, so that a missing one is reported as missing.
func looksLikePath(argument string) bool {
	if argument == "-" {
		return true
	}
	extension := strings.TrimPrefix(filepath.Ext(argument), ".")
	hasExtension := extension != "" && strings.Trim(strings.ToLower(extension), "abcdefghijklmnopqrstuvwxyz") == ""
	marks := strings.ContainsAny(strings.TrimPrefix(argument, filepath.VolumeName(argument)), "[{(:=\n")
	return !marks && (hasExtension || filepath.IsAbs(argument))
}
