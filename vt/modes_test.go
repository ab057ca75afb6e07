package vt

import (
	"strings"
	"testing"
)

func TestAlternateScreen(t *testing.T) {
	runScreens(t, []screenCase{
		{"it starts blank with the cursor in place", "4x2", "ab\x1b[?1049h", "  ^"},
		{"leaving brings back text and cursor", "4x2", "ab\x1b[?1049h\r\nxy\x1b[?1049l", "ab^"},
		{"leaving brings back a pending wrap", "2x2", "ab\x1b[?1049h\x1b[H\x1b[?1049lc", "ab↩c^"},
		{"it is blank on a second visit", "4x2", "\x1b[?1049hxy\x1b[?1049l\x1b[?1049h", "^"},
		{"entering twice keeps the primary cursor", "4x2", "a\x1b[?1049hxy\x1b[?1049h\x1b[?1049l", "a^"},
		{"modes 47 and 1047 leave the cursor alone", "4x2", "a\x1b[?47hx\x1b[?47l\x1b[?1047hy\x1b[?1047l", "a  ^"},
		{"scrolling and clearing save nothing", "4x2", "\x1b[?1049h" + fourRows + "\x1b[2J", "| ^"},
		{"its DECSC is its own", "4x2", "a\x1b[?1049h\n\x1b7\x1b[?1049l", "a^"},
		{"its DECSC lasts until the next visit", "4x2", "\x1b[?1049h\x1b[2;3H\x1b7\x1b[?1049l\x1b[?1049h\x1b8", "|  ^"},
		{"the scrolling region is shared", "4x3", "\x1b[2;3r\x1b[?1049h\x1b[?6h", "|^"},
	})
}

func TestResets(t *testing.T) {
	runScreens(t, []screenCase{
		{"DECSTR keeps text and cursor", "4x2", "ab\x1b[!p", "ab^"},
		{"DECSTR resets insert, autowrap and the character set", "2x2", "ab\r\x1b[4h\x1b[?7l\x1b(0\x1b[!pqqq", "qq↩q^"},
		{"DECSTR resets the region and origin mode", "4x3", "\x1b[2;3r\x1b[?6h\x1b[!p\x1b[Ha\x1b[S", "a‖ ^"},
		{"DECSTR forgets the saved cursor", "4x2", "ab\x1b7\x1b[!p\x1b8", "^ab"},
		{"RIS clears the screen but not history", "4x2", fourRows + "\x1bc", "1|2‖^"},
		{"RIS leaves the alternate screen", "4x1", "a\x1b[?1049hb\x1bcc\n", "c‖ ^"},
		{"RIS restores tab stops", "12x1", "\x1b[3g\x1bc\t", "        ^"},
		{"RIS leaves nothing to repeat", "4x1", "a\x1bc\x1b[b", "^"},
	})
}

// everyMode changes all that a reset should undo.
const everyMode = "\x1b[?1;1003;1004;1006;2004;2031;2048;67h\x1b=\x1b[4;20h\x1b[?7;25;1007l\x1b[>5u\x1b[>4;2m\x1b[3 q\x1b[1;41m" +
	"\x1b]8;;http://x\a\x1b]2;title\a\x1b[22t\x1b(0\x1b[3g\x1b[2;3r\x1b[?69h\x1b[2;3s\x1b[?2026h"

func TestHardResetAndReleaseUndoEveryMode(t *testing.T) {
	for name, reset := range map[string]func(*Terminal){
		"RIS":     func(term *Terminal) { write(term, "\x1bc") },
		"Release": (*Terminal).Release,
	} {
		t.Run(name, func(t *testing.T) {
			used, fresh := sized("12x4"), sized("12x4")
			write(used, everyMode)
			used.TakeReplies()
			used.TakeEvents()
			reset(used)
			equal(t, used.TakeEvents(), []Event{{Kind: TitleChanged}})
			for _, term := range []*Terminal{used, fresh} {
				write(term, "\x1b[23tqq\rx\ty and on\n\n\n\x1b[?2031$p\x1b[?2048$p")
			}
			equal(t, observe(used), observe(fresh))
		})
	}
}

func TestRelease(t *testing.T) {
	for _, c := range []screenCase{
		{"a finished line gets no empty one", "5x3", "ab\r\n", "ab|$^"},
		{"an unfinished line is ended", "5x3", "ab", "ab|$^"},
		{"text below the cursor is not overwritten", "5x4", "a\r\nb\r\nc\x1b[H", "a|b|c|$^"},
		{"the alternate screen stays, after the primary", "5x3", "sh\x1b[?1049h\x1b[Hx\r\ny\x1b[H", "sh‖x|y|$^"},
		{"a full screen scrolls", "5x2", "a\r\nb", "a‖b|$^"},
		{"an unfinished string is dropped", "5x3", "\x1b]0;never ends", "$^"},
		{"an unfinished character is dropped", "5x3", "\xe4\xb8", "$^"},
		{"an unfinished frame is shown", "5x3", "\x1b[?2026hab", "ab|$^"},
	} {
		t.Run(c.name, func(t *testing.T) {
			bothWays(t, c.size, c.in, func(t *testing.T, term *Terminal) {
				term.Release()
				write(term, "$")
				equal(t, picture(term), c.want)
				equal(t, term.Snapshot().Alternate, false)
			})
		})
	}
}

func TestInputModes(t *testing.T) {
	for name, c := range map[string]struct {
		in   string
		want InputModes
	}{
		"at first":                          {"", InputModes{}},
		"several at once":                   {"\x1b[?1;1004;2004h", InputModes{AppCursor: true, FocusEvents: true, BracketedPaste: true}},
		"an ANSI mode is not a private one": {"\x1b[1;2004h\x1b[?20h", InputModes{}},
		"DECKPAM":                           {"\x1b=", InputModes{AppKeypad: true}},
		"DECKPNM":                           {"\x1b[?66h\x1b>", InputModes{}},
		"LNM and DECBKM":                    {"\x1b[20h\x1b[?67h", InputModes{Newline: true, BackspaceIsBS: true}},
		"the last mouse mode wins":          {"\x1b[?1000;1002;1003;1015;1006h", InputModes{Mouse: 1003, MouseFormat: 1006}},
		"resetting any tracking ends it":    {"\x1b[?1003h\x1b[?1000l", InputModes{}},
		"resetting another format keeps it": {"\x1b[?1006h\x1b[?1015;1016l", InputModes{MouseFormat: 1006}},
		"the alternate screen scrolls":      {"\x1b[?1049h", InputModes{AlternateScroll: true}},
		"unless the program says not":       {"\x1b[?1049h\x1b[?1007l", InputModes{}},
		"modifyOtherKeys":                   {"\x1b[>4;2m", InputModes{ModifyOtherKeys: 2}},
		"modifyOtherKeys reset":             {"\x1b[>4;2m\x1b[>4m", InputModes{}},
		"modifyOtherKeys disabled":          {"\x1b[>4;2m\x1b[>4n", InputModes{}},
		"another XTMODKEYS resource":        {"\x1b[>1;2m", InputModes{}},
		"kitty push":                        {"\x1b[>1u\x1b[>5u", InputModes{Kitty: 5}},
		"kitty pop":                         {"\x1b[>1u\x1b[>5u\x1b[>7u\x1b[<2u", InputModes{Kitty: 1}},
		"more kitty pops than pushes":       {"\x1b[>1u\x1b[<u\x1b[<u\x1b[<9u", InputModes{}},
		"kitty set, add and remove":         {"\x1b[=3u\x1b[=12;2u\x1b[=2;3u", InputModes{Kitty: 13}},
		"unknown kitty flags":               {"\x1b[>97u", InputModes{Kitty: 1}},
		"a full kitty stack drops the first": {
			"\x1b[>1u" + strings.Repeat("\x1b[>2u", maxKeyboardStack) + strings.Repeat("\x1b[<u", maxKeyboardStack), InputModes{},
		},
		"kitty flags stay on their screen": {"\x1b[>1u\x1b[?1049h", InputModes{AlternateScroll: true}},
		"and come back with it":            {"\x1b[>1u\x1b[?1049h\x1b[>8u\x1b[?1049l", InputModes{Kitty: 1}},
		"DECSTR resets keys but not paste": {"\x1b[?1;2004h\x1b=\x1b[!p", InputModes{BracketedPaste: true}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "4x2", c.in, func(t *testing.T, term *Terminal) { equal(t, term.InputModes(), c.want) })
		})
	}
}
