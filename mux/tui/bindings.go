package tui

// Which key does what, once config.toml has had its say.

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/xdg"
)

// chord returns how to do an action from the keyboard, or "" if it has no key.
func (m *model) chord(name string) string {
	return m.chordOf(firstThat(m.actions, func(a action) bool { return a.name == name }))
}

func (m *model) chordOf(a action) string {
	switch {
	case len(a.direct) > 0:
		return keyLabel(a.direct[0])
	case len(a.keys) > 0:
		return keyLabel(m.config.Prefix.Name) + " " + keyLabel(a.keys[0])
	}
	return ""
}

func keyLabel(key string) string {
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok && len(letter) == 1 {
		return "Ctrl-" + strings.ToUpper(letter)
	}
	return strings.NewReplacer("ctrl+", "Ctrl-", "alt+", "Alt-", "shift+", "Shift-").Replace(key)
}

// indexOfAction takes a name as a person may spell it.
func indexOfAction(actions []action, name string) int {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	return slices.IndexFunc(actions, func(a action) bool { return a.name == name && name != "" })
}

// KeyWarnings reports the names under [keys] and [direct_keys] that are no action's, and the keys that are given twice.
func KeyWarnings(c config.Config) (warnings []string) {
	known := defaultActions()
	checkNames := func(table string, bound map[string]config.Keys) {
		for _, name := range slices.Sorted(maps.Keys(bound)) {
			if indexOfAction(known, name) < 0 {
				warnings = append(warnings, "config.toml: unknown key "+table+"."+name)
			}
		}
	}
	checkNames("keys", c.Keys)
	checkNames("direct_keys", c.DirectKeys)
	afterPrefix, direct := []string{}, []string{c.Prefix.Name}
	for _, a := range boundActions(c) {
		afterPrefix = append(afterPrefix, a.keys...)
		direct = append(direct, a.direct...)
	}
	for _, key := range slices.Concat(repeated(afterPrefix), repeated(direct)) {
		warnings = append(warnings, "config.toml: "+keyLabel(key)+" is bound twice")
	}
	return warnings
}

func repeated(keys []string) (twice []string) {
	for i, key := range keys {
		if slices.Contains(keys[:i], key) {
			twice = append(twice, key)
		}
	}
	return twice
}

// boundActions returns the actions and a person's own commands. A key that they give to one is taken from any that has it by default.
func boundActions(c config.Config) []action {
	var taken []string
	for _, keys := range c.Keys {
		taken = append(taken, keys.Names...)
	}
	for _, command := range c.Commands {
		taken = append(taken, command.Key.Names...)
	}
	actions := defaultActions()
	for i := range actions {
		actions[i].keys = slices.DeleteFunc(actions[i].keys, func(key string) bool { return slices.Contains(taken, key) })
	}
	for name, keys := range c.Keys {
		if i := indexOfAction(actions, name); i >= 0 {
			actions[i].keys = keys.Names
		}
	}
	for name, keys := range c.DirectKeys {
		if i := indexOfAction(actions, name); i >= 0 {
			actions[i].direct = keys.Names
		}
	}
	for _, command := range c.Commands {
		script := &view.Script{Run: command.Run, Open: cmp.Or(command.Open.Where, view.InPopup), Title: names.Shorten(command.Title)}
		actions = append(actions, action{
			keys: command.Key.Names, direct: command.DirectKey.Names, title: cmp.Or(script.Title, names.Shorten(script.Run)),
			command: view.Command{Op: view.RunScript, Script: script},
		})
	}
	return actions
}

// useConfig puts settings in force.
func (m *model) useConfig(c config.Config) {
	m.config = c
	m.theme = newTheme(c, os.Environ(), m.host.Dark())
	m.sidebar.mode = c.Sidebar.Mode
	m.actions = boundActions(c)
	ours := []string{c.Prefix.Name}
	for _, a := range m.actions {
		ours = append(ours, a.direct...)
	}
	m.shared.ourKeys.Store(&ours)
}

// loadConfig reads config.toml, shows what is wrong with it, and reports whether nothing was.
func (m *model) loadConfig() bool {
	c, warnings, err := config.Load(xdg.Config())
	if err != nil {
		m.complain(err.Error())
		return false
	}
	m.useConfig(c)
	warnings = append(warnings, KeyWarnings(c)...)
	if warnings != nil {
		m.inform("warning: " + strings.Join(warnings, "; "))
	}
	return warnings == nil
}

func (m *model) reloadConfig() {
	if m.loadConfig() {
		m.inform("reloaded config.toml")
	}
}
