// Package textfile reads a user's file, up to a limit, and decodes its text.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the most bytes that a roster or an answer file may have, also when unpacked.
const MaxFile = 100 << 20

// ErrTooLarge refuses a file of more than MaxFile.
var ErrTooLarge = errors.New("it is larger than the limit of 100 MB")

// EncodingError says that a file is not text in the encoding that was expected.
type EncodingError struct{ Line int }

func (e *EncodingError) Error() string { return fmt.Sprintf("line %d is not UTF-8 text", e.Line) }

// Encoding is a way to turn bytes into text. The zero value is UTF-8.
type Encoding struct {
	name  string
	table encoding.Encoding
}

// Set looks an encoding up by name. With String and Type, it makes Encoding a flag.
func (e *Encoding) Set(name string) error {
	table, err := htmlindex.Get(name)
	if err != nil {
		return errors.New("use a name such as windows-1252, latin1, utf-16le or shift_jis")
	}
	e.name, e.table = name, table
	return nil
}

func (e *Encoding) String() string { return e.name }

// Type names the flag's value in help.
func (e *Encoding) Type() string { return "name" }

// decoder follows a byte order mark if there is one. Otherwise it decodes the named encoding, or requires valid UTF-8.
func (e *Encoding) decoder() transform.Transformer {
	if e.table == nil || e.table == unicode.UTF8 {
		return unicode.BOMOverride(encoding.UTF8Validator)
	}
	return unicode.BOMOverride(e.table.NewDecoder())
}

// Decode turns a file's bytes into text whose lines end in \n.
func (e *Encoding) Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(e.decoder(), data)
	// Text has no NUL, but UTF-16 without its mark is full of them and still passes for UTF-8.
	text, _, hasNUL := bytes.Cut(text, []byte{0})
	if err != nil || hasNUL {
		return "", &EncodingError{1 + bytes.Count(text, []byte("\n"))}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// ReadAll reads a stream, and fails with tooLarge as soon as it has more than limit bytes.
func ReadAll(r io.Reader, limit int64, tooLarge error) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

// ReadFile reads a file of at most MaxFile bytes. Its errors do not name the file; see Named.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFile {
		return nil, ErrTooLarge
	}
	return ReadAll(file, MaxFile, ErrTooLarge)
}

// ReadText reads a text file.
func (e *Encoding) ReadText(path string) (string, error) {
	data, err := ReadFile(path)
	if err != nil {
		return "", err
	}
	return e.Decode(data)
}

// Named returns err with the file's path before it, without repeating the path. It returns nil if err is nil.
func Named(path string, err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok && system.Path == path {
		err = system.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}
