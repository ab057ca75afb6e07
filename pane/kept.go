package pane

import (
	"encoding/json"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/mytty-go/mytty/pane/internal/proc"
	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/vt"
)

// What a pane leaves with the keeper, for Recover:
//
//	log         its raw output
//	checkpoint  its terminal as of some offset in the log; the screen record is the same with no history
//	spill       a file of older output, and of the checkpoint when that is not in memory; the record is its key
//	state       its processes, and the marks since that checkpoint
//	program     what it was started with
//	dialogue    what a session has been handed
//	shell       where its shell has got to, and under command/ each of its commands
//	input       what was queued, after a planned restart
//
// A later version must read them, so a field may be added but never changed.

// maxRuns is Options.Program and Options.Then.
const maxRuns = 2

func (p *Pane) runName(n int) string   { return p.token + "/" + strconv.Itoa(n) }
func (p *Pane) logName() string        { return p.token + "/log" }
func (p *Pane) checkpointName() string { return p.token + "/checkpoint" }
func (p *Pane) spillName() string      { return p.token + "/spill" }

type keptPrograms struct {
	Program    keptProgram
	Then       *keptProgram
	Cols, Rows int
	History    int
	MarksDir   string
}

type keptProgram struct {
	Argv, Env              []string
	Dir                    string
	User                   *syscall.Credential
	Pipes, Prompts, Marked bool
	Traits                 proc.Traits
	// Exact has Dir, Argv and Env again, with NULs between, if JSON would change any.
	Exact []byte `json:",omitempty"`
}

func keepProgram(program Program) keptProgram {
	k := keptProgram{
		Argv: program.Argv, Env: program.Env, Dir: program.Dir, User: program.User,
		Pipes: program.Pipes, Prompts: program.Prompts, Marked: program.marked, Traits: program.traits,
	}
	if all := strings.Join(slices.Concat([]string{k.Dir}, k.Argv, k.Env), "\x00"); !utf8.ValidString(all) {
		k.Exact = []byte(all)
	}
	return k
}

func (k keptProgram) program() Program {
	if all := strings.Split(string(k.Exact), "\x00"); len(all) > len(k.Argv) && k.Exact != nil {
		k.Dir, k.Argv, k.Env = all[0], all[1:1+len(k.Argv)], all[1+len(k.Argv):]
	}
	return Program{Argv: k.Argv, Env: k.Env, Dir: k.Dir, User: k.User, Pipes: k.Pipes, Prompts: k.Prompts, marked: k.Marked, traits: k.Traits}
}

type keptState struct {
	Runs            []keptRun
	Ended, HadInput bool
	Cols, Rows      int
	Marks           []mark
	Jobs            jobModes
}

type keptRun struct {
	LaunchedAt, StartedAt time.Time
	Exited                bool
	Exit                  Exit
	OutputEnd             int64
	Path                  string
	LoadsMarks            bool
	HeldStill             bool
}

// A mark is something other than output that changed the terminal, after so much output.
type mark struct {
	Number     int // from 1
	Offset     int64
	Cols, Rows int            `json:",omitempty"` // a new size
	Release    bool           `json:",omitempty"` // the first program made way for the next
	Text       string         `json:",omitempty"` // a message of ours
	Modes      *vt.InputModes `json:",omitempty"` // another job has the terminal
}

// openLog gives a new pane its log, and leaves that and its programs with the keeper.
func (p *Pane) openLog() (err error) {
	k := p.opts.Keeper
	var file *os.File
	if k.PID() != 0 {
		if p.log.Log, file, err = shared.NewLog(); err != nil { // as under a low `ulimit -f`
			slog.Warn("a pane has no shared log, so it ends with this server", "error", err)
		}
	}
	if file == nil {
		p.log.Log, err = shared.NewPrivateLog()
		return err
	}
	defer file.Close()
	k.link.Hold(p.logName(), file)
	programs := keptPrograms{Program: keepProgram(p.opts.Program), Cols: p.opts.Cols, Rows: p.opts.Rows, History: p.opts.History, MarksDir: p.opts.MarksDir}
	if p.opts.Then != nil {
		programs.Then = new(keepProgram(*p.opts.Then))
	}
	p.keep(programRecord, programs)
	return nil
}

// isKept reports whether a next server could take the pane over. The pane is locked.
func (p *Pane) isKept() bool { return p.opts.Keeper.PID() != 0 && !p.closed }

// keep writes one of the pane's records. The pane is locked.
func (p *Pane) keep(record string, value any) {
	if p.isKept() {
		data, _ := json.Marshal(value) // every record can be
		p.opts.Keeper.Write(map[string][]byte{recordKey(p.token, record): data})
	}
}

// keepState is called under the pane's lock, before anyone can act on a change.
func (p *Pane) keepState() {
	state := keptState{Ended: p.ended, HadInput: p.hadInput, Cols: p.term.cols, Rows: p.term.rows, Marks: p.marks, Jobs: p.jobs}
	for _, r := range p.runs {
		state.Runs = append(state.Runs, keptRun{
			LaunchedAt: r.launchedAt, StartedAt: r.startedAt, Exited: r.exited, Exit: r.exit, OutputEnd: r.outputEnd,
			Path: r.path, LoadsMarks: r.loadsMarks, HeldStill: r.heldStill,
		})
	}
	p.keep(stateRecord, state)
}

// change applies a mark to the terminal, and keeps it for a replay. The pane is locked.
func (p *Pane) change(m mark) {
	m.Number = p.lastMark + 1
	m.Offset = p.log.end
	p.apply(m)
	if p.isKept() {
		p.marks = append(p.marks, m)
		p.keepState()
	}
}

func (p *Pane) apply(m mark) {
	p.lastMark = m.Number
	switch {
	case m.Release:
		p.term.Release()
	case m.Modes != nil:
		p.term.SetInputModes(*m.Modes)
	case m.Text != "":
		_, _ = p.term.Write([]byte(m.Text))
	default:
		p.term.Resize(m.Cols, m.Rows)
	}
}

// keptDialogue is a dialogue that has just handed everything over. What came later is in the log.
type keptDialogue struct {
	Offset     int64
	Handed     seen
	Transcript []byte
}

// keepDialogue is called under the dialogue's lock.
func (p *Pane) keepDialogue() {
	if p.opts.Keeper.PID() == 0 {
		return
	}
	d := &p.dialogue
	record := keptDialogue{Offset: d.offset, Handed: d.handed, Transcript: d.transcript.AppendCheckpoint(nil)}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.keep(dialogueRecord, record)
}

// HandOver leaves the input that is still queued to the next server, and locks the pane for good. The process must exit.
func (p *Pane) HandOver() {
	p.mu.Lock()
	queue := &p.current().input
	queue.mu.Lock()
	var unwritten []byte
	for _, in := range queue.items {
		unwritten = append(unwritten, in.data[in.written:]...)
	}
	if len(unwritten) > 0 {
		p.keep(inputRecord, unwritten)
	}
}

// Token names the pane for Recover.
func (p *Pane) Token() string { return p.token }
