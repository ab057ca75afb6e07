package pane

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/vt"
)

// TokenVariable names the variable by which a pane's orphans are recognised.
// A process that should outlive the pane it was started from must not have it.
const TokenVariable = "MYTTY_PANE_TOKEN"

// Program is something to run.
type Program struct {
	Argv []string
	Dir  string
	Env  []string
	User *syscall.Credential // nil for our own

	// Pipes gives it pipes, with stderr merged, in place of a terminal. It still has a screen.
	Pipes    bool
	Encoding encoding.Encoding // of its output; nil for UTF-8

	// Prompts says that it is a shell, and so worth waiting for until it draws.
	Prompts bool
	// marked says that it prints startMark once its start-up files have run.
	marked bool
	// traits are those that it is to have unlike its holder.
	traits proc.Traits
}

// AsChildOf returns the program with the umask, limits and priority of a process. Either of pid and umask may be unknown.
func (program Program) AsChildOf(pid int, umask *int) Program {
	var wanted proc.Traits
	if pid != 0 {
		wanted = proc.TraitsOf(pid)
	}
	wanted.Umask = cmp.Or(umask, wanted.Umask)
	program.traits = wanted.Unlike(proc.OwnTraits())
	return program
}

// startMark is OSC 133 C, "command output starts", as printf takes it.
const startMark = `\033]133;C\007`

// ShellCommand returns shell set to run text. The text is an argument and is
// never typed, so start-up files cannot eat it and history never sees it.
func ShellCommand(shell Program, text string) Program {
	shell.Argv = []string{shell.Argv[0], "-c", "printf '" + startMark + "'\n" + text}
	shell.Prompts, shell.marked = false, true
	return shell
}

// A run is one process and the terminal that it was started on.
type run struct {
	program Program
	child   *proc.Child
	raw     syscall.RawConn // of the child's output
	input   inputQueue

	path       string
	loadsMarks bool

	// Guarded by the pane's lock.
	launchedAt, startedAt time.Time // startedAt is zero until the start mark
	drew, ready           bool
	exited, drained       bool
	heldStill             bool // Signal has stopped it
	exit                  Exit
	outputEnd             int64 // the log's end when it exited
	lineLength            int   // input since the last line end, in line mode
}

// startRun is the one place where a pane's process starts. The pane is locked.
func (p *Pane) startRun(program Program) error {
	path, err := lookPath(program)
	if err != nil {
		return err
	}
	cols, rows := p.term.Size()
	argv, env, loadsMarks := p.withMarks(program, path)
	spec := proc.Spec{
		Name: p.runName(len(p.runs)), Log: p.logName(),
		Path: path, Argv: argv, Dir: program.Dir, User: program.User, Pipes: program.Pipes,
		Env:         append(slices.Clip(env), TokenVariable+"="+p.token),
		Size:        windowSize(cols, rows, p.term.host),
		KeepsUnread: len(p.runs) == 0 && p.opts.Then != nil,
	}
	// One that cannot start is tried as it is, so that the system's own reason comes back.
	if !program.traits.IsEmpty() && program.Check() == nil {
		spec = spec.With(program.traits)
	}
	child, err := p.holder.Start(spec)
	if err != nil {
		return err
	}
	proc.Brand(child.PID, p.token)
	r := p.addRun(program, child)
	r.path, r.loadsMarks = path, loadsMarks
	r.launchedAt = time.Now()
	if !program.marked {
		r.startedAt = r.launchedAt
	}
	p.keepState()
	p.follow(r)
	return nil
}

func (p *Pane) addRun(program Program, child *proc.Child) *run {
	r := &run{program: program, child: child}
	r.ready = program.Pipes // a pipe never discards input
	// These fail only for a nil file.
	r.raw, _ = child.Output.SyscallConn()
	r.input.raw, _ = child.Input.SyscallConn()
	r.input.onPanic = p.opts.OnPanic
	p.runs = append(p.runs, r)
	return r
}

// follow reads a run's output, and waits for its exit unless that is known.
func (p *Pane) follow(r *run) {
	trimSoon() // a start or a replay leaves much garbage
	onExit := func(exit proc.Exit) { p.finishRun(r, Exit(exit)) }
	if r.exited {
		onExit = func(proc.Exit) {}
		r.input.abort(ErrEnded)
	}
	r.child.OnStop = func() { go p.continueIfStopped(r) }
	p.holder.Adopt(r.child, onExit)
	r.child.OnStop() // that may have happened before anyone listened
	go p.readUntilEOF(r)
}

// control runs f on the terminal, unless that has been closed.
func (r *run) control(f func(fd int)) { _ = r.raw.Control(func(fd uintptr) { f(int(fd)) }) }

func windowSize(cols, rows int, host vt.Host) unix.Winsize {
	return unix.Winsize{Col: uint16(cols), Row: uint16(rows), Xpixel: uint16(cols * host.CellWidth), Ypixel: uint16(rows * host.CellHeight)}
}

func (r *run) resize(cols, rows int, host vt.Host) {
	size := windowSize(cols, rows, host)
	r.control(func(fd int) { _ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &size) })
}

// Check returns why the program could not be started, as far as that can be told without starting it.
func (program Program) Check() error {
	path, err := lookPath(program)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(program.Dir, path)
	}
	if !isExecutable(path) {
		return fmt.Errorf("cannot start %s: it is not an executable file", program.Argv[0])
	}
	return nil
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && info.Mode()&0o111 != 0
}

// lookPath finds the program as its own environment and directory would, not ours.
func lookPath(program Program) (string, error) {
	name := program.Argv[0]
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, dir := range filepath.SplitList(cmp.Or(Getenv(program.Env, "PATH"), "/usr/bin:/bin")) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(program.Dir, dir)
		}
		path := filepath.Join(dir, name)
		if isExecutable(path) {
			return path, nil
		}
	}
	return "", fmt.Errorf("cannot start %s: not found on PATH", name)
}

// Getenv returns a variable's value in env.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value
		}
	}
	return ""
}
