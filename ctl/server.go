package ctl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// DefaultSocket returns the socket that the environment names.
func DefaultSocket() string {
	if socket := os.Getenv("MYTTY_CONTROL_SOCKET"); socket != "" {
		return socket
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return filepath.Join(dir, "mytty", "default.sock")
	}
	return filepath.Join(os.TempDir(), fmt.Sprintf("mytty-%d", os.Getuid()), "default.sock")
}

func checkOwner(socket string) error {
	info, err := os.Stat(socket)
	if err != nil {
		return err
	}
	if owner := int(info.Sys().(*syscall.Stat_t).Uid); owner != os.Getuid() {
		return InvalidRequest.Errorf("%s belongs to user %d, not to you; choose another with --socket", socket, owner)
	}
	return nil
}

// ServerStatusRequest asks a server about itself.
type ServerStatusRequest struct{}

// ServerStatus describes a running server.
type ServerStatus struct {
	PID       int    `json:"pid"`
	KeeperPID int    `json:"keeperPID,omitempty"` // 0 if it has none, and so takes its programs with it
	Version   string `json:"version"`
	Protocol  int    `json:"protocol"`
	Socket    string `json:"socket"`
	Panes     int    `json:"panes"`
	Clients   int    `json:"clients"` // attached TUIs
	// Warning says why the workspace was not restored whole, is not being saved, or has no keeper.
	Warning string `json:"warning,omitempty"`
}

// StopServerRequest closes every pane and ends the server.
type StopServerRequest struct{}

// RestartServerRequest replaces the server, and leaves its programs running. It fails if the server has no keeper.
type RestartServerRequest struct {
	// Program is the absolute path of a mytty. By default it is whatever is now at the server's own path.
	Program string `json:"program,omitempty"`
}

func (RestartServerRequest) MessageType() string { return "restartServer" }
func (ServerStatusRequest) MessageType() string  { return "serverStatus" }
func (ServerStatus) MessageType() string         { return "serverStatus" }
func (StopServerRequest) MessageType() string    { return "stopServer" }

// startRemote has the other machine start its server, and asks nothing of consequence.
type startRemote struct{ ServerStatusRequest }

func (startRemote) StartsServer() bool { return true }

// ServerStatus describes the server, or fails with ServerNotRunning.
func (c *Client) ServerStatus(ctx context.Context) (ServerStatus, error) {
	return call[ServerStatus](ctx, c, ServerStatusRequest{})
}

// StopServer returns once the server and its panes are gone.
func (c *Client) StopServer(ctx context.Context) error {
	conn, err := c.exchange(ctx, StopServerRequest{}, &OK{})
	if errors.Is(err, errGone) { // its keeper may have started another
		if conn, err = c.exchange(ctx, StopServerRequest{}, &OK{}); errors.Is(err, ServerNotRunning) && !isGone(err) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	defer conn.Close()
	_, _ = io.Copy(io.Discard, conn.reader) // the connection lasts as long as the server does
	return ctx.Err()
}

// RestartServer returns once a new server answers. If program cannot start, it fails and the old server serves on.
func (c *Client) RestartServer(ctx context.Context, program string) error {
	if err := c.do(ctx, RestartServerRequest{Program: program}); err != nil {
		return err
	}
	_, err := c.ServerStatus(ctx)
	return err
}

// StartServer starts a server unless one is running, and returns once it answers.
// It runs the mytty that is beside this program, else the one on PATH.
func (c *Client) StartServer(ctx context.Context) error {
	if c.Host != "" {
		return c.do(ctx, startRemote{})
	}
	if _, err := c.ServerStatus(ctx); !errors.Is(err, ServerNotRunning) {
		return err
	}
	program, err := serverProgram()
	if err != nil {
		return ServerNotRunning.Errorf("cannot start a server: mytty is neither beside this program nor on PATH")
	}
	socket, err := filepath.Abs(c.Socket)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, "--socket", socket, "server", "run", "--detached")
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	// Without the token, closing the pane that this runs in spares the server.
	for _, entry := range c.Caller.Env {
		if !strings.HasPrefix(entry, "MYTTY_PANE_TOKEN=") {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return ServerNotRunning.Errorf("cannot start a server: %v", err)
	}
	// The server moves its stderr to its log when it is listening. One that
	// lost a race to start exits, and the winner answers instead.
	defer context.AfterFunc(ctx, func() { stderr.Close() })()
	complaint, _ := io.ReadAll(stderr)
	go func() { _ = cmd.Wait() }()
	if _, err = c.ServerStatus(ctx); errors.Is(err, ServerNotRunning) {
		reason := strings.TrimPrefix(strings.TrimSpace(string(complaint)), "mytty: ")
		return ServerNotRunning.Errorf("cannot start a server: %s", cmp.Or(reason, "it exited; try `mytty server run`"))
	}
	return err
}

func serverProgram() (string, error) {
	if self, err := os.Executable(); err == nil {
		if program, err := exec.LookPath(filepath.Join(filepath.Dir(self), "mytty")); err == nil {
			return program, nil
		}
	}
	return exec.LookPath("mytty")
}
