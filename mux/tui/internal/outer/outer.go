// Package outer knows what the terminal that shows the TUI can do, and how its keys differ from xterm's. It is pure.
package outer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Feature is something that a terminal may lack. One that we do not know is taken to have all, or to ignore them quietly.
type Feature int

// The features.
const (
	StyledUnderlines Feature = 1 << iota // it understands or skips an SGR with colons
	Hiding                               // SGR 8
	Italics
	Links
	Window // a title, colours to ask for and set, and the modes of today's terminals
	AlternateScreen
	EscapeWithMouse // while the mouse is on, GNU screen holds a lone Escape back until the next key
	Clipboard
	Notifications
	Progress

	desktop = Clipboard | Notifications | Progress
	all     = Progress<<1 - 1
)

var lacking = map[string]Feature{
	"linux":          all &^ EscapeWithMouse,
	"vt":             all &^ EscapeWithMouse,
	"screen":         StyledUnderlines | Hiding | Italics | Links | AlternateScreen | EscapeWithMouse | Notifications | Progress,
	"rxvt":           StyledUnderlines | Hiding | Links | desktop,
	"putty":          StyledUnderlines | Hiding | Links | desktop,
	"apple_terminal": StyledUnderlines | Links | desktop,
	"xterm":          desktop, // it allows a copy only if it is set up to
	"vte":            Clipboard | Notifications,
	"alacritty":      Notifications | Progress,
	"windows":        Notifications,
	"tmux":           Notifications, // unless allow-passthrough is on
	"foot":           Progress,
}

// progressSince has the terminals that used to show a progress report as a notification.
var progressSince = map[string][]int{"iterm2": {3, 6, 6}, "kitty": {0, 39}, "wezterm": {20250000}}

// Terminal is one that may show the TUI. The zero value is an unknown one.
type Terminal struct {
	name, version string
	// ErasesWithBS says that its Backspace key sends Ctrl-H.
	ErasesWithBS bool
}

// FromEnv is a first guess. A multiplexer's variables come first, since it passes on those of the terminal around it.
func FromEnv(getenv func(string) string) Terminal {
	term := getenv("TERM")
	family, _, _ := strings.Cut(term, "-")
	switch {
	case family == "tmux", strings.HasPrefix(term, "screen") && getenv("TMUX") != "":
		return Terminal{name: "tmux"}
	case strings.HasPrefix(term, "screen"):
		return Terminal{name: "screen"}
	case strings.HasPrefix(term, "vt") && family != "vte":
		return Terminal{name: "vt"}
	case slices.Contains([]string{"linux", "rxvt", "putty", "foot", "alacritty"}, family):
		return Terminal{name: family}
	case term == "xterm-kitty":
		return Terminal{name: "kitty"}
	case getenv("TERM_PROGRAM") != "":
		return named(getenv("TERM_PROGRAM"), getenv("TERM_PROGRAM_VERSION"))
	case getenv("LC_TERMINAL") != "":
		return named(getenv("LC_TERMINAL"), getenv("LC_TERMINAL_VERSION"))
	case getenv("VTE_VERSION") != "":
		return Terminal{name: "vte"}
	case getenv("WT_SESSION") != "":
		return Terminal{name: "windows"}
	}
	return Terminal{}
}

func named(name, version string) Terminal {
	return Terminal{name: strings.Replace(strings.ToLower(name), "iterm.app", "iterm2", 1), version: version}
}

// Queries asks a terminal what it is: DA2, and then XTVERSION, whose answer is the better.
const Queries = "\x1b[>c\x1b[>q"

var (
	versionReply = regexp.MustCompile(`^\x1bP>\|(\w+)(.*)`)
	// byAttributes has the terminals that know no XTVERSION, by how their DA2 begins.
	byAttributes = map[string]string{"82;": "rxvt", "85;": "rxvt", "83;": "screen", "84;": "tmux", "0;136;": "putty", "1;95;": "apple_terminal"}
)

// Told returns what is known after a reply. It outweighs the environment, which ssh drops and a child inherits.
func (t Terminal) Told(reply string) Terminal {
	if match := versionReply.FindStringSubmatch(reply); match != nil {
		told := named(match[1], match[2])
		t.name, t.version = told.name, told.version
	}
	for start, name := range byAttributes {
		if strings.HasPrefix(reply, "\x1b[>"+start) {
			t.name = name
		}
	}
	return t
}

var number = regexp.MustCompile(`\d+`)

// Has reports whether the terminal can be counted on for a feature.
func (t Terminal) Has(f Feature) bool {
	if since := progressSince[t.name]; f == Progress && since != nil {
		var version []int
		for _, digits := range number.FindAllString(t.version, len(since)) {
			n, _ := strconv.Atoi(digits) // it has only digits
			version = append(version, n)
		}
		return slices.Compare(version, since) >= 0
	}
	return lacking[t.name]&f == 0
}
