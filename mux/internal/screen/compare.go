package screen

import (
	"fmt"
	"strings"
)

// FromSnapshot returns a snapshot, however it was saved, in the form that read gives.
func FromSnapshot(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	rows := strings.Split(text, "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " \t")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

// Framed numbers a screen's rows, for a message.
func Framed(text string) string {
	rows := strings.Split(text, "\n")
	for y, row := range rows {
		rows[y] = fmt.Sprintf(" %3d|%s", y, row)
	}
	return strings.Join(rows, "\n")
}

// RowDiff compares row with row, since on a screen a line that moved is a difference.
func RowDiff(want, got string) string {
	a, b := strings.Split(want, "\n"), strings.Split(got, "\n")
	height := max(len(a), len(b))
	a, b = append(a, make([]string, height-len(a))...), append(b, make([]string, height-len(b))...)
	var diff []string
	for y := range height {
		if a[y] != b[y] {
			diff = append(diff, fmt.Sprintf("-%3d|%s\n+%3d|%s", y, a[y], y, b[y]))
		}
	}
	return strings.Join(diff, "\n")
}
