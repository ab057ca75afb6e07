package launch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/pane"
)

// loginVariables lead to what lasts only as long as one login.
var loginVariables = []string{
	"SSH_AUTH_SOCK", "SSH_AGENT_PID", "SSH_ASKPASS", "SSH_CONNECTION", "SSH_CLIENT",
	"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "KRB5CCNAME",
}

// Logins has the values that each of those variables had where people attached from, the latest last. It is never changed.
type Logins map[string][]string

// After returns them with another login's. A variable that it lacks keeps its latest value, which may well still work.
func (l Logins) After(env []string) Logins {
	const remembered = 64
	next := Logins{}
	maps.Copy(next, l)
	for _, name := range loginVariables {
		if value := pane.Getenv(env, name); value != "" {
			earlier := slices.DeleteFunc(slices.Clone(l[name]), func(old string) bool { return old == value })
			next[name] = append(earlier[max(len(earlier)-remembered, 0):], value)
		}
	}
	return next
}

// Renew returns an old pane's environment with the latest login's values. One that somebody chose stays, while it leads anywhere.
func (l Logins) Renew(env []string) []string {
	for _, name := range loginVariables {
		values, own := l[name], pane.Getenv(env, name)
		if len(values) == 0 || own == values[len(values)-1] {
			continue
		}
		if own == "" || slices.Contains(values, own) || isDead(name, own, env) {
			env = With(env, name+"="+values[len(values)-1])
		}
	}
	return env
}

func isDead(name, value string, env []string) bool {
	path := value
	switch number, isLocal := strings.CutPrefix(value, ":"); {
	case name == "SSH_CONNECTION", name == "SSH_CLIENT":
		return true // nobody chooses these
	case name == "DISPLAY" && isLocal:
		number, _, _ = strings.Cut(number, ".")
		path = "/tmp/.X11-unix/X" + number
	case name == "DISPLAY":
		return strings.HasPrefix(value, "localhost:") // as ssh forwards one
	case name == "WAYLAND_DISPLAY" && !filepath.IsAbs(value):
		path = filepath.Join(pane.Getenv(env, "XDG_RUNTIME_DIR"), value)
	case !filepath.IsAbs(value):
		return false
	}
	_, err := os.Stat(path)
	return os.IsNotExist(err)
}
