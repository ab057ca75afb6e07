package launch

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// outerVariables describe the caller's terminal, shell or pane, and would mislead in a new one.
var outerVariables = []string{
	"TMUX", "TMUX_PANE", "STY", "WINDOW", "ZELLIJ", "ZELLIJ_PANE_ID", "ZELLIJ_SESSION_NAME", "TERM_PROGRAM*", "TERM_SESSION_ID", "LC_TERMINAL*",
	"KITTY_*", "WEZTERM_*", "GHOSTTY_*", "ITERM_*", "ALACRITTY_*", "KONSOLE_*", "GNOME_TERMINAL_*", "VTE_VERSION", "XTERM_*",
	"WT_SESSION", "WT_PROFILE_ID", "TERMINAL_EMULATOR", "WINDOWID", "TERMCAP", "COLORFGBG", "COLUMNS", "LINES", "GPG_TTY",
	"_", "OLDPWD", "SHLVL", "MYTTY_AGENT", shimVariable, pane.TokenVariable,
}

// shimVariable names the folder that with-tmux has put on one program's PATH.
const shimVariable = "MYTTY_TMUX_BIN"

// VariableName returns what comes before an entry's equals sign.
func VariableName(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	return name
}

// Without returns a copy of env, less the variables that drop picks.
func Without(env []string, drop func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return drop(VariableName(entry)) })
}

// With returns env with entries set, each replacing any of its name.
func With(env []string, entries ...string) []string {
	last := map[string]int{}
	all := slices.Concat(env, entries)
	for i, entry := range all {
		last[VariableName(entry)] = i
	}
	out := make([]string, 0, len(last))
	for i, entry := range all {
		if last[VariableName(entry)] == i {
			out = append(out, entry)
		}
	}
	return out
}

// CheckEnv refuses an entry that is not NAME=value.
func CheckEnv(entries []string) error {
	for _, entry := range entries {
		if strings.Index(entry, "=") < 1 || strings.Contains(entry, "\x00") {
			return ctl.InvalidRequest.Errorf("%q is not a variable; write NAME=value", entry)
		}
	}
	return nil
}

// paneEnv returns base as a pane gets it, with the request's own variables last.
func (l *Launcher) paneEnv(base []string, id, dir string, requested []string) []string {
	env := Without(base, func(name string) bool {
		return slices.ContainsFunc(outerVariables, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
	})
	if shim := pane.Getenv(base, shimVariable); shim != "" {
		dirs := slices.DeleteFunc(filepath.SplitList(pane.Getenv(env, "PATH")), func(dir string) bool { return dir == shim })
		env = With(env, "PATH="+strings.Join(dirs, ":"))
	}
	env = With(env, "MYTTY_CONTROL_SOCKET="+l.Socket, "MYTTY_SURFACE_ID="+id, "PWD="+dir,
		"TERM="+paneTerm, "COLORTERM=truecolor", "TERM_PROGRAM=mytty", "TERM_PROGRAM_VERSION="+ctl.Version)
	if pane.Getenv(env, "LC_ALL")+pane.Getenv(env, "LC_CTYPE")+pane.Getenv(env, "LANG") == "" {
		env = With(env, "LANG="+utf8Locale())
	}
	if bin := l.CtlBin; bin != "" {
		dirs := filepath.SplitList(pane.Getenv(env, "PATH"))
		if len(dirs) == 0 {
			dirs = filepath.SplitList(loginPath)
		}
		if !slices.Contains(dirs, filepath.Dir(bin)) {
			dirs = slices.Insert(dirs, 0, filepath.Dir(bin))
		}
		env = With(env, "MYTTY_CTL_BIN="+bin, "PATH="+strings.Join(dirs, ":"))
	}
	return With(env, requested...)
}

func utf8Locale() string {
	if runtime.GOOS == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}
