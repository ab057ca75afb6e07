package tui

import (
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// An action is something that a person can do. This one table is behind the
// keys, the palette, the pane menu, the hints and the help.
type action struct {
	name   string   // in config.toml; a person's own command has none
	keys   []string // after the prefix
	direct []string // with none
	title  string
	// It runs here, or else it is a command for the server.
	run     func(*model)
	command view.Command

	help  string // if set, the help lists it with the actions that share this
	hint  string // if set, the status line offers it after the prefix
	flags actionFlags
}

func (a action) isNone() bool { return a.run == nil && a.command.Op == "" }

type actionFlags int

const (
	inMenu       actionFlags = 1 << iota // of a pane
	repeats                              // its key works again without the prefix
	notListed                            // in the palette
	changesPanes                         // by a request of its own, which the server would not refuse a read-only client
)

// defaultActions has tmux's keys wherever tmux has the action.
func defaultActions() []action {
	var all []action
	add := func(name, keys, title string, run func(*model), flags actionFlags) *action {
		all = append(all, action{name: name, keys: strings.Fields(keys), title: title, run: run, flags: flags})
		return &all[len(all)-1]
	}
	send := func(name, keys, title string, command view.Command, flags actionFlags) *action {
		a := add(name, keys, title, nil, flags)
		a.command = command
		return a
	}

	add("help", "?", "help", (*model).openHelp, 0).hint = "help"
	add("palette", ": space w", "commands and panes", (*model).openPalette, notListed).hint = "find"
	add("attend", "a", "go to the oldest request", (*model).attend, 0).hint = "next request"
	add("inbox", "i", "inbox", (*model).openInbox, 0).hint = "inbox"
	add("review", "v", "review a worker", (*model).reviewWorker, inMenu)
	add("new-worker", "", "new worker", (*model).newWorker, changesPanes)
	add("close-finished", "", "close finished workers", (*model).closeFinished, changesPanes)
	add("search", "f", "search all panes", (*model).openSearch, 0)
	add("sidebar", "b", "show or hide the agents", (*model).toggleSidebar, 0)
	add("fold", "B", "fold the project's agents", (*model).foldActive, 0)
	send("split-right", "%", "split to the right", view.Command{Op: view.Split, Direction: layout.Right}, inMenu).hint = "split"
	send("split-down", `"`, "split below", view.Command{Op: view.Split, Direction: layout.Down}, inMenu).hint = "below"
	directions := []layout.Direction{layout.Left, layout.Right, layout.Up, layout.Down}
	for _, d := range directions {
		send("focus-"+string(d), string(d), "focus "+string(d), view.Command{Op: view.FocusToward, Direction: d}, 0).help = "focus that way"
	}
	send("next-pane", "o", "focus the next pane", view.Command{Op: view.FocusNext}, 0).help = "next or last pane"
	send("last-pane", ";", "focus the last pane", view.Command{Op: view.FocusLast}, 0).help = "next or last pane"
	add("pane-numbers", "q", "go to a pane by number", (*model).showNumbers, 0)
	for i, d := range directions {
		send("resize-"+string(d), "HLKJ"[i:i+1]+" ctrl+"+string(d), "resize "+string(d), view.Command{Op: view.Nudge, Direction: d, N: 2 - i/2}, repeats).help = "resize"
	}
	send("zoom", "z", "zoom or unzoom", view.Command{Op: view.Zoom}, inMenu).hint = "zoom"
	send("swap-back", "{", "swap with the previous pane", view.Command{Op: view.Swap, N: -1}, inMenu).help = "swap panes"
	send("swap-forward", "}", "swap with the next pane", view.Command{Op: view.Swap, N: 1}, inMenu).help = "swap panes"
	send("equalize", "E =", "equalize the panes", view.Command{Op: view.Equalize}, inMenu)
	send("rotate", "ctrl+o", "rotate the panes", view.Command{Op: view.Rotate}, 0)
	for i, preset := range layout.Presets {
		send("layout-"+preset, "alt+"+strconv.Itoa(i+1), "layout: "+preset, view.Command{Op: view.Arrange, Text: preset}, 0).help = "preset layouts"
	}
	send("next-layout", "", "next layout", view.Command{Op: view.Arrange}, repeats)
	send("sync", "*", "type in all panes, or one", view.Command{Op: view.SyncTyping}, 0)
	add("rename-pane", ".", "rename the pane", (*model).renamePane, inMenu)
	add("move-pane", "m", "move the pane to a tab", (*model).openMove, inMenu)
	send("break-pane", "!", "move it to a new tab", view.Command{Op: view.MoveToTab}, 0)
	send("park", "P", "park the pane", view.Command{Op: view.Park}, inMenu)
	send("resume", "R", "resume a stopped worker", view.Command{Op: view.Resume}, 0)
	add("close-pane", "x", "close the pane", (*model).closePane, inMenu).hint = "close"
	add("copy-mode", "[ pageup", "scroll, search and copy", (*model).copyFocused, inMenu).hint = "scroll"
	add("paste", "]", "paste the last copy", (*model).pasteCopied, inMenu)
	send("new-tab", "c", "new tab", view.Command{Op: view.NewTab}, inMenu).hint = "tab"
	send("next-tab", "n", "next tab", view.Command{Op: view.StepTab, N: 1}, 0).help = "next, previous, last tab"
	send("previous-tab", "p", "previous tab", view.Command{Op: view.StepTab, N: -1}, 0).help = "next, previous, last tab"
	send("last-tab", "l", "last tab", view.Command{Op: view.LastTab}, 0).help = "next, previous, last tab"
	for n := range 10 {
		send("tab-"+strconv.Itoa(n), strconv.Itoa(n), "", view.Command{Op: view.SelectTab, N: n, Numbered: true}, notListed).help = "go to that tab"
	}
	send("move-tab-left", "<", "shift the tab left", view.Command{Op: view.ShiftTab, N: -1}, repeats).help = "reorder the tabs"
	send("move-tab-right", ">", "shift the tab right", view.Command{Op: view.ShiftTab, N: 1}, repeats).help = "reorder the tabs"
	add("rename-tab", ",", "rename the tab", (*model).renameTab, 0)
	add("close-tab", "&", "close the tab", (*model).closeTab, 0)
	add("projects", "s", "switch project", (*model).openProjects, 0)
	send("previous-project", "(", "previous project", view.Command{Op: view.StepProject, N: -1}, 0).help = "previous or next project"
	send("next-project", ")", "next project", view.Command{Op: view.StepProject, N: 1}, 0).help = "previous or next project"
	send("open-project", "", "open this folder's project", view.Command{Op: view.OpenProject}, 0)
	add("rename-project", "$", "rename the project", (*model).renameProject, 0)
	add("settings", "S", "settings", (*model).openSettings, 0)
	add("reload", "r", "reload config.toml", (*model).reloadConfig, 0)
	add("detach", "d", "detach; programs run on", func(m *model) { m.left.goodbye = "detached" }, 0).hint = "detach"
	return all
}
