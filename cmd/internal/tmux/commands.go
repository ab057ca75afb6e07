package tmux

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A command takes the flags that are listed, each with a colon if it has a value, and least to most arguments.
type command struct {
	name, alias string
	flags       string
	least, most int
	run         func(*shim, flags) error
}

const many = math.MaxInt

var commands = []command{
	{"new-session", "new", "AdPc:e:F:n:s:x:y:", 0, many, (*shim).newSession},
	{"new-window", "neww", "adPc:e:F:n:t:", 0, many, (*shim).newWindow},
	{"split-window", "splitw", "bdhPvc:e:F:l:p:t:", 0, many, (*shim).splitWindow},
	{"respawn-pane", "respawnp", "kc:e:t:", 0, many, (*shim).respawnPane},
	{"start-server", "start", "", 0, 0, func(s *shim, _ flags) error { return s.client.StartServer(s.ctx) }},

	{"send-keys", "send", "HlN:t:", 0, many, (*shim).sendKeys},
	{"capture-pane", "capturep", "eJpqb:E:S:t:", 0, 0, (*shim).capturePane},
	{"display-message", "display", "pF:t:", 0, 1, (*shim).displayMessage},
	{"wait-for", "wait", "LSU", 1, 1, (*shim).waitFor},

	{"has-session", "has", "t:", 0, 0, (*shim).hasSession},
	{"list-sessions", "ls", "F:f:", 0, 0, (*shim).listSessions},
	{"list-windows", "lsw", "aF:f:t:", 0, 0, (*shim).listWindows},
	{"list-panes", "lsp", "asF:f:t:", 0, 0, (*shim).listPanes},
	{"list-clients", "lsc", "F:f:t:", 0, 0, (*shim).hasSession}, // no tmux is ever attached

	{"kill-pane", "killp", "at:", 0, 0, (*shim).killPane},
	{"kill-window", "killw", "at:", 0, 0, (*shim).killWindow},
	{"kill-session", "", "at:", 0, 0, (*shim).killSession},
	{"kill-server", "", "", 0, 0, (*shim).killServer},

	{"set-buffer", "setb", "ab:", 1, 1, (*shim).setBuffer},
	{"load-buffer", "loadb", "b:", 1, 1, (*shim).loadBuffer},
	{"paste-buffer", "pasteb", "dprb:s:t:", 0, 0, (*shim).pasteBuffer},
	{"show-buffer", "showb", "b:", 0, 0, (*shim).saveBuffer},
	{"save-buffer", "saveb", "ab:", 1, 1, (*shim).saveBuffer},
	{"delete-buffer", "deleteb", "b:", 0, 0, (*shim).deleteBuffer},
	{"list-buffers", "lsb", "F:f:", 0, 0, (*shim).listBuffers},

	{"select-pane", "selectp", "T:t:", 0, 0, (*shim).selectPane},
	{"select-window", "selectw", "t:", 0, 0, (*shim).selectWindow},
	{"select-layout", "selectl", "Et:", 0, 1, (*shim).selectLayout},
	{"resize-pane", "resizep", "DLRUZt:x:y:", 0, 1, (*shim).resizePane},
	{"resize-window", "resizew", "t:x:y:", 0, 0, (*shim).resizeWindow},
	{"rename-window", "renamew", "t:", 1, 1, (*shim).renameWindow},
	{"rename-session", "rename", "t:", 1, 1, (*shim).renameSession},

	{"set-option", "set", "gpqsuwt:", 1, 2, (*shim).setOption},
	{"set-window-option", "setw", "gqut:", 1, 2, ofWindow((*shim).setOption)},
	{"show-options", "show", "Agpqsvwt:", 1, 1, (*shim).showOption},
	{"show-window-options", "showw", "gvt:", 1, 1, ofWindow((*shim).showOption)},
}

// Synopsis lists the commands and their flags.
func Synopsis() string {
	var lines []string
	for _, c := range commands {
		letters := strings.ReplaceAll(c.flags, ":", "")
		if letters != "" {
			letters = "-" + letters
		}
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %-20s %-9s %s", c.name, c.alias, letters), " "))
	}
	return strings.Join(lines, "\n")
}

// commandNamed takes a name, an alias, or the start of just one name.
func commandNamed(word string) (command, error) {
	var begun []command
	for _, c := range commands {
		if c.name == word || c.alias == word && word != "" {
			return c, nil
		}
		if strings.HasPrefix(c.name, word) {
			begun = append(begun, c)
		}
	}
	switch len(begun) {
	case 0:
		return command{}, lacks("the command", word)
	case 1:
		return begun[0], nil
	}
	return command{}, fmt.Errorf("ambiguous command: %s", word)
}

// A call is a command that is ready to run.
type call struct {
	run   func(*shim, flags) error
	flags flags
}

// parseCalls reads them all before any runs.
func parseCalls(args []string) (calls []call, _ error) {
	for _, words := range splitAtSemicolons(args) {
		c, err := commandNamed(words[0])
		if err != nil {
			return nil, err
		}
		f, err := parseFlags(c.name, c.flags, words[1:])
		switch {
		case err != nil:
			return nil, err
		case len(f.args) < c.least:
			return nil, fmt.Errorf("command %s: too few arguments (need at least %d)", c.name, c.least)
		case len(f.args) > c.most:
			return nil, fmt.Errorf("command %s: too many arguments (need at most %d)", c.name, c.most)
		}
		calls = append(calls, call{c.run, f})
	}
	if len(calls) == 0 {
		return nil, lacks("a client to attach")
	}
	return calls, nil
}

// splitAtSemicolons ends a command at any word that ends with one, unless a backslash comes before it.
func splitAtSemicolons(args []string) [][]string {
	all := [][]string{nil}
	for _, arg := range args {
		word, ends := strings.CutSuffix(arg, ";")
		if escaped, isText := strings.CutSuffix(arg, `\;`); isText {
			word, ends = escaped+";", false
		}
		if arg != ";" {
			all[len(all)-1] = append(all[len(all)-1], word)
		}
		if ends {
			all = append(all, nil)
		}
	}
	return slices.DeleteFunc(all, func(words []string) bool { return len(words) == 0 })
}
