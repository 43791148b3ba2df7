package pdf

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// gofpdf keeps every page uncompressed until the end, and then builds a new
// compressor, of over a megabyte, for each. That took half of the time and most
// of the memory. So its compression is off: each page is compressed here as it is
// finished and handed over behind a marker, and the finished file is relabelled.

// marker is long enough to give up its place to the filter's name.
const marker = "% the compressed page starts after this line\n"

var compressors = sync.Pool{New: func() any {
	z, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return z
}}

// appendCompressed appends data in zlib's format.
func appendCompressed(dst, data []byte) []byte {
	out := bytes.NewBuffer(dst)
	z, _ := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(out)
	_, _ = z.Write(data) // none of this can fail in memory
	_ = z.Close()
	return out.Bytes()
}

// relabel makes each page's stream start after its marker, and names its filter.
// Nothing moves, so the file's offsets stay right. lengths are those of the compressed pages.
func relabel(file []byte, lengths []int) {
	for _, length := range lengths {
		end := bytes.Index(file, []byte(marker)) + len(marker)
		head := file[bytes.LastIndex(file[:end], []byte("<</Length ")):end]
		copy(head, fmt.Sprintf("%*s", len(head), fmt.Sprintf("<</Filter /FlateDecode /Length %d>>\nstream\n", length)))
		file = file[end+length:]
	}
}
