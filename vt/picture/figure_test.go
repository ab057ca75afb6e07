package picture

import (
	"image"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/runenames"
)

// armsByName reads a name such as "DOWN LIGHT AND RIGHT HEAVY" into the weights left, right, up and down.
func armsByName(name string) (arms [4]string) {
	sides := map[string][]int{"LEFT": {0}, "RIGHT": {1}, "UP": {2}, "DOWN": {3}, "HORIZONTAL": {0, 1}, "VERTICAL": {2, 3}}
	weight := ""
	for part := range strings.SplitSeq(name, " AND ") {
		words := strings.Fields(part)
		for _, w := range []string{"LIGHT", "SINGLE", "HEAVY", "DOUBLE"} {
			if slices.Contains(words, w) {
				weight = w
			}
		}
		for _, word := range words {
			for _, side := range sides[word] {
				arms[side] = weight
			}
		}
	}
	return arms
}

// Lines are unbroken if every character meets each edge in the same pixels for the same weight.
func TestBoxLinesMeetTheEdgesThatUnicodeNames(t *testing.T) {
	across := map[string]string{"": "..........", "LIGHT": "....#.....", "SINGLE": "....#.....", "HEAVY": "...###....", "DOUBLE": "..#...#..."}
	edges := [4]image.Rectangle{image.Rect(0, 5, 1, 15), image.Rect(9, 5, 10, 15), image.Rect(0, 0, 10, 1), image.Rect(0, 19, 10, 20)}
	for r := rune(0x2500); r < 0x2580; r++ {
		name := runenames.Name(r)
		if strings.Contains(name, "DASH") || strings.Contains(name, "DIAGONAL") {
			continue
		}
		img := render(t, 1, 1, string(r))
		for side, weight := range armsByName(name) {
			if got := art(img, edges[side]); got != across[weight] {
				t.Errorf("%c %s: edge %d is %s, want %s", r, name, side, got, across[weight])
			}
		}
	}
}

func TestJunctions(t *testing.T) {
	for text, want := range map[string]string{
		"┌": "....... ....... ....... ...#### ...#... ...#... ...#...",
		"┎": "....... ....... ....... ..##### ..###.. ..###.. ..###..",
		"┛": "..###.. ..###.. #####.. #####.. #####.. ....... .......",
		"╔": "....... .###### .#..... .#..... .#..... .#...## .#...#.",
		"╬": ".#...#. ##...## ....... ....... ....... ##...## .#...#.",
		"╟": ".#...#. .#...#. .#...#. .#...## .#...#. .#...#. .#...#.",
		"╕": "....... ####... ...#... ...#... ...#... ####... ...#...",
		"╪": "...#... ####### ...#... ...#... ...#... ####### ...#...",
	} {
		if got := art(render(t, 1, 1, text), image.Rect(1, 6, 8, 13)); got != strings.ReplaceAll(want, " ", "") {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestDashCounts(t *testing.T) {
	for dashes, runes := range map[int]string{2: "╌╍╎╏", 3: "┄┅┆┇", 4: "┈┉┊┋"} {
		for i, r := range []rune(runes) {
			line := image.Rect(0, 9, 10, 10)
			if i >= 2 {
				line = image.Rect(4, 0, 5, 20)
			}
			if got := art(render(t, 1, 1, string(r)), line); strings.Count(got, "#.") != dashes {
				t.Errorf("%c is %s", r, got)
			}
		}
	}
}

func TestDiagonalsReachTheCorners(t *testing.T) {
	for text, want := range map[string][2]bool{"╲": {true, false}, "╱": {false, true}, "╳": {true, true}} {
		img := render(t, 1, 1, text)
		ink := func(x, y int) bool { return img.RGBAAt(x, y) != background }
		if got := [2]bool{ink(0, 0) && ink(9, 19), ink(9, 0) && ink(0, 19)}; got != want {
			t.Errorf("%s falls and rises: %v", text, got)
		}
	}
}

func TestBlocks(t *testing.T) {
	for text, want := range map[string]image.Rectangle{
		"█": image.Rect(0, 0, 10, 20), "▀": image.Rect(0, 0, 10, 10), "▄": image.Rect(0, 10, 10, 20),
		"▌": image.Rect(0, 0, 5, 20), "▐": image.Rect(5, 0, 10, 20), "▂": image.Rect(0, 15, 10, 20),
		"▏": image.Rect(0, 0, 1, 20), "▉": image.Rect(0, 0, 9, 20), "▕": image.Rect(9, 0, 10, 20), "▔": image.Rect(0, 0, 10, 3),
	} {
		if img := render(t, 1, 1, text); inked(img) != want || count(img, foreground) != want.Dx()*want.Dy() {
			t.Errorf("%s covers %v, want all of %v", text, inked(img), want)
		}
	}
	for r := '▖'; r <= '▟'; r++ {
		img := render(t, 1, 1, string(r))
		for name, at := range map[string]image.Point{"UPPER LEFT": {2, 5}, "UPPER RIGHT": {7, 5}, "LOWER LEFT": {2, 15}, "LOWER RIGHT": {7, 15}} {
			if (img.RGBAAt(at.X, at.Y) == foreground) != strings.Contains(runenames.Name(r), name) {
				t.Errorf("%c is wrong at the %s", r, name)
			}
		}
	}
	shades := render(t, 5, 1, " ░▒▓█")
	for x := 15; x < 50; x += 10 {
		if shades.RGBAAt(x, 9).R <= shades.RGBAAt(x-10, 9).R {
			t.Errorf("shade %d is no denser than the one before", x/10)
		}
	}
}

func TestBraille(t *testing.T) {
	for r := rune(0x2800); r < 0x2900; r++ {
		if got, want := count(render(t, 1, 1, string(r)), foreground), 9*bits.OnesCount8(uint8(r)); got != want {
			t.Errorf("%c has %d pixels, want %d", r, got, want)
		}
	}
	for text, want := range map[string]image.Point{"⠁": {1, 1}, "⠄": {1, 11}, "⠈": {6, 1}, "⡀": {1, 16}, "⢀": {6, 16}} {
		if got := inked(render(t, 1, 1, text)).Min; got != want {
			t.Errorf("%s is at %v, want %v", text, got, want)
		}
	}
}
