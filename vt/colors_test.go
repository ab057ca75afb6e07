package vt

import "testing"

func TestColorsThatAProgramSets(t *testing.T) {
	const ask = "\x1b]4;1;?\a\x1b]10;?;?;?\a"
	unchanged := sized("5x2")
	write(unchanged, ask)
	asAtFirst := string(unchanged.TakeReplies())

	const set = "\x1b]4;1;rgb:12/34/56;2;nonsense\a\x1b]10;#abc;SteelBlue\x1b\\\x1b]12;rgbi:1/0/0.5\a"
	bothWays(t, "5x2", set+ask, func(t *testing.T, term *Terminal) {
		equal(t, string(term.TakeReplies()),
			"\x1b]4;1;rgb:1212/3434/5656\a\x1b]10;rgb:a0a0/b0b0/c0c0\a\x1b]11;rgb:4646/8282/b4b4\a\x1b]12;rgb:ffff/0000/8080\a")
		colors := term.Snapshot().Colors
		equal(t, colors.Apply(Style{FG: Indexed(1)}, DefaultHost()), Style{FG: RGB(0x12, 0x34, 0x56), BG: RGB(0x46, 0x82, 0xb4)})
		equal(t, colors.Apply(Style{BG: Indexed(2)}, DefaultHost()), Style{FG: RGB(0xa0, 0xb0, 0xc0), BG: Indexed(2)})
	})
	for _, reset := range []string{"\x1b]104\a", "\x1b]104;1\a"} {
		bothWays(t, "5x2", set+reset+"\x1b]110\a\x1b]111\a\x1b]112\a"+ask, func(t *testing.T, term *Terminal) {
			equal(t, string(term.TakeReplies()), asAtFirst)
			equal(t, term.Snapshot().Colors, nil)
		})
	}
}

func TestReverseVideo(t *testing.T) {
	term, host := sized("5x2"), DefaultHost()
	write(term, "\x1b[?5h")
	colors := term.Snapshot().Colors
	equal(t, colors.Apply(Style{}, host), Style{Attrs: Reverse})
	equal(t, colors.Apply(Style{Attrs: Reverse}, host), Style{})
	equal(t, colors.Apply(Style{FG: Indexed(1)}, host), Style{FG: Indexed(1), BG: host.FG})
	write(term, "\x1b[?5l")
	equal(t, term.Snapshot().Colors, nil)
	equal(t, colors.Reversed, true) // what was handed out stays as it was
}

func TestColorSpecs(t *testing.T) {
	for spec, want := range map[string]Color{
		"rgb:f/0/8": RGB(255, 0, 0x88), "RGB:FFFF/8000/0": RGB(255, 128, 0), "#123456789": RGB(0x12, 0x45, 0x78), "green": RGB(0, 255, 0),
		"Grey50": RGB(127, 127, 127), "light blue": RGB(0xad, 0xd8, 0xe6), "#000": RGB(0, 0, 0),
		"": 0, "#": 0, "#12": 0, "rgb:1/2": 0, "rgb:12345/0/0": 0, "rgbi:2/0/0": 0, "rgbi:nan/0/0": 0, "gray101": 0,
	} {
		if got := parseColor(spec); got != want {
			t.Errorf("%q is %x, want %x", spec, got, want)
		}
	}
}
