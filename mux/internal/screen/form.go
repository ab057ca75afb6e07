package screen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/vt"
)

// masked stands for each match of a mask, whatever its length.
const masked = "[masked]"

// A Form is how a screen is written as a snapshot. The zero value is the text that read gives.
type Form struct {
	Styles bool
	Mask   *regexp.Regexp
}

// Of returns a screen in this form.
func (f Form) Of(screen vt.Snapshot) string {
	if f == (Form{}) {
		return screen.Text(false)
	}
	rows := make([]string, len(screen.Lines))
	for y, line := range screen.Lines {
		row := f.mask(styledRow(line))
		rows[y] = row.text
		if f.Styles {
			rows[y] = row.marked()
		}
	}
	return FromSnapshot(strings.Join(rows, "\n"))
}

// Saved returns a snapshot's file in this form. Plain text may have been saved without the mask.
func (f Form) Saved(text string) string {
	text = FromSnapshot(text)
	if f.Mask == nil || f.Styles {
		return text
	}
	rows := strings.Split(text, "\n")
	for y, row := range rows {
		if !strings.Contains(row, masked) {
			rows[y] = f.mask(styledText{row, make([]vt.Style, len(row))}).text
		}
	}
	return strings.Join(rows, "\n")
}

func (f Form) mask(row styledText) (out styledText) {
	if f.Mask == nil {
		return row
	}
	from := 0
	for _, at := range f.Mask.FindAllStringIndex(strings.TrimRight(row.text, " "), -1) {
		if at[0] == at[1] {
			continue
		}
		out.text += row.text[from:at[0]] + masked
		out.styles = slices.Concat(out.styles, row.styles[from:at[0]], slices.Repeat(row.styles[at[0]:at[0]+1], len(masked)))
		from = at[1]
	}
	return styledText{out.text + row.text[from:], append(out.styles, row.styles[from:]...)}
}
