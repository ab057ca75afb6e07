package launch

import (
	"os"
	"os/user"
	"strconv"
	"strings"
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

// loginShell reads the field that os/user leaves out. An account that cannot log in gets sh.
func loginShell(name string) string {
	passwd, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(passwd)) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		isAccount := len(fields) == 7 && fields[0] == name
		if isAccount && strings.HasSuffix(fields[6], "sh") {
			return fields[6]
		}
	}
	return "/bin/sh"
}
