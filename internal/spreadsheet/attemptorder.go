package spreadsheet

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// sortOldestFirst orders rows by attempt number, else by time, else as they stand. It reports false if the rows have
// times that it cannot put in order: one cannot be read, or reading 1/2 as January or as February changes the order.
func sortOldestFirst(rows []Row) (timed bool) {
	var agreed []Row
	for _, layout := range []string{
		"2006-01-02", "2006/1/2", "1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "2.1.2006", "2-1-2006",
		"2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "Monday 2 January 2006",
	} {
		times := readTimes(layout, rows)
		if times == nil {
			continue
		}
		sorted := slices.Clone(rows)
		slices.SortStableFunc(sorted, func(a, b Row) int { return times[a.time].Compare(times[b.time]) })
		if agreed != nil && !slices.EqualFunc(agreed, sorted, func(a, b Row) bool { return a.Place == b.Place }) {
			agreed = nil
			break
		}
		if agreed = sorted; len(times) == 0 {
			break
		}
	}
	copy(rows, agreed)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.attempt, b.attempt) })
	return agreed != nil
}

// zoned captures a date and time, the name of its zone, and the hours and minutes of an offset.
var zoned = whole(`(.*?\d:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[AP]M)?) ?([A-Z]{0,5}) ?(?:([-+]\d\d??):?(\d\d)?)?`)

// standardZone gives the name of the same zone in winter. A file has two zones when the clocks change during a quiz.
var standardZone = strings.NewReplacer("DT", "ST", "CEST", "CET", "EEST", "EET", "WEST", "WET", "BST", "GMT")

// readTimes returns the rows' times by their texts, or nil unless it can read and compare them all. A row that has
// none counts as the oldest.
func readTimes(layout string, rows []Row) map[string]time.Time {
	times, zones := map[string]time.Time{}, map[string]bool{}
	for _, r := range rows {
		if strings.Trim(r.time, "-") == "" {
			continue
		}
		clock, zone, offset := splitZone(strings.ToUpper(strings.ReplaceAll(r.time, ",", "")))
		at, ok := readTime(layout, clock)
		times[r.time], zones[zone] = at.Add(-offset), true
		if !ok || len(zones) > 1 {
			return nil
		}
	}
	return times
}

// splitZone splits text into the date and time, the name of its zone in winter, and how far the clock is ahead of that
// zone: "9:00 EDT" gives "9:00", "EST" and one hour. A numeric offset is counted from "GMT".
func splitZone(text string) (clock, zone string, offset time.Duration) {
	m := zoned().FindStringSubmatch(text)
	if m == nil {
		return text, "", 0
	}
	if m[3] != "" || m[2] == "UTC" || m[2] == "Z" {
		offset, _ = time.ParseDuration(m[3] + "h0" + m[4] + "m")
		return m[1], "GMT", offset
	}
	if zone = standardZone.Replace(m[2]); zone != m[2] {
		offset = time.Hour
	}
	return m[1], zone, offset
}

func readTime(layout, text string) (time.Time, bool) {
	for _, clock := range []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM", " 3:04PM", "T15:04:05", ""} {
		if at, err := time.Parse(layout+clock, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
