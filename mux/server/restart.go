package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// The client's side of `mytty server restart`.

// Restart replaces a client's server with this program, or on another machine with the mytty that is installed there.
// With layoutOnly it ends the programs, as a reboot would, which works for a server with no keeper.
// If no server runs, it starts one. It returns any warning of the new server's.
func Restart(ctx context.Context, client *ctl.Client, layoutOnly bool) (warning string, err error) {
	status, err := client.ServerStatus(ctx)
	switch {
	case errors.Is(err, ctl.ServerNotRunning):
		err = client.StartServer(ctx)
	case err != nil:
	case layoutOnly:
		err = restartWithLayout(ctx, client, status)
	case status.KeeperPID == 0:
		err = fmt.Errorf("the server is version %s, and %s", status.Version, strings.TrimPrefix(noKeeper, "this server "))
	case client.Host != "":
		err = client.RestartServer(ctx, "")
	default:
		var program string
		if program, err = os.Executable(); err == nil {
			err = client.RestartServer(ctx, program)
		}
	}
	if err != nil {
		return "", err
	}
	status, err = client.ServerStatus(ctx)
	if strings.Contains(status.Warning, notTheOneAskedFor) {
		return "", errors.New(status.Warning)
	}
	return status.Warning, err
}

func restartWithLayout(ctx context.Context, client *ctl.Client, status ctl.ServerStatus) error {
	isInOwnPane := client.Caller.PaneID != "" && pane.Getenv(client.Caller.Env, "MYTTY_CONTROL_SOCKET") == status.Socket
	switch {
	case client.Host != "":
		return fmt.Errorf("run `mytty server restart --layout-only` on %s itself", client.Host)
	case isInOwnPane:
		return errors.New("this would end the pane that it runs in; detach, and run it there")
	}
	conn, err := net.Dial("unix", client.Socket)
	if err != nil {
		return err
	}
	defer conn.Close()
	if !isLocalPID(status.PID, conn.(*net.UnixConn), ctl.StateFolder(client.Socket, client.Caller.Env)) {
		return errors.New("the server is in another container; run this there")
	}
	if err := syscall.Kill(status.PID, syscall.SIGTERM); err != nil {
		return err
	}
	_ = conn.SetReadDeadline(time.Now().Add(lockLimit))
	if _, err := conn.Read(make([]byte, 1)); os.IsTimeout(err) { // the connection lasts as long as the server does
		return fmt.Errorf("the server (pid %d) is still ending its panes; run `mytty server start` when it has", status.PID)
	}
	return client.StartServer(ctx)
}

// isLocalPID reports whether the kernel agrees with a server about its pid, so that a signal reaches no stranger.
func isLocalPID(pid int, conn *net.UnixConn, stateDir string) bool {
	var listenerPID int
	raw, _ := conn.SyscallConn() // fails only for a nil connection
	_ = raw.Control(func(fd uintptr) { listenerPID, _ = peerPID(int(fd)) })
	claim := openClaim(stateDir)
	defer claim.release()
	ownerPID, _ := claim.holder(ownerByte)
	return pid > 0 && (pid == listenerPID || pid == ownerPID)
}
