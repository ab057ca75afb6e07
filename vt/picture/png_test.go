package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/mytty-go/mytty/vt"
)

func TestColours(t *testing.T) {
	red := rgba(host.Palette[1])
	for sgr, want := range map[string][2]color.RGBA{
		"0":             {foreground, background},
		"31;104":        {red, rgba(host.Palette[12])},
		"38;5;196":      {{255, 0, 0, 255}, background},
		"48;2;1;2;3":    {foreground, {1, 2, 3, 255}},
		"7":             {background, foreground},
		"31;7":          {background, red},
		"2":             {{139, 139, 139, 255}, background},
		"8;4;9;53;41":   {red, red},
		"1;31":          {red, background},
		"1;30":          {rgba(host.Palette[8]), background},
		"1;30;48;5;196": {rgba(host.Palette[0]), {255, 0, 0, 255}},
	} {
		img := render(t, 1, 1, "\x1b["+sgr+"m▀")
		if got := [2]color.RGBA{img.RGBAAt(5, 0), img.RGBAAt(5, 17)}; got != want {
			t.Errorf("SGR %s: ink and background are %v, want %v", sgr, got, want)
		}
	}
}

func TestEveryAttributeLooksDifferent(t *testing.T) {
	seen := map[string]string{}
	for _, sgr := range []string{"0", "1", "2", "3", "1;3", "7", "8", "9", "53", "4", "4:2", "4:3", "4:4", "4:5"} {
		pixels := string(render(t, 2, 1, "\x1b["+sgr+"max").Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("SGR %s looks like %s", sgr, other)
		}
		seen[pixels] = sgr
	}
}

func TestUnderlineHasItsColourAndSpansAWideCharacter(t *testing.T) {
	img := render(t, 3, 1, "\x1b[4;58:2::255:0:0m\u3000")
	if got, n := inked(img), count(img, color.RGBA{255, 0, 0, 255}); got != image.Rect(0, 17, 20, 18) || n != 20 {
		t.Errorf("underline at %v with %d red pixels", got, n)
	}
}

func TestCursor(t *testing.T) {
	for output, want := range map[string]image.Rectangle{
		"\x1b[2;3H":                   image.Rect(20, 20, 30, 40),
		"\x1b[2;3H\x1b[4 q":           image.Rect(20, 38, 30, 40),
		"\x1b[2;3H\x1b[5 q":           image.Rect(20, 20, 22, 40),
		"\x1b[2;3H\x1b[?25l":          {},
		"\u3000\b":                    image.Rect(0, 0, 20, 20),
		"    ":                        image.Rect(30, 0, 40, 20),
		"\x1b[38;2;24;24;24m \b":      image.Rect(0, 0, 10, 20),
		"\u3000\r\x1b[3 q\x1b[?25;7h": image.Rect(0, 18, 20, 20),
	} {
		if got := inked(render(t, 4, 2, "\x1b[?25h"+output)); got != want {
			t.Errorf("%q: cursor at %v, want %v", output, got, want)
		}
	}
	if under, reversed := render(t, 2, 1, "\x1b[?25hA\b"), render(t, 2, 1, "\x1b[7mA"); !bytes.Equal(under.Pix, reversed.Pix) {
		t.Error("a block cursor does not show its letter in reverse")
	}
}

func TestMissingGlyphIsABoxOfItsWidth(t *testing.T) {
	for text, want := range map[string]image.Rectangle{"界": image.Rect(1, 3, 19, 17), "ש": image.Rect(1, 3, 9, 17), "\u3000": {}, "\u00a0": {}} {
		if got := inked(render(t, 3, 1, text)); got != want {
			t.Errorf("%q covers %v, want %v", text, got, want)
		}
	}
}

func TestSymbolsNeedNoInstalledFontAndFitTheirCells(t *testing.T) {
	for c := range vt.Characters("●◆◇○◉■□✓✔✗✘❯❮⏺✢✳✶✻✽⎿⏵⏴⏸⧉…←↑→↓✅❌") {
		img := render(t, 4, 3, "\n "+c.Text)
		if got := inked(img); got.Empty() || !got.In(image.Rect(10, 20, 10+10*c.Width, 40)) {
			t.Errorf("%s covers %v", c.Text, got)
		}
		if box := render(t, 4, 3, "\n "+[]string{1: "ש", 2: "界"}[c.Width]); bytes.Equal(img.Pix, box.Pix) {
			t.Errorf("%s is drawn as missing", c.Text)
		}
	}
}

func TestCombiningAccentIsComposed(t *testing.T) {
	if !bytes.Equal(render(t, 1, 1, "e\u0301").Pix, render(t, 1, 1, "é").Pix) {
		t.Error("e with a combining acute differs from é")
	}
}

func TestInstalledFontDrawsWideCharactersInTwoCells(t *testing.T) {
	if len(findGlyphs(map[want]bool{{'界', true}: true}, fontFolders)) == 0 {
		skipWithout(t, "a CJK font")
	}
	seen := map[string]bool{string(render(t, 4, 3, "\n 界").Pix): true}
	for _, text := range []string{"界", "國", "\x1b[1m界", "\x1b[3m界"} {
		img := render(t, 4, 3, "\n "+text, fontFolders()...)
		if got := inked(img); !got.In(image.Rect(10, 20, 30, 40)) || got.Dx() < 13 {
			t.Errorf("%q covers %v", text, got)
		}
		if seen[string(img.Pix)] {
			t.Errorf("%q looks like a box or another character", text)
		}
		seen[string(img.Pix)] = true
	}
}

func TestDamagedFontsArePassedOver(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string][]byte{"a.ttc": nil, "b.otf": []byte("no font"), "c.ttf": gomono.TTF[:2000], "d.ttf": gomono.TTF} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	link := filepath.Join(t.TempDir(), "fonts")
	if err := os.Symlink(dir, link); err != nil {
		t.Fatal(err)
	}
	found := findGlyphs(map[want]bool{{'a', false}: true, {'界', true}: true}, func() []string { return []string{link + "-absent", link} })
	if len(found) != 1 || found[want{'a', false}].outline == nil {
		t.Errorf("found %d glyphs, want only the one in the sound font", len(found))
	}
}

func TestInstalledFontsAreLeftAloneUnlessNeeded(t *testing.T) {
	_, err := drawPNG(screenOf(20, 1, "text é ╭─╮ ⏺ \u3000"), host, func() []string {
		t.Error("looked for fonts")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSameScreenGivesSameBytes(t *testing.T) {
	screen := screenOf(10, 3, "\x1b[36m╭──────╮\n│\x1b[33;44m你好 ★\x1b[0;36m│\n\x1b[31m╰──\x1b[32m────╯")
	var pngs, svgs [4][]byte
	var group sync.WaitGroup
	for i := range pngs {
		group.Go(func() {
			pngs[i], _ = PNG(screen, host)
			svgs[i] = SVG(screen, host)
		})
	}
	group.Wait()
	for i := range pngs {
		if len(pngs[i]) == 0 || !bytes.Equal(pngs[i], pngs[0]) || !bytes.Equal(svgs[i], svgs[0]) {
			t.Errorf("picture %d differs from the first", i)
		}
	}
}

func TestSizes(t *testing.T) {
	if _, err := PNG(vt.Snapshot{Cols: 501, Lines: make([]vt.Line, 200)}, host); !errors.Is(err, ErrTooLarge) {
		t.Errorf("501x200 gave %v", err)
	}
	for want, screen := range map[image.Point]vt.Snapshot{
		{10, 20}:   {},
		{800, 480}: screenOf(80, 24, ""),
		{20, 20}:   {Cols: 2, Lines: []vt.Line{"too long"}, Cursor: vt.Cursor{Col: 1 << 30, Visible: true}},
	} {
		data, err := PNG(screen, host)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || image.Pt(got.Width, got.Height) != want {
			t.Errorf("got %dx%d, %v; want %v", got.Width, got.Height, err, want)
		}
	}
}
