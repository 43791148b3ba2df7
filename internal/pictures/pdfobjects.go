package pictures

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// objects reads a PDF's objects one at a time, where pdfcpu's own reader would hold every picture at once.
// It knows only plain tables of offsets. Whatever it cannot read is nil.
type objects struct {
	file    *os.File
	offsets map[int]int64
}

// readObjects follows the tables from the last to the first, and returns the file's catalogue.
func readObjects(file *os.File, size int64) (*objects, types.Dict) {
	o := &objects{file, map[int]int64{}}
	_, tail, _ := strings.Cut(o.text(max(0, size-64), 64), "startxref")
	var at int64
	if _, err := fmt.Sscan(strings.TrimSpace(tail), &at); err != nil {
		return nil, nil
	}
	var root types.Object
	for range maxPages {
		trailer := o.readTable(at)
		if trailer == nil || trailer["Encrypt"] != nil || trailer["XRefStm"] != nil {
			break
		}
		if root == nil {
			root = trailer["Root"]
		}
		previous := int64(o.number(trailer["Prev"]))
		if previous == 0 {
			return o, o.dict(root)
		}
		// Only the first table of a file that is laid out for the web points forward.
		if previous >= at && at > 1<<12 || previous == at {
			break
		}
		at = previous
	}
	return nil, nil
}

// readTable notes the offsets that no later table has given, and returns the table's trailer.
func (o *objects) readTable(at int64) types.Dict {
	words := bufio.NewScanner(io.NewSectionReader(o.file, at, 1<<28))
	words.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, word, err := bufio.ScanWords(data, atEOF)
		if i := bytes.Index(data[:advance], []byte("trailer")); i >= 0 {
			advance, word = i+len("trailer"), []byte("trailer")
		}
		at += int64(advance)
		return advance, word, err
	})
	word := func() string {
		words.Scan()
		return words.Text()
	}
	if word() != "xref" {
		return nil
	}
	for opening := word(); opening != "trailer"; opening = word() {
		first, firstErr := strconv.Atoi(opening)
		count, countErr := strconv.Atoi(word())
		if firstErr != nil || countErr != nil {
			return nil
		}
		for number := first; number < first+count; number++ {
			offset, err := strconv.ParseInt(word(), 10, 64)
			if err != nil {
				return nil
			}
			_, state := word(), word()
			if _, newer := o.offsets[number]; !newer && state == "n" {
				o.offsets[number] = offset
			}
		}
	}
	trailer, _ := o.parse(at)
	return o.dict(trailer)
}

func (o *objects) text(at int64, length int) string {
	data := make([]byte, length)
	n, _ := o.file.ReadAt(data, at)
	return string(data[:n])
}

// parse returns the object at an offset, and where it ends.
func (o *objects) parse(at int64) (types.Object, int64) {
	for _, length := range []int{1 << 10, 1 << 20} {
		text := o.text(at, length)
		rest := text
		object, err := model.ParseObject(context.Background(), &rest, 0)
		if err == nil && rest != "" {
			return object, at + int64(len(text)-len(rest))
		}
	}
	return nil, 0
}

// follow returns the object that a reference names, and where it ends.
func (o *objects) follow(reference types.IndirectRef) (types.Object, int64) {
	at, listed := o.offsets[int(reference.ObjectNumber)]
	opening, _, found := strings.Cut(o.text(at, 32), "obj")
	if !listed || !found || !strings.HasPrefix(strings.TrimSpace(opening), reference.ObjectNumber.String()+" ") {
		return nil, 0
	}
	return o.parse(at + int64(len(opening)+len("obj")))
}

func (o *objects) resolve(object types.Object) types.Object {
	if reference, ok := object.(types.IndirectRef); ok {
		object, _ = o.follow(reference)
	}
	return object
}

func (o *objects) dict(object types.Object) types.Dict {
	dict, _ := o.resolve(object).(types.Dict)
	return dict
}

func (o *objects) number(object types.Object) int {
	number, _ := o.resolve(object).(types.Integer)
	return int(number)
}

// only returns the one element of a list, or an object that is no list.
func (o *objects) only(object types.Object) types.Object {
	list, isList := o.resolve(object).(types.Array)
	if isList && len(list) != 1 {
		return nil
	}
	if isList {
		object = list[0]
	}
	return o.resolve(object)
}

// stream returns a stream's dictionary, and where its data lies.
func (o *objects) stream(object types.Object) (dict types.Dict, start, length int64) {
	reference, _ := object.(types.IndirectRef)
	object, end := o.follow(reference)
	text := o.text(end, 32)
	data, isStream := strings.CutPrefix(strings.TrimLeft(text, " \r\n"), "stream")
	if !isStream {
		return nil, 0, 0
	}
	data = strings.TrimPrefix(strings.TrimPrefix(data, "\r"), "\n")
	dict = o.dict(object)
	return dict, end + int64(len(text)-len(data)), int64(o.number(dict["Length"]))
}
