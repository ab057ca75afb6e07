package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Panes are this size unless a client is attached.
const cols, rows = 120, 40

// A subject is a multiplexer with a socket and a home of its own. Opening the first pane starts its server.
type subject interface {
	place() *world
	open(name, script string)            // in a tab of its own
	openShell(name, program string)      // likewise
	beside(name, script string)          // that pane, leaving it the focus
	openIn(project, name, script string) // a tab of a project, which for tmux is a session
	client(first string) *exec.Cmd       // attaches; with first, it starts the server on that script
	read(name string) string
	readHistory(name string) string
	resize(name string, width int)
	close(name string)
	list()
	ask(name, line, answer string) // send, wait for the answer and read it
	runTrue(name string, n int)    // in a shell, and learn its status
	keepHistory(lines int)         // before the first pane
	pid() int                      // the server's
	pids() []int                   // with those of its helpers
	putsOff() time.Duration        // how long after output it may still be working
	stop()
}

// world is a subject's files and environment.
type world struct {
	dir   string
	env   []string
	fifos int
}

func newWorld(parent string) *world {
	dir := must(os.MkdirTemp(parent, "s"))
	return &world{dir: dir, env: []string{"HOME=" + dir, "PATH=/usr/bin:/bin", "SHELL=/bin/sh", "LANG=C.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor", "PS1=ready>"}}
}

func (w *world) place() *world { return w }

func (w *world) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = w.dir, w.env
	return cmd
}

func (w *world) run(argv ...string) string {
	out, err := w.command(argv...).CombinedOutput()
	if err != nil {
		panic(fmt.Sprintf("%q: %v: %s", argv, err, out))
	}
	return string(out)
}

func (w *world) write(name, content string) {
	path := filepath.Join(w.dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(content), 0o700))
}

type mytty struct {
	*world
	server, control string
}

func newMytty(parent, bin string) *mytty {
	m := &mytty{newWorld(parent), filepath.Join(bin, "mytty"), filepath.Join(bin, "mytty-ctl")}
	m.env = append(m.env, "MYTTY_CONTROL_SOCKET="+m.dir+"/s")
	return m
}

func (m *mytty) another() *mytty { return newMytty(filepath.Dir(m.dir), filepath.Dir(m.server)) }

func (m *mytty) ctl(args ...string) string { return m.run(append([]string{m.control}, args...)...) }

func (m *mytty) open(name, script string) {
	args := []string{"new-tab", "--name", name, "--size", fmt.Sprintf("%dx%d", cols, rows), "--", "sh", "-c", script}
	if name == shownPane {
		args = append(args[:3], args[5:]...)
	}
	m.ctl(args...)
}

func (m *mytty) openShell(name, program string) {
	m.ctl("new-tab", "--name", name, "--size", fmt.Sprintf("%dx%d", cols, rows), "--", program)
}

func (m *mytty) openIn(project, name, script string) {
	m.ctl("project", "open", project)
	m.ctl("new-tab", "--project", project, "--name", name, "--", "sh", "-c", script)
	m.ctl("focus", name)
}

func (m *mytty) beside(name, script string) { m.ctl("split", name, "right", "--", "sh", "-c", script) }
func (m *mytty) client(string) *exec.Cmd    { return m.command(m.server) }
func (m *mytty) read(name string) string    { return m.ctl("read", name) }
func (m *mytty) list()                      { m.ctl("list") }
func (m *mytty) stop()                      { m.run(m.server, "server", "stop") }

func (m *mytty) ask(name, line, answer string) {
	if out := m.ctl("session", "send", name, line, "-t", answer, "--timeout", "10"); !strings.Contains(out, `"matched":true`) {
		panic("no answer: " + out)
	}
}

func (m *mytty) runTrue(name string, _ int) {
	if out := m.ctl("run", name, "true"); !strings.Contains(out, `"exitCode":0`) {
		panic("no status: " + out)
	}
}

func (m *mytty) keepHistory(lines int) {
	m.write(".config/mytty/config.toml", fmt.Sprintf("history = %d\n", lines))
}

func (m *mytty) status() (status ctl.ServerStatus) {
	check(json.Unmarshal([]byte(m.run(m.server, "server", "status")), &status))
	return status
}

func (m *mytty) pid() int { return m.status().PID }

func (m *mytty) pids() []int {
	status := m.status()
	if status.KeeperPID == 0 {
		return []int{status.PID}
	}
	return []int{status.PID, status.KeeperPID}
}

func (m *mytty) putsOff() time.Duration         { return 3 * time.Second }
func (m *mytty) readHistory(name string) string { return m.ctl("read", name, "--scrollback") }
func (m *mytty) close(name string)              { m.ctl("close-pane", name) }

func (m *mytty) resize(name string, width int) {
	m.ctl("resize", name, fmt.Sprintf("%dx%d", width, rows))
}

type tmux struct {
	*world
	program string
	started bool
}

func newTmux(parent, program string) subject {
	t := &tmux{world: newWorld(parent), program: program}
	t.keepHistory(10000) // ours by default
	return t
}

func (t *tmux) argv(args ...string) []string {
	return append([]string{t.program, "-u", "-S", t.dir + "/s", "-f", t.dir + "/tmux.conf"}, args...)
}

func (t *tmux) do(args ...string) string { return t.run(t.argv(args...)...) }

func (t *tmux) open(name, script string) {
	if t.started {
		t.do("new-window", "-d", "-n", name, "sh", "-c", script)
	} else {
		t.do("new-session", "-d", "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows), "-n", name, "sh", "-c", script)
	}
	t.started = true
}

func (t *tmux) openShell(name, program string) { t.open(name, "exec "+program) }

func (t *tmux) openIn(project, name, script string) {
	if t.command(t.argv("has-session", "-t", "="+project)...).Run() != nil {
		t.do("new-session", "-d", "-s", project, "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows))
	}
	t.do("new-window", "-t", "="+project+":", "-n", name, "sh", "-c", script)
}

func (t *tmux) beside(name, script string) {
	t.do("split-window", "-dh", "-t", ":="+name, "sh", "-c", script)
}
func (t *tmux) read(name string) string { return t.do("capture-pane", "-p", "-t", ":="+name) }
func (t *tmux) list() {
	t.do("list-panes", "-a", "-F", "#{pane_id} #{pane_current_command} #{pane_current_path}")
}
func (t *tmux) stop() { _ = t.command(t.argv("kill-server")...).Run() } // it may never have started

func (t *tmux) client(first string) *exec.Cmd {
	if first != "" {
		return t.command(t.argv("new-session", first)...)
	}
	return t.command(t.argv("attach")...)
}

// ask has no wait to use, so it reads until the answer is there, with no pause.
func (t *tmux) ask(name, line, answer string) {
	for t.do("send-keys", "-t", ":="+name, line, "Enter"); !strings.Contains(t.read(name), answer); {
	}
}

func (t *tmux) runTrue(name string, n int) {
	t.ask(name, fmt.Sprintf("true; echo END%d:$?", n), fmt.Sprintf("END%d:0", n))
}

func (t *tmux) keepHistory(lines int) {
	t.write("tmux.conf", fmt.Sprintf("set -g history-limit %d\n", lines))
}

func (t *tmux) pid() int {
	return must(strconv.Atoi(strings.TrimSpace(t.do("display", "-p", "#{pid}"))))
}

func (t *tmux) pids() []int            { return []int{t.pid()} }
func (t *tmux) putsOff() time.Duration { return 0 }
func (t *tmux) close(name string)      { t.do("kill-window", "-t", ":="+name) }

func (t *tmux) readHistory(name string) string {
	return t.do("capture-pane", "-p", "-S", "-", "-t", ":="+name)
}

func (t *tmux) resize(name string, width int) {
	t.do("resize-window", "-t", ":="+name, "-x", strconv.Itoa(width))
}
