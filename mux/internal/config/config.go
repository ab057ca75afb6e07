// Package config reads config.toml. Each value checks itself as it is decoded, so an error has its line.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mytty-go/mytty/vt"
)

// Config is the user's settings.
type Config struct {
	Prefix  Prefix          `toml:"prefix"`
	Shell   string          `toml:"shell"`
	History Lines           `toml:"history"`
	Mouse   bool            `toml:"mouse"`
	Sidebar Sidebar         `toml:"sidebar"`
	Keys    map[string]Keys `toml:"keys"` // by action
	Theme   struct {
		Accent    Color `toml:"accent"`
		Running   Color `toml:"running"`
		Waiting   Color `toml:"waiting"`
		Succeeded Color `toml:"succeeded"`
		Failed    Color `toml:"failed"`
	} `toml:"theme"`
	Notifications struct {
		Bell        bool `toml:"bell"`
		Desktop     bool `toml:"desktop"`
		Completions bool `toml:"completions"`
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
	c.Restore.Agents = Resuming{"ask"}
	t, n := &c.Theme, &c.Notifications
	t.Accent, t.Running, t.Waiting, t.Succeeded, t.Failed = Color{"4"}, Color{"6"}, Color{"3"}, Color{"2"}, Color{"1"}
	n.Bell, n.Desktop, n.Completions = true, true, true
	return c
}

const fileName = "config.toml"

// Load reads the file in dir over the defaults. After an error the result is not to be used.
func Load(dir string) (c Config, warnings []string, err error) {
	c = Default()
	file, err := os.Open(filepath.Join(dir, fileName))
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil, nil
	} else if err != nil {
		return c, nil, err
	}
	defer file.Close()
	err = toml.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))).DisallowUnknownFields().Decode(&c)
	if unknown := (*toml.StrictMissingError)(nil); errors.As(err, &unknown) {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			warnings = append(warnings, fmt.Sprintf("%s line %d: unknown key %s", fileName, line, strings.Join(e.Key(), ".")))
		}
		return c, warnings, nil
	} else if bad := (*toml.DecodeError)(nil); errors.As(err, &bad) {
		line, _ := bad.Position()
		reason := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(reason, "cannot decode") { // the rest names Go types
			reason = "this value is of the wrong kind; text goes in quotes, and true and false do not"
		}
		err = fmt.Errorf("%s line %d: %s", fileName, line, reason)
	}
	return c, nil, err
}

// invalid returns an error that the decoder can place, which it does by itself only for strings.
func invalid(value []byte, format string, args ...any) error {
	return unstable.NewParserError(value, format, args...)
}

// Keys is key names, as vt.Key.String gives them. In the file, spaces separate them.
type Keys struct{ Names []string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Keys) UnmarshalText(text []byte) error {
	for name := range strings.FieldsSeq(string(text)) {
		// tmux's C-a and M-x, and the Ctrl-A that our own help shows.
		for prefix, modifier := range map[string]string{"c-": "ctrl+", "ctrl-": "ctrl+", "m-": "alt+", "alt-": "alt+"} {
			if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
				name = modifier + name[len(prefix):]
			}
		}
		key, err := vt.ParseKey(name)
		if err != nil {
			return invalid(text, "%v", err)
		}
		k.Names = append(k.Names, key.String())
	}
	return nil
}

// Prefix is the key that comes before a command.
type Prefix struct{ Name string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Prefix) UnmarshalText(text []byte) error {
	var keys Keys
	if err := keys.UnmarshalText(text); err != nil || len(keys.Names) != 1 {
		return cmp.Or(err, invalid(text, `the prefix is one key, such as "ctrl+a"`))
	}
	p.Name = keys.Names[0]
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
