package mux

import (
	"os"
	"os/user"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// outerVariables describe the caller's terminal, shell or pane, and would mislead in a new one.
var outerVariables = []string{
	"TMUX", "TMUX_PANE", "STY", "WINDOW", "ZELLIJ", "ZELLIJ_PANE_ID", "ZELLIJ_SESSION_NAME", "TERM_PROGRAM*", "TERM_SESSION_ID", "LC_TERMINAL*",
	"KITTY_*", "WEZTERM_*", "GHOSTTY_*", "ITERM_*", "ALACRITTY_*", "KONSOLE_*", "GNOME_TERMINAL_*", "VTE_VERSION", "XTERM_*",
	"WT_SESSION", "WT_PROFILE_ID", "TERMINAL_EMULATOR", "WINDOWID", "TERMCAP", "COLORFGBG", "COLUMNS", "LINES", "GPG_TTY",
	"_", "OLDPWD", "SHLVL", "MYTTY_AGENT", pane.TokenVariable,
}

func variableName(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	return name
}

func without(env []string, drop func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return drop(variableName(entry)) })
}

// with returns env with entries set, each replacing any of its name.
func with(env []string, entries ...string) []string {
	last := map[string]int{}
	all := slices.Concat(env, entries)
	for i, entry := range all {
		last[variableName(entry)] = i
	}
	out := make([]string, 0, len(last))
	for i, entry := range all {
		if last[variableName(entry)] == i {
			out = append(out, entry)
		}
	}
	return out
}

func checkEnv(entries []string) error {
	for _, entry := range entries {
		if strings.Index(entry, "=") < 1 || strings.Contains(entry, "\x00") {
			return ctl.InvalidRequest.Errorf("%q is not a variable; write NAME=value", entry)
		}
	}
	return nil
}

// callerEnv returns the caller's environment, less what an agent added for its
// own commands. Where the agent replaced a value of the user's, that comes back.
func (w *Workspace) callerEnv(call Call) []string {
	env := call.Env
	if env == nil {
		env = w.opts.Env
	}
	lead := w.leadOf(call)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, spec := range w.specs.Specs {
		if marker := spec.Environment.Marker; marker == "" || pane.Getenv(env, marker) == "" {
			continue
		}
		env = without(env, spec.Owns)
		if lead != nil && lead.spec.Name == spec.Name && pane.Getenv(lead.env, spec.Environment.Marker) == "" {
			env = append(env, without(lead.env, func(name string) bool { return !spec.Owns(name) })...)
		}
	}
	return env
}

// paneEnv returns base as a pane gets it, with the request's own variables last.
func (w *Workspace) paneEnv(base []string, id, dir string, requested []string) []string {
	env := without(base, func(name string) bool {
		return slices.ContainsFunc(outerVariables, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
	})
	env = with(env, "MYTTY_CONTROL_SOCKET="+w.opts.Socket, "MYTTY_SURFACE_ID="+id, "PWD="+dir,
		"TERM=xterm-256color", "COLORTERM=truecolor", "TERM_PROGRAM=mytty", "TERM_PROGRAM_VERSION="+ctl.Version)
	if pane.Getenv(env, "LC_ALL")+pane.Getenv(env, "LC_CTYPE")+pane.Getenv(env, "LANG") == "" {
		env = with(env, "LANG="+utf8Locale())
	}
	if bin := w.opts.CtlBin; bin != "" {
		dirs := filepath.SplitList(pane.Getenv(env, "PATH"))
		if len(dirs) == 0 {
			dirs = filepath.SplitList(loginPath)
		}
		if !slices.Contains(dirs, filepath.Dir(bin)) {
			dirs = slices.Insert(dirs, 0, filepath.Dir(bin))
		}
		env = with(env, "MYTTY_CTL_BIN="+bin, "PATH="+strings.Join(dirs, ":"))
	}
	return with(env, requested...)
}

func utf8Locale() string {
	if runtime.GOOS == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}

const loginPath = "/usr/local/bin:/usr/bin:/bin"

// login returns the credentials, nil for our own, and the environment that a user starts with.
func login(name string) (*syscall.Credential, []string, error) {
	u, err := user.Lookup(name)
	if err != nil {
		return nil, nil, ctl.InvalidRequest.Errorf("no user %q on this machine", name)
	}
	env := []string{"HOME=" + u.HomeDir, "USER=" + u.Username, "LOGNAME=" + u.Username, "SHELL=" + loginShell(u.Username), "PATH=" + loginPath}
	if number(u.Uid) == uint32(os.Getuid()) {
		return nil, env, nil
	}
	if os.Geteuid() != 0 {
		return nil, nil, ctl.InvalidRequest.Errorf("only a server that runs as root can start programs as %s", name)
	}
	credential := &syscall.Credential{Uid: number(u.Uid), Gid: number(u.Gid)}
	groups, _ := u.GroupIds() // without them the user has less, not more
	for _, group := range groups {
		credential.Groups = append(credential.Groups, number(group))
	}
	return credential, env, nil
}

func number(id string) uint32 {
	n, _ := strconv.ParseUint(id, 10, 32) // os/user gives decimal ids on Unix
	return uint32(n)
}

// loginShell reads the field that os/user leaves out. An account that cannot log in gets sh.
func loginShell(name string) string {
	passwd, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(passwd)) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) == 7 && fields[0] == name && strings.HasSuffix(fields[6], "sh") {
			return fields[6]
		}
	}
	return "/bin/sh"
}
