package tui

import (
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/xdg"
)

// An action is something that a person can do. This one table is behind the
// keys, the palette, the pane menu, the hints and the help.
type action struct {
	name  string // in config.toml
	keys  []string
	title string
	run   func(*model)
	help  string // if set, the help lists it with the actions that share this
	hint  string // if set, the status line offers it after the prefix
	flags actionFlags
}

type actionFlags int

const (
	inMenu    actionFlags = 1 << iota // of a pane
	repeats                           // its key works again without the prefix
	notListed                         // in the palette
)

// defaultActions has tmux's keys wherever tmux has the action.
func defaultActions() []action {
	var all []action
	add := func(name, keys, title string, run func(*model), flags actionFlags) *action {
		all = append(all, action{name: name, keys: strings.Fields(keys), title: title, run: run, flags: flags})
		return &all[len(all)-1]
	}
	sends := func(op view.Op, d layout.Direction, n int) func(*model) {
		return func(m *model) { m.command(view.Command{Op: op, Direction: d, N: n}) }
	}

	add("help", "?", "help", (*model).openHelp, 0).hint = "help"
	add("palette", ": space w", "commands and panes", (*model).openPalette, notListed).hint = "find"
	add("attend", "a", "go to the oldest request", (*model).attend, 0).hint = "next request"
	add("inbox", "i", "inbox", (*model).openInbox, 0).hint = "inbox"
	add("sidebar", "b", "show or hide the agents", (*model).toggleSidebar, 0)
	add("split-right", "%", "split to the right", sends(view.Split, layout.Right, 0), inMenu).hint = "split"
	add("split-down", `"`, "split below", sends(view.Split, layout.Down, 0), inMenu).hint = "below"
	directions := []layout.Direction{layout.Left, layout.Right, layout.Up, layout.Down}
	for _, d := range directions {
		add("focus-"+string(d), string(d), "focus "+string(d), sends(view.FocusToward, d, 0), 0).help = "focus that way"
	}
	add("next-pane", "o", "focus the next pane", sends(view.FocusNext, "", 0), 0).help = "next or last pane"
	add("last-pane", ";", "focus the last pane", sends(view.FocusLast, "", 0), 0).help = "next or last pane"
	for i, d := range directions {
		add("resize-"+string(d), "HLKJ"[i:i+1]+" ctrl+"+string(d), "resize "+string(d), sends(view.Nudge, d, 2-i/2), repeats).help = "resize"
	}
	add("zoom", "z", "zoom or unzoom", sends(view.Zoom, "", 0), inMenu).hint = "zoom"
	add("swap-back", "{", "swap with the previous pane", sends(view.Swap, "", -1), inMenu).help = "swap panes"
	add("swap-forward", "}", "swap with the next pane", sends(view.Swap, "", 1), inMenu).help = "swap panes"
	add("equalize", "E =", "equalize the panes", sends(view.Equalize, "", 0), inMenu)
	add("rename-pane", ".", "rename the pane", (*model).renamePane, inMenu)
	add("move-pane", "m", "move the pane to a tab", (*model).openMove, inMenu)
	add("break-pane", "!", "move it to a new tab", sends(view.MoveToTab, "", 0), 0)
	add("park", "P", "park the pane", sends(view.Park, "", 0), inMenu)
	add("resume", "R", "resume a stopped worker", sends(view.Resume, "", 0), 0)
	add("close-pane", "x", "close the pane", (*model).closePane, inMenu).hint = "close"
	add("copy-mode", "[ pageup", "scroll, search and copy", (*model).copyFocused, inMenu).hint = "scroll"
	add("paste", "]", "paste the last copy", (*model).pasteCopied, inMenu)
	add("new-tab", "c", "new tab", sends(view.NewTab, "", 0), inMenu).hint = "tab"
	add("next-tab", "n", "next tab", sends(view.StepTab, "", 1), 0).help = "next, previous, last tab"
	add("previous-tab", "p", "previous tab", sends(view.StepTab, "", -1), 0).help = "next, previous, last tab"
	add("last-tab", "l", "last tab", sends(view.LastTab, "", 0), 0).help = "next, previous, last tab"
	for n := range 10 {
		add("tab-"+strconv.Itoa(n), strconv.Itoa(n), "", sends(view.SelectTab, "", n), notListed).help = "go to that tab"
	}
	add("rename-tab", ",", "rename the tab", (*model).renameTab, 0)
	add("close-tab", "&", "close the tab", (*model).closeTab, 0)
	add("settings", "S", "settings", (*model).openSettings, 0)
	add("reload", "r", "reload config.toml", (*model).reloadConfig, 0)
	add("detach", "d", "detach; programs run on", func(m *model) { m.left.goodbye = "detached" }, 0).hint = "detach"
	return all
}

func (m *model) actionNamed(name string) *action {
	if i := slices.IndexFunc(m.actions, func(a action) bool { return a.name == name }); i >= 0 {
		return &m.actions[i]
	}
	return nil
}

// chord returns how to do an action from the keyboard, or "" if it has no key.
func (m *model) chord(name string) string {
	if keys := m.actionNamed(name).keys; len(keys) > 0 {
		return keyLabel(m.config.Prefix.Name) + " " + keyLabel(keys[0])
	}
	return ""
}

func keyLabel(key string) string {
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok && len(letter) == 1 {
		return "Ctrl-" + strings.ToUpper(letter)
	}
	return strings.NewReplacer("ctrl+", "Ctrl-", "alt+", "Alt-", "shift+", "Shift-").Replace(key)
}

func actionName(key string) string { return strings.ReplaceAll(strings.ToLower(key), "_", "-") }

// KeyWarnings reports the names under [keys] that are no action's.
func KeyWarnings(c config.Config) (warnings []string) {
	known := model{actions: defaultActions()}
	for _, name := range slices.Sorted(maps.Keys(c.Keys)) {
		if known.actionNamed(actionName(name)) == nil {
			warnings = append(warnings, "config.toml: unknown key keys."+name)
		}
	}
	return warnings
}

// useConfig puts settings in force.
func (m *model) useConfig(c config.Config) {
	m.config, m.theme, m.actions, m.sidebarMode = c, newTheme(c, os.Environ(), m.host.Dark()), defaultActions(), c.Sidebar.Mode
	m.shared.prefix.Store(&c.Prefix.Name)
	var taken []string
	for _, keys := range c.Keys {
		taken = append(taken, keys.Names...)
	}
	for i := range m.actions {
		m.actions[i].keys = slices.DeleteFunc(m.actions[i].keys, func(key string) bool { return slices.Contains(taken, key) })
	}
	for name, keys := range c.Keys {
		if a := m.actionNamed(actionName(name)); a != nil {
			a.keys = keys.Names
		}
	}
}

// loadConfig reads config.toml, shows what is wrong with it, and reports whether nothing was.
func (m *model) loadConfig() bool {
	c, warnings, err := config.Load(xdg.Config())
	if err != nil {
		m.complain(err.Error())
		return false
	}
	m.useConfig(c)
	if warnings = append(warnings, KeyWarnings(c)...); warnings != nil {
		m.inform("warning: " + strings.Join(warnings, "; "))
	}
	return warnings == nil
}

func (m *model) reloadConfig() {
	if m.loadConfig() {
		m.inform("reloaded config.toml")
	}
}
