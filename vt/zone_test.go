package vt

import (
	"strings"
	"testing"
)

// marked turns {A} into the mark A.
var marked = strings.NewReplacer("{", "\x1b]133;", "}", "\a").Replace

func TestTypedIsWhatStandsAtThePrompt(t *testing.T) {
	for _, c := range []struct{ output, want string }{
		{"{A}$ {B}", ""},
		{"{A}$ {B}ls{C}", ""},
		{"{A}$ {B}\r\nstale\x1b[H{A}$ {B}", ""},
		{"{A}$ {B}two rows of it\x1b[1;3H", "two rows of it"},
		{"o{A}\x1b[1m$\x1b[m {B}l  -l\b\x1b[Ka", "l  -a"},
		{"{A}top\r\n$ {B}echo 日本語 wraps and scrolls off", "echo 日本語 wraps and scrolls off"},
		{"{A}top\r\n$ {B}gone\r$ {B}\x1b[Kpwd", "pwd"},
		{"{A}$ {B}a '\r\n{A;k=s}> {B}b'", "a '\nb'"},
		{"{A}$ {B}\x1b[5C{P;k=r}R{B}\r\x1b[2Cls", "ls"},
	} {
		bothWays(t, "10x3", marked(c.output), func(t *testing.T, term *Terminal) {
			equal(t, term.Typed(), c.want)
			term.Resize(7, 5)
			equal(t, restored(t, term).Typed(), c.want)
		})
	}
}

func TestMarksHaveTheirPlaceAndZonesNoLook(t *testing.T) {
	term := sized("10x3")
	write(term, marked("{A}$ {B}ls\r\n\x1b]133;C"))
	write(term, marked("\x1b\\out{D;0}12"))
	equal(t, term.Marks(), []Mark{{Body: "C", Rest: 15, Typed: "ls"}, {Body: "D;0", Rest: 2}})
	equal(t, Rows(term.Snapshot().Lines, false, true), []string{"$ ls", "out12"})
}
