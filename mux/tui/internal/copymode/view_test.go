package copymode

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/vt"
)

func TestResizingKeepsThePlace(t *testing.T) {
	for _, c := range []struct {
		keys   string
		height int
		want   string
	}{
		{"", 2, "r3|r4"},
		{"H", 2, "r3|r4"},
		{"H v", 1, "[r]2"},
		{"g", 2, "r0|r1"},
		{"", 7, "r0|r1|r2|r3|r4||"},
		{"", 0, ""},
	} {
		v := open(4, 3, numbered(5))
		keys(v, c.keys)
		if v.SetHeight(c.height); picture(v) != c.want {
			t.Errorf("%q at height %d shows %q, want %q", c.keys, c.height, picture(v), c.want)
		}
	}
}

func TestLongHistoryIsNotDecoded(t *testing.T) {
	// One styled line of 100,000 rows, each of which allocates when it is read.
	lines := slices.Repeat(open(4, 2, "\x1b[31mabcde").lines[:1], 100_000)
	allocations := testing.AllocsPerRun(1, func() {
		v := New(lines, 4, 3, 3, vt.Cursor{})
		keys(v, "?da enter n pageup v k")
		picture(v)
	})
	if allocations > 1000 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAnyInputKeepsTheViewSound(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("6")
	}
	pieces := rapid.SampledFrom([]string{"a", "Bc", " ", ".", "\n", "日本", "の", "e\u0301", "👍🏽", "\t", "\x1b[41m", "\x1b[K", "\x1b[A"})
	words := rapid.SampledFrom(strings.Fields(`h j k l w b e W B E 0 ^ $ g G H M L { } ctrl+u ctrl+d ctrl+b ctrl+f
		ctrl+y ctrl+e fa F日 t. T ; , 3 v V ctrl+v o y escape /a ?日 enter n N backspace`))
	buttons := rapid.SampledFrom([]vt.Button{vt.LeftButton, vt.NoButton, vt.WheelUp, vt.WheelDown})
	place := rapid.IntRange(-3, 12)
	rapid.Check(t, func(t *rapid.T) {
		cols := rapid.IntRange(1, 9).Draw(t, "cols")
		v := open(cols, rapid.IntRange(1, 5).Draw(t, "rows"), strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "output"), ""))
		if rapid.IntRange(0, 19).Draw(t, "empty") == 19 {
			v = New(nil, cols, 0, 2, vt.Cursor{Col: 20, Row: 20})
		}
		var result Result
		t.Repeat(map[string]func(*rapid.T){
			"key":    func(t *rapid.T) { result = keys(v, words.Draw(t, "keys")) },
			"height": func(t *rapid.T) { v.SetHeight(place.Draw(t, "height")) },
			"word":   func(t *rapid.T) { result = v.SelectWord(place.Draw(t, "col"), place.Draw(t, "row")) },
			"mouse": func(t *rapid.T) {
				e := left(vt.Action(rapid.IntRange(0, 2).Draw(t, "action")), place.Draw(t, "col"), place.Draw(t, "row"))
				e.Button = buttons.Draw(t, "button")
				result = v.Mouse(e)
			},
			"": func(t *rapid.T) {
				if above, total := v.Position(); above < 0 || above > total {
					t.Fatalf("at %d of %d", above, total)
				}
				col, row, _ := v.Cursor()
				if col < 0 || col >= cols || row < 0 || row >= max(v.height, 1) {
					t.Fatalf("cursor at %d,%d is out of sight", col, row)
				}
				for y := range v.height {
					x := 0
					for c := range v.Row(y) {
						if c.Width < 1 || x+c.Width > cols || y == row && x < col && col < x+c.Width {
							t.Fatalf("%+v at %d,%d with the cursor at %d,%d", c, x, y, col, row)
						}
						x += c.Width
					}
				}
				if !utf8.ValidString(result.Copied + v.selectedText()) {
					t.Fatal("a character was split")
				}
			},
		})
	})
}
