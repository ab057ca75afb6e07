package doctor

import (
	"bytes"
	"cmp"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/xo/terminfo"
	"golang.org/x/term"

	"github.com/mytty-go/mytty/mux/internal/detect"
	"github.com/mytty-go/mytty/vt"
	"github.com/mytty-go/mytty/vt/picture"
)

// checkTerminal is about the terminal that `mytty` would attach.
func checkTerminal() []Finding {
	return []Finding{checkTTY(), checkTerm(), checkColour(), checkLocale(), checkNesting()}
}

func checkTTY() Finding {
	const s = subject("terminal")
	// Output is not looked at, so that the report can be piped.
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return s.is(Warning, "input is not a terminal, so only mytty-ctl works here; attach from one, with `ssh -t` if remote")
	}
	return s.is(OK, "input is a terminal")
}

func checkTerm() Finding {
	const s = subject("TERM")
	name := os.Getenv("TERM")
	if name == "" || name == "dumb" {
		return s.is(Warning, "%s, and the TUI needs cursor movement; set it to your terminal's, such as xterm-256color", cmp.Or(name, "not set"))
	}
	return s.is(OK, "%s", name)
}

func checkColour() Finding {
	const s = subject("colour")
	switch detect.Colours() {
	case colorprofile.TrueColor:
		return s.is(OK, "24-bit")
	case colorprofile.ANSI256:
		return s.is(OK, "256 colours; set COLORTERM=truecolor if your terminal has more")
	}
	return s.is(Warning, "16 colours at most; set COLORTERM=truecolor, or a TERM that ends in -256color, if your terminal has more")
}

func checkLocale() Finding {
	const s = subject("locale")
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if value := os.Getenv(name); strings.Contains(strings.ReplaceAll(strings.ToLower(value), "-", ""), "utf8") {
			return s.is(OK, "%s=%s", name, value)
		} else if value != "" {
			return s.is(Warning, "%s=%s, so programs in panes may garble text beyond ASCII; set it to a UTF-8 locale from `locale -a`", name, value)
		}
	}
	return s.is(OK, "not set, so panes get a UTF-8 one")
}

func checkNesting() Finding {
	const s = subject("nesting")
	switch {
	case os.Getenv("TMUX") != "":
		return s.is(Warning, "inside tmux, which by default takes Ctrl-B first; press it twice, or set prefix in config.toml")
	case os.Getenv("STY") != "":
		return s.is(Warning, "inside screen, which may drop colours and modified keys; attach from outside it")
	}
	return s.is(OK, "not inside tmux or screen")
}

func checkTerminfo() Finding {
	const s, name = subject("terminfo"), "xterm-256color"
	if _, err := terminfo.Load(name); err != nil {
		return s.is(Warning, "no usable entry for %s, the TERM of every pane; install ncurses' terminal descriptions, such as ncurses-base", name)
	}
	return s.is(OK, "%s, for panes", name)
}

// checkFont draws two characters. Without a font for them, both are the same empty box.
func checkFont() Finding {
	const s = subject("font")
	draw := func(text string) []byte {
		screen := vt.New(4, 1, 0)
		_, _ = screen.Write([]byte(text))
		image, _ := picture.PNG(screen.Snapshot(), vt.DefaultHost()) // one that fails draws nothing either
		return image
	}
	if bytes.Equal(draw("日"), draw("本")) {
		return s.is(Warning, "none for CJK text, which PNG screenshots show as boxes; install one, such as Noto Sans CJK")
	}
	return s.is(OK, "screenshots can show CJK text")
}
