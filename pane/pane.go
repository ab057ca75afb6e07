// Package pane runs one program on a terminal of its own: it starts the
// program, delivers input, keeps output, and lets callers wait on either.
//
// A Pane outlives its program, so that the last screen and the exit code stay
// readable until Close. It costs one parked goroutine and no thread while idle.
package pane

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shell"
	"github.com/mytty-go/mytty/vt"
)

// Errors that callers tell apart.
var (
	ErrEnded  = errors.New("the program has ended")
	ErrClosed = errors.New("the pane is closed")
	ErrNoPTY  = proc.ErrNoPTY
	// ErrNoDescriptors says that the keeper can hold no more panes.
	ErrNoDescriptors = proc.ErrNoDescriptors
	// ErrStalled is the Reason of a DeliveryError whose terminal stayed full.
	ErrStalled = errors.New("the program is not reading its input")
	// ErrInternal says that a bug, which OnPanic was told of, kept input from being written.
	ErrInternal = errors.New("the input hit a bug in mytty; the server's log has the details")
)

// Options describes a new pane.
type Options struct {
	Program Program
	// Then, if set, takes over the screen when Program ends.
	Then       *Program
	Cols, Rows int
	History    int // rows
	Host       vt.Host
	// Screen, if set, is what an earlier pane's Screen returned. The program starts below it.
	Screen []byte
	// MarksDir, if set, is a folder for the files that have an interactive bash, zsh or fish mark its commands.
	MarksDir string
	// Keeper, if set, starts the programs and keeps the pane for the next server.
	Keeper *Keeper
	// Disk, if set, takes old output that would else stay in memory.
	Disk Disk

	// OnEvent and OnExit are called in the order of the output, with no lock
	// held that a Pane's methods need, Close excepted. Ended means that no
	// program follows.
	OnEvent func(vt.Event)
	OnExit  func(exit Exit, ended bool)
	// OnEventAt, if set, is called in place of OnEvent.
	OnEventAt func(vt.Event, Position)
	// OnCommand, if set, is told in the same way of each command that the shell finishes.
	OnCommand func(Command, Position)
	// BeforeCheckpoint goes with Keeper. Once it returns, no server is told of the events so far again.
	BeforeCheckpoint func()
	// OnActivity is called a few times a second while there is output, and once after.
	OnActivity func()
	// OnPanic is told of a bug, here or in those, that the pane has survived. It may not call the pane.
	OnPanic func(value any, stack []byte)
}

// A Disk is where a pane may write. What it writes is encrypted.
type Disk interface {
	HasRoom() bool
	// NewFile returns an empty file that has no name.
	NewFile() (*os.File, error)
}

// Pane is safe for concurrent use.
type Pane struct {
	opts     Options
	holder   proc.Holder
	token    string // marks the environment of every descendant
	log      outputLog
	dialogue dialogue

	idleAt atomic.Pointer[idleMoment]

	sending sync.Mutex // keeps one caller's keys together
	reading sync.Mutex // held from a read, or an exit, until it is on the screen and has been told of

	mu       sync.Mutex
	term     emulator
	runs     []*run // Program's, then Then's
	exit     *Exit  // Program's
	ended    bool
	closed   bool
	watchers map[chan<- struct{}]struct{}
	pace     pace
	rest     rest

	followers  map[*func()]struct{}
	shell      shell.Tracker
	jobs       jobModes
	bookmark   *bookmark
	unstreamed map[*Stream][]byte // the input that each stream which asked for it has yet to carry

	inputAt, outputAt, escapeAt time.Time
	undecoded                   []byte // the start of a character, in another encoding
	hadInput                    bool
	settling                    bool
	timedFrame                  uint64

	checkpointed place
	marks        []mark // since then
	lastMark     int
	missed       *missed // from Recover until Resume
}

// Start starts the program. An error means that nothing is running.
func Start(opts Options) (*Pane, error) {
	p := newPane(uuid.NewString(), opts)
	if opts.Screen != nil {
		p.showEarlier(opts.Screen)
	}
	if err := p.startFirst(); err != nil {
		p.forget()
		return nil, err
	}
	if opts.Screen != nil && opts.Keeper != nil {
		go p.checkpointNow() // no replay could bring that screen back
	}
	return p, nil
}

func newPane(token string, opts Options) *Pane {
	p := &Pane{
		opts:     opts,
		holder:   proc.Local,
		token:    token,
		term:     emulator{cols: opts.Cols, rows: opts.Rows, history: opts.History, host: opts.Host, onPanic: opts.OnPanic},
		watchers: map[chan<- struct{}]struct{}{},

		unstreamed: map[*Stream][]byte{},
		followers:  map[*func()]struct{}{},
		shell:      shell.Tracker{Secret: secretOf(token)},
	}
	p.opts.Screen = nil
	if opts.Keeper != nil {
		p.holder = opts.Keeper.link
	}
	p.term.reset()
	return p
}

func (p *Pane) startFirst() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inputAt = time.Now() // a first read waits for the first output, as it would for an answer
	if err := p.openLog(); err != nil {
		return fmt.Errorf("cannot make a log for its output: %w", err)
	}
	return p.startRun(p.opts.Program)
}

func (p *Pane) current() *run { return p.runs[len(p.runs)-1] }

// Info is a pane's state, apart from its screen.
type Info struct {
	PID, FirstPID int
	Cols, Rows    int
	Title         string
	Modes         vt.InputModes
	Exit          *Exit // of the first program
	Ended         bool  // nothing runs any more
	HadInput      bool
	Printed       int64 // bytes of output so far
	Progress      vt.Progress
}

// Info returns the current state.
func (p *Pane) Info() Info {
	p.mu.Lock()
	defer p.mu.Unlock()
	cols, rows := p.term.Size()
	info := Info{
		PID: p.current().child.PID, FirstPID: p.runs[0].child.PID, Cols: cols, Rows: rows, Title: p.term.Title(), Modes: p.term.InputModes(),
		Exit: p.exit, Ended: p.ended, HadInput: p.hadInput, Printed: p.log.end,
	}
	if !p.ended {
		info.Progress = p.term.Progress()
	}
	return info
}

// OnPipes reports whether the program has pipes in place of a terminal.
func (p *Pane) OnPipes() bool { return p.opts.Program.Pipes }

// Env returns the environment that the program was given.
func (p *Pane) Env() []string { return p.opts.Program.Env }

// Snapshot returns the screen.
func (p *Pane) Snapshot() vt.Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.term.Snapshot()
}

// Glance is a Snapshot that costs less, and whose numbers of history rows may be from before a resize.
func (p *Pane) Glance() vt.Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.term.Glance()
}

// Past is Scrollback for a history of any length, whose rows are made one by one with no lock held.
func (p *Pane) Past() (history iter.Seq[vt.Line], screen vt.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	screen = p.term.Glance()
	return p.term.Past(), screen
}

// Scrollback returns the screen and, as of the same moment, the history above it.
func (p *Pane) Scrollback() (history []vt.Line, screen vt.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	screen = p.term.Snapshot()
	return p.term.History(screen.HistoryStart, screen.HistoryEnd), screen
}

// Resize changes the size, and tells the program.
func (p *Pane) Resize(cols, rows int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c, r := p.term.Size(); c != cols || r != rows {
		p.change(mark{Cols: cols, Rows: rows})
		p.current().resize(cols, rows, p.term.host)
		p.afterTerminalChange()
	}
}

// SetHost changes what the program is told about the terminal that shows it.
func (p *Pane) SetHost(host vt.Host) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.term.SetHost(host)
	p.afterTerminalChange()
}

// Watch signals changed, without blocking, whenever the screen or the
// program's state may have changed. Give it a buffer of one.
func (p *Pane) Watch(changed chan<- struct{}) (stop func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watchers[changed] = struct{}{}
	return func() { p.unwatch(changed) }
}

func (p *Pane) unwatch(changed chan<- struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.watchers, changed)
}

func (p *Pane) notify() {
	for changed := range p.watchers {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}
