package vt

import (
	"strings"
	"testing"
)

func TestEvents(t *testing.T) {
	status := func(s Status) []Event { return []Event{{Kind: StatusReport, Status: s}} }
	for name, c := range map[string]struct {
		in   string
		want []Event
	}{
		"a run of bells is one":           {"\a\ax\a", []Event{{Kind: Bell}}},
		"the BEL that ends an OSC is not": {"\x1b]1;icon\a", nil},
		"a run of titles is one":          {"\x1b]0;a\a\x1b]2;b\a", []Event{{Kind: TitleChanged}}},
		"OSC 9 is one notification":       {"\x1b]9;done; 完\a", []Event{{Kind: Notification, Text: "done; 完"}}},
		"it may start with a number":      {"\x1b]9;4 tests failed\x1b\\", []Event{{Kind: Notification, Text: "4 tests failed"}}},
		"progress is no notification":     {"\x1b]9;4;3\a\x1b]9;4;0;\a", nil},
		"OSC 777":                         {"\x1b]777;notify;T;a;b\a", []Event{{Kind: Notification, Title: "T", Text: "a;b"}}},
		"another OSC 777":                 {"\x1b]777;precmd\a", nil},
		"a copy":                          {"\x1b]52;c;aGkKeW8=\a", []Event{{Kind: Clipboard, Text: "hi\nyo"}}},
		"a copy without target or pad":    {"\x1b]52;;aGk\x1b\\", []Event{{Kind: Clipboard, Text: "hi"}}},
		"a copy wrapped by base64(1)":     {"\x1b]52;c;aGkK\r\neW8=\a", []Event{{Kind: Clipboard, Text: "hi\nyo"}}},
		"a copy that is not base64":       {"\x1b]52;c;!!\a\x1b]52;c;?\a", nil},
		"a cancelled string":              {"\x1b]9;x\x18\x1b]9;y\x1b[m", nil},
		"marks, in order": {"\x1b]133;A\a\a\x1b]133;D;1\x1b\\", []Event{
			{Kind: ShellMark, Text: "A"}, {Kind: Bell}, {Kind: ShellMark, Text: "D;1"},
		}},
		"a status": {
			"\x1b]7501;state=blocked:app=x:kind=permission:id=a/b:new=1:msg=aGk=\a",
			status(Status{State: "blocked", Kind: "permission", ID: "a/b", App: "x", Message: "hi"}),
		},
		"a message is made printable": {"\x1b]7501;state=done:msg=YQpiG1sySg==\a", status(Status{State: "done", Message: "a b[2J"})},
		"a bad message is left out":   {"\x1b]7501;state=clear:msg=!\a", status(Status{State: "clear"})},
		"an unknown state":            {"\x1b]7501;state=dancing\a\x1b]7501;app=x\a", nil},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "5x1", c.in, func(t *testing.T, term *Terminal) {
				equal(t, term.TakeEvents(), c.want)
				equal(t, term.TakeEvents(), nil)
			})
		})
	}
}

func TestTitleAndDirectory(t *testing.T) {
	for name, c := range map[string]struct{ in, title, directory string }{
		"OSC 0":                           {"\x1b]0;a;✳ 世\a", "a;✳ 世", ""},
		"OSC 2":                           {"\x1b]2;a\x1b\\", "a", ""},
		"OSC 1 is not the title":          {"\x1b]2;a\a\x1b]1;b\a", "a", ""},
		"an empty title":                  {"\x1b]2;a\a\x1b]2;\a", "", ""},
		"controls and bad bytes":          {"\x1b]2;a\r\u009b\xffb\a", "a\ufffdb", ""},
		"a long title is cut":             {"\x1b]2;" + strings.Repeat("x", maxText+9) + "\a", strings.Repeat("x", maxText), ""},
		"push and pop":                    {"\x1b]2;a\a\x1b[22;0t\x1b]2;b\a\x1b[23;0t\x1b[23t", "a", ""},
		"popping the icon's name":         {"\x1b]2;a\a\x1b[22;2t\x1b]2;b\a\x1b[23;1t", "b", ""},
		"a directory":                     {"\x1b]7;file://host/a%20b/%E4%B8%96\a", "", "/a b/世"},
		"a directory without a host":      {"\x1b]7;file:///a\x1b\\", "", "/a"},
		"a bad URL keeps the last":        {"\x1b]7;file:///a\a\x1b]7;b\a\x1b]7;file:///%zz\a", "", "/a"},
		"escaped controls are turned out": {"\x1b]7;file:///a%1b%5b2J\a", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "5x1", c.in, func(t *testing.T, term *Terminal) {
				equal(t, term.Title(), c.title)
				equal(t, term.Directory(), c.directory)
			})
		})
	}
}
