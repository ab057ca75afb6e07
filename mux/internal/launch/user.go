package launch

import (
	"bytes"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
)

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

// ownShell is that of the server's account.
var ownShell = sync.OnceValue(func() string {
	u, err := user.Current()
	if err != nil {
		return LastShell
	}
	return loginShell(u.Username)
})

// loginShell reads the field that os/user leaves out. An account that cannot log in gets sh.
func loginShell(name string) string {
	// These also know accounts that are in no file, as all are on macOS.
	lookUp := exec.Command("/usr/bin/getent", "passwd", name)
	if runtime.GOOS == "darwin" {
		lookUp = exec.Command("/usr/bin/id", "-P", name)
	}
	entry, _ := lookUp.Output()
	shell := strings.TrimSpace(string(entry[bytes.LastIndexByte(entry, ':')+1:]))
	if !filepath.IsAbs(shell) || slices.Contains([]string{"nologin", "false"}, filepath.Base(shell)) {
		return LastShell
	}
	return shell
}
