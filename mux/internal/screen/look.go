package screen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

var attributes = []struct {
	name string
	has  func(vt.Attrs) bool
}{
	{"bold", having(vt.Bold)}, {"dim", having(vt.Dim)}, {"italic", having(vt.Italic)},
	{"underline", func(a vt.Attrs) bool { return a.Underline() != 0 }},
	{"blink", having(vt.Blink)}, {"reverse", having(vt.Reverse)}, {"hidden", having(vt.Hidden)},
	{"strike", having(vt.Strike)}, {"overline", having(vt.Overline)},
}

func having(attr vt.Attrs) func(vt.Attrs) bool {
	return func(a vt.Attrs) bool { return a&attr != 0 }
}

// styleWords describes a style, as in "fg=red bold".
func styleWords(s vt.Style) (words []string) {
	if s.FG != 0 {
		words = append(words, "fg="+colorName(s.FG))
	}
	if s.BG != 0 {
		words = append(words, "bg="+colorName(s.BG))
	}
	for _, a := range attributes {
		if a.has(s.Attrs) {
			words = append(words, a.name)
		}
	}
	return words
}

// A Look is what is asked of a style, in the words of styleWords. A word may also be
// fg=default, bg=default, plain, or an attribute after "no-".
type Look []string

func (l Look) String() string { return strings.Join(l, " ") }

// ParseLook reads --fg, --bg and --style. Any may be empty.
func ParseLook(fg, bg, style string) (look Look, err error) {
	for _, color := range [][2]string{{"fg=", fg}, {"bg=", bg}} {
		if color[1] == "" {
			continue
		}
		name, isColor := parseColor(color[1])
		if !isColor {
			return nil, ctl.InvalidRequest.Errorf("%q is not a colour; use a name such as red or bright-red, a number up to 255, #rrggbb or default", color[1])
		}
		look = append(look, color[0]+name)
	}
	var known []string
	for _, a := range attributes {
		known = append(known, a.name)
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(style), ",", " ")) {
		if word != "plain" && !slices.Contains(known, strings.TrimPrefix(word, "no-")) {
			return nil, ctl.InvalidRequest.Errorf("unknown style %q; use plain, or %s, each also after no-", word, strings.Join(known, ", "))
		}
		look = append(look, word)
	}
	return look, nil
}

var hexColor = regexp.MustCompile(`^#[0-9a-f]{6}$`)

func parseColor(text string) (name string, isColor bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if n, err := strconv.ParseUint(text, 10, 8); err == nil {
		return colorName(vt.Indexed(uint8(n))), true
	}
	for i := range uint8(16) {
		isColor = isColor || colorName(vt.Indexed(i)) == text
	}
	return text, isColor || text == "default" || hexColor.MatchString(text)
}

func (l Look) fits(style vt.Style) bool {
	has := styleWords(style)
	return !slices.ContainsFunc(l, func(word string) bool {
		switch unwanted, isNegated := strings.CutPrefix(word, "no-"); {
		case word == "plain":
			return len(has) > 0
		case word == "fg=default":
			return style.FG != 0
		case word == "bg=default":
			return style.BG != 0
		case isNegated:
			return slices.Contains(has, unwanted)
		}
		return !slices.Contains(has, word)
	})
}

// Shows reports whether some match of a pattern has this look all through. The blanks between its words need not.
func (l Look) Shows(screen vt.Snapshot, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(joinedText(screen).matches(pattern), func(match styledText) bool {
		isBlank := strings.TrimSpace(match.text) == ""
		for i, style := range match.styles {
			counts := match.text[i] != '\n' && (isBlank || match.text[i] != ' ')
			if counts && !l.fits(style) {
				return false
			}
		}
		return true
	})
}

// DescribeMatches says how the first few matches are drawn, one to a line.
func DescribeMatches(screen vt.Snapshot, pattern *regexp.Regexp) string {
	const most = 5
	var lines []string
	for _, match := range joinedText(screen).matches(pattern) {
		marked := match.marked()
		if marked == match.text {
			marked = fmt.Sprintf("<plain>%s</>", marked)
		}
		lines = append(lines, "  "+marked)
	}
	return strings.Join(lines[:min(len(lines), most)], "\n")
}

// A styledText has the style of each of its bytes.
type styledText struct {
	text   string
	styles []vt.Style
}

func styledRow(line vt.Line) (row styledText) {
	row.text = line.Text()
	for c := range line.Cells() {
		row.styles = append(row.styles, slices.Repeat([]vt.Style{c.Style}, len(c.Text))...)
	}
	return row
}

// joinedText is the screen with its soft wraps undone.
func joinedText(screen vt.Snapshot) (all styledText) {
	var text strings.Builder
	for _, line := range screen.Lines {
		row := styledRow(line)
		if !line.Wrapped() {
			length := cmp.Or(len(strings.TrimRight(row.text, " ")), len(row.text))
			row = styledText{row.text[:length] + "\n", append(row.styles[:length], vt.Style{})}
		}
		text.WriteString(row.text)
		all.styles = append(all.styles, row.styles...)
	}
	all.text = text.String()
	return all
}

func (t styledText) slice(from, to int) styledText {
	return styledText{t.text[from:to], t.styles[from:to]}
}

func (t styledText) matches(pattern *regexp.Regexp) (found []styledText) {
	for _, at := range pattern.FindAllStringIndex(t.text, -1) {
		if at[0] < at[1] {
			found = append(found, t.slice(at[0], at[1]))
		}
	}
	return found
}

// marked returns the text with each styled run between tags, as in "<fg=red bold>Error</>: no such file".
func (t styledText) marked() string {
	var b strings.Builder
	var open string
	closeTag := func() {
		if open != "" {
			b.WriteString("</>")
		}
	}
	for i, style := range t.styles {
		if i == 0 || style != t.styles[i-1] {
			if words := strings.Join(styleWords(style), " "); words != open {
				closeTag()
				open = words
				if open != "" {
					b.WriteString("<" + open + ">")
				}
			}
		}
		b.WriteByte(t.text[i])
	}
	closeTag()
	return b.String()
}
