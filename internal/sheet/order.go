package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// orderByAge puts older attempts first: by the attempt's number, else by the time,
// else as the file has them. Canvas alone lists the newest first.
func (t *table) orderByAge() {
	if t.fromCanvas() {
		slices.Reverse(t.rows)
	}
	if sorted := t.byTime(); sorted != nil {
		t.rows = sorted
	}
	columns := t.columns(attempt)
	slices.SortStableFunc(t.rows, func(a, b row) int {
		first, _ := strconv.Atoi(a.first(columns))
		second, _ := strconv.Atoi(b.first(columns))
		return cmp.Compare(first, second)
	})
}

// byTime returns the rows in order of time. It returns nil if a time cannot be
// read, or if reading 1/2 as January or as February would change the order.
func (t *table) byTime() []row {
	columns := t.columns(stamp)
	var agreed []row
	for _, date := range []string{"2006-01-02", "2006/1/2", "1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "2.1.2006", "2 January 2006"} {
		times := map[int]time.Time{}
		for _, r := range t.rows {
			at, ok := readTime(date, r.first(columns))
			if !ok {
				break
			}
			times[r.number] = at
		}
		if len(times) < len(t.rows) {
			continue
		}
		sorted := slices.SortedStableFunc(slices.Values(t.rows), func(a, b row) int { return times[a.number].Compare(times[b.number]) })
		if agreed != nil && !slices.EqualFunc(agreed, sorted, func(a, b row) bool { return a.number == b.number }) {
			return nil
		}
		agreed = sorted
	}
	return agreed
}

func readTime(date, text string) (time.Time, bool) {
	// One file has one zone.
	text, _, _ = strings.Cut(strings.TrimSuffix(strings.ToUpper(text), " UTC"), " GMT")
	for _, clock := range []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM"} {
		if at, err := time.Parse(date+clock, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
