package vt

import (
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

// extraCapabilities are true here, and missing from some or all systems' xterm-256color. A flag has no value.
var extraCapabilities = map[string]string{
	"Su":      "",
	"Tc":      "",
	"Smulx":   `\E[4:%p1%dm`,
	"Setulc":  `\E[58:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%dm`,
	"Smol":    `\E[53m`,
	"Rmol":    `\E[55m`,
	"smxx":    `\E[9m`,
	"rmxx":    `\E[29m`,
	"setrgbf": `\E[38;2;%p1%d;%p2%d;%p3%dm`,
	"setrgbb": `\E[48;2;%p1%d;%p2%d;%p3%dm`,
	"Sync":    `\E[?2026%?%p1%{1}%-%tl%eh%;`,
	"Ms":      `\E]52;%p1%s;%p2%s\007`,
}

// Terminfo returns, as lines of a terminfo source, what a Terminal can do beyond xterm-256color.
func Terminfo() []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(extraCapabilities)) {
		lines = append(lines, "\t"+strings.TrimSuffix(name+"="+extraCapabilities[name], "=")+",")
	}
	return lines
}

var basicCapabilities = map[string]string{"TN": "xterm-256color", "name": "xterm-256color", "Co": "256", "colors": "256", "RGB": "8/8/8"}

// reportCapability is XTGETTCAP. Only valid hex is echoed back.
func (t *Terminal) reportCapability(encoded string) {
	name, err := hex.DecodeString(encoded)
	if err != nil || len(name) > 32 {
		t.reply("\x1bP0+r\x1b\\")
		return
	}
	value, isKnown := basicCapabilities[string(name)]
	if !isKnown {
		value, isKnown = extraCapabilities[string(name)]
	}
	switch {
	case !isKnown:
		t.reply("\x1bP0+r%s\x1b\\", encoded)
	case value == "":
		t.reply("\x1bP1+r%s\x1b\\", encoded)
	default:
		t.reply("\x1bP1+r%s=%X\x1b\\", encoded, strings.ReplaceAll(strings.ReplaceAll(value, `\E`, "\x1b"), `\007`, "\a"))
	}
}
