// Package config reads config.toml. Each value checks itself as it is decoded, so an error has its line.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/mytty-go/mytty/mux/internal/tomlfile"
	"github.com/mytty-go/mytty/mux/internal/words"
	"github.com/mytty-go/mytty/vt"
)

// Config is the user's settings.
type Config struct {
	Prefix     Prefix  `toml:"prefix"`
	Shell      Shell   `toml:"shell"`
	LoginShell bool    `toml:"login_shell"`
	Borders    Borders `toml:"borders"`
	History    Lines   `toml:"history"`
	Mouse      bool    `toml:"mouse"`
	Sidebar    Sidebar `toml:"sidebar"`

	Keys        map[string]Keys `toml:"keys"`        // by action
	DirectKeys  map[string]Keys `toml:"direct_keys"` // likewise, with no prefix
	PassThrough PassThrough     `toml:"pass_through"`
	Commands    []Command       `toml:"commands"`

	Theme struct {
		Accent    Color `toml:"accent"`
		Running   Color `toml:"running"`
		Waiting   Color `toml:"waiting"`
		Succeeded Color `toml:"succeeded"`
		Failed    Color `toml:"failed"`
	} `toml:"theme"`
	Notifications struct {
		Bell        bool    `toml:"bell"`
		Desktop     bool    `toml:"desktop"`
		Completions bool    `toml:"completions"`
		Command     Program `toml:"command"`
		Away        Seconds `toml:"away_seconds"`
	} `toml:"notifications"`
	Restore Restore `toml:"restore"`

	ShellIntegration bool `toml:"shell_integration"`
}

// Restore is what comes back after a reboot, beside the layout.
type Restore struct {
	Agents  Resuming `toml:"agents"`
	Screens bool     `toml:"screens"`
}

// Default returns the settings of a user with no file.
func Default() Config {
	c := Config{Prefix: Prefix{"ctrl+b"}, History: Lines{vt.DefaultHistory}, Mouse: true, Sidebar: Sidebar{"auto"}}
	c.ShellIntegration = true
	c.LoginShell = runtime.GOOS == "darwin" // as in its own terminal, whose users keep PATH in their profile
	c.PassThrough = PassThrough{Keys: Keys{[]string{"ctrl+h", "ctrl+j", "ctrl+k", "ctrl+l"}}, Programs: []string{"vi", "vim", "nvim", "view", "fzf"}}
	c.Restore.Agents = Resuming{"ask"}
	t, n := &c.Theme, &c.Notifications
	t.Accent, t.Running, t.Waiting, t.Succeeded, t.Failed = Color{"4"}, Color{"6"}, Color{"3"}, Color{"2"}, Color{"1"}
	n.Bell, n.Desktop, n.Completions = true, true, true
	n.Away = Seconds{60}
	return c
}

const fileName = "config.toml"

// Load reads the file in dir over the defaults. After an error the result is not to be used.
func Load(dir string) (c Config, warnings []string, err error) {
	c = Default()
	file, err := tomlfile.Decode(filepath.Join(dir, fileName), &c)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil, nil
	} else if err != nil {
		return c, nil, err
	}
	for i, command := range c.Commands {
		c.Commands[i].Run = strings.TrimSpace(command.Run)
		if c.Commands[i].Run == "" {
			return c, nil, fmt.Errorf("%s: this command has nothing to run; give it `run`", file.Place(fmt.Sprintf("commands.%d.run", i)))
		}
	}
	return c, file.Unknown, nil
}

// invalid returns an error that the decoder can place, which it does by itself only for strings.
func invalid(value []byte, format string, args ...any) error {
	return unstable.NewParserError(value, format, args...)
}

// Shell is a program and its arguments, or empty for $SHELL. In the file it is a list, or text that is split into words.
type Shell struct{ Argv []string }

// UnmarshalTOML implements unstable.Unmarshaler.
func (s *Shell) UnmarshalTOML(value []byte) error {
	document := append([]byte("v = "), value...)
	var asText struct{ V string }
	var asList struct{ V []string }
	switch {
	case toml.Unmarshal(document, &asText) == nil:
		s.Argv = splitShell(asText.V)
	case toml.Unmarshal(document, &asList) == nil && !slices.Contains(asList.V, ""):
		s.Argv = asList.V
	default:
		return invalid(value, `shell is text such as "bash -l", or a list such as ["bash", "-l"]`)
	}
	return nil
}

// splitShell leaves a program's path whole, whatever spaces or quotes are in it.
func splitShell(text string) []string {
	_, notAProgram := exec.LookPath(text)
	argv, unsplittable := words.Split(text, true)
	if notAProgram == nil || unsplittable != nil {
		return []string{text}
	}
	return argv
}

// Program is written as a Shell is, and may start with ~/.
type Program struct{ Argv []string }

// UnmarshalTOML implements unstable.Unmarshaler.
func (p *Program) UnmarshalTOML(value []byte) error {
	var words Shell
	if words.UnmarshalTOML(value) != nil {
		return invalid(value, `command is a list of words that are not empty, such as ["program", "argument"]`)
	}
	if len(words.Argv) == 0 {
		return nil
	}
	p.Argv = words.Argv
	if strings.HasPrefix(p.Argv[0], "~/") {
		p.Argv[0] = os.Getenv("HOME") + p.Argv[0][1:]
	}
	return nil
}

// Seconds is how long a person must not have typed, to count as away.
type Seconds struct{ N int }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Seconds) UnmarshalText(text []byte) error {
	const day = 86400
	n, err := strconv.Atoi(strings.ReplaceAll(string(text), "_", ""))
	if err != nil || n < 0 || n > day {
		return invalid(text, "away_seconds is a whole number from 0 to %d", day)
	}
	s.N = n
	return nil
}

// Borders is when a pane has one: always, or auto.
type Borders struct{ Auto bool }

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *Borders) UnmarshalText(text []byte) error {
	b.Auto = strings.EqualFold(string(text), "auto")
	if !b.Auto && !strings.EqualFold(string(text), "always") {
		return invalid(text, `borders is "always" or "auto"`)
	}
	return nil
}

// Lines is how much history a pane keeps.
type Lines struct{ N int }

const maxLines = 1_000_000

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *Lines) UnmarshalText(text []byte) (err error) {
	if l.N, err = strconv.Atoi(strings.ReplaceAll(string(text), "_", "")); err != nil || l.N < 0 || l.N > maxLines {
		return invalid(text, "history is a number of lines from 0 to %d", maxLines)
	}
	return nil
}

// Sidebar is when the list of agents shows: auto, on or off.
type Sidebar struct{ Mode string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Sidebar) UnmarshalText(text []byte) error {
	word := strings.ToLower(string(text))
	if s.Mode = cmp.Or(map[string]string{"true": "on", "false": "off"}[word], word); !slices.Contains([]string{"auto", "on", "off"}, s.Mode) {
		return invalid(text, `sidebar is "auto", "on" or "off"`)
	}
	return nil
}

// Resuming is what becomes of a restored pane's agent: ask, auto or off.
type Resuming struct{ Mode string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Resuming) UnmarshalText(text []byte) error {
	r.Mode = strings.ToLower(string(text))
	if !slices.Contains([]string{"ask", "auto", "off"}, r.Mode) {
		return invalid(text, `restore.agents is "ask", "auto" or "off"`)
	}
	return nil
}

// Color is a palette number or #rrggbb. In the file it may also be a name.
type Color struct{ Value string }

var colorNames = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Color) UnmarshalText(text []byte) error {
	c.Value = strings.ToLower(string(text))
	name, bright := strings.CutPrefix(c.Value, "bright-")
	_, notNumber := strconv.ParseUint(c.Value, 10, 8)
	_, notHex := strconv.ParseUint(strings.TrimPrefix(c.Value, "#"), 16, 24)
	switch i := slices.Index(colorNames, name); {
	case i >= 0 && bright:
		c.Value = strconv.Itoa(i + 8)
	case i >= 0:
		c.Value = strconv.Itoa(i)
	case notNumber != nil && (notHex != nil || len(c.Value) != 7 || c.Value[0] != '#'):
		return invalid(text, `%q is not a colour; use a name such as "blue" or "bright-red", a number up to 255, or "#rrggbb"`, text)
	}
	return nil
}
