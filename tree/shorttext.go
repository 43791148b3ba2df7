package tree

import (
	"encoding/binary"
	"strconv"
)

// shortText is a text of up to seven bytes, with its length in the eighth. Most of a
// bank's text is small numbers and labels, and a shortText is appended with one 8-byte write.
type shortText uint64

func (s shortText) appendTo(dst []byte) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(s))[:len(dst)+int(s>>56)]
}

// shortTexts sets each table[i] to before, the number first+i and after, as in "L1, ", and returns the table.
func shortTexts(table []shortText, before string, first int, after string) []shortText {
	for i := range table {
		var text [8]byte
		text[7] = byte(len(append(strconv.AppendInt(append(text[:0], before...), int64(first+i), 10), after...)))
		table[i] = shortText(binary.LittleEndian.Uint64(text[:]))
	}
	return table
}

const leastSmall = -99

var (
	smallValues = shortTexts(make([]shortText, 1-2*leastSmall), "", leastSmall, ",")
	leafLabels  = shortTexts(make([]shortText, SetLeaves), "L", 1, ", ")
)

// appendValues appends each value and a comma.
func appendValues(dst []byte, values []Value) []byte {
	for _, v := range values {
		if at := uint64(v.whole - leastSmall); v.fraction == 0 && at < uint64(len(smallValues)) {
			dst = smallValues[at].appendTo(dst)
		} else {
			dst = append(v.Append(dst), ',')
		}
	}
	return dst
}
