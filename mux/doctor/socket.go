package doctor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/detect"
)

const (
	localLimit  = 3 * time.Second
	remoteLimit = time.Minute // ssh may ask for a password
)

func owner(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }

func checkSocket(path string) Finding {
	const s, another = subject("socket"), "choose another with --socket or MYTTY_CONTROL_SOCKET"
	path, err := filepath.Abs(path)
	if err != nil {
		return s.is(Problem, "%v; %s", err, another)
	} else if limit := len(unix.RawSockaddrUnix{}.Path) - 1; len(path) > limit {
		return s.is(Problem, "%s is %d bytes long and the limit is %d; %s", path, len(path), limit, another)
	}
	// The server makes the folders that are missing, so the nearest that exists is what counts.
	dir := filepath.Dir(path)
	folder, err := os.Stat(dir)
	for errors.Is(err, fs.ErrNotExist) {
		dir = filepath.Dir(dir)
		folder, err = os.Stat(dir)
	}
	socket, absent := os.Lstat(path)
	switch {
	case err != nil:
		return s.is(Problem, "%v; %s", err, another)
	case !folder.IsDir():
		return s.is(Problem, "%s is not a folder; %s", dir, another)
	case dir == filepath.Dir(path) && owner(folder) != os.Getuid() && owner(folder) != 0:
		return s.is(Problem, "%s belongs to user %d, not to you; %s", dir, owner(folder), another)
	case absent == nil && socket.Mode().Type() != fs.ModeSocket:
		return s.is(Problem, "%s is not a socket; move it away, or %s", path, another)
	case absent == nil && owner(socket) != os.Getuid():
		return s.is(Problem, "%s belongs to user %d, not to you; %s", path, owner(socket), another)
	case absent != nil && unix.Access(dir, unix.W_OK|unix.X_OK) != nil:
		return s.is(Problem, "you cannot write to %s; %s", dir, another)
	case folder.Mode()&0o022 != 0 && folder.Mode()&fs.ModeSticky == 0:
		return s.is(Warning, "others can write to %s, and so remove the socket; run `chmod go-w` on it", dir)
	}
	return s.is(OK, "%s", path)
}

func checkServer(ctx context.Context, client *ctl.Client) Finding {
	const s = subject("server")
	limit, where := localLimit, ""
	if client.Host != "" {
		limit, where = remoteLimit, " on "+client.Host
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	status, err := client.ServerStatus(ctx)
	_, absent := os.Lstat(client.Socket)
	switch {
	case err != nil && ctx.Err() != nil:
		return s.is(Problem, "no answer%s in %.0f s; if its process is stopped, continue it with `kill -CONT`", where, limit.Seconds())
	case errors.Is(err, ctl.ServerNotRunning) && client.Host == "" && absent == nil:
		return s.is(Warning, "the socket is stale, left by a server that died; `mytty server start` replaces it")
	case errors.Is(err, ctl.ServerNotRunning):
		return s.is(OK, "not running%s; `mytty` starts it", where)
	case errors.Is(err, ctl.ServerNotResponding):
		return s.is(Problem, "%v", err)
	case errors.Is(err, ctl.HostUnreachable):
		return s.is(Problem, "%v; `ssh %s mytty-ctl --version` should work", err, client.Host)
	case err != nil:
		return s.is(Problem, "%v; check that the socket is mytty's, and that no sandbox blocks it", err)
	case status.Version != ctl.Version || status.Protocol != ctl.Protocol:
		return s.is(Warning, "version %s (protocol %d)%s, but this is %s (protocol %d); install one version, then run `mytty server restart`",
			status.Version, status.Protocol, where, ctl.Version, ctl.Protocol)
	case status.Warning != "":
		return s.is(Warning, "%s; see to that, then check `mytty server status`", status.Warning)
	}
	return s.is(OK, "version %s%s, pid %d", status.Version, where, status.PID)
}

// checkCtl is about the program that the server gives to panes and hooks.
func checkCtl(ctx context.Context) Finding {
	const s, remedy = subject("mytty-ctl"), "install it together with mytty"
	path := detect.Ctl()
	if path == "" {
		return s.is(Problem, "neither beside mytty nor on PATH, so agents cannot report; %s", remedy)
	}
	ctx, cancel := context.WithTimeout(ctx, localLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.WaitDelay = localLimit
	output, err := cmd.Output()
	if err != nil {
		return s.is(Problem, "%s does not run: %v; %s", path, err, remedy)
	} else if version := strings.TrimPrefix(strings.TrimSpace(string(output)), "mytty-ctl version "); version != ctl.Version {
		return s.is(Warning, "%s is version %s, but this is %s; %s", path, cmp.Or(version, "unknown"), ctl.Version, remedy)
	}
	return s.is(OK, "%s", path)
}
