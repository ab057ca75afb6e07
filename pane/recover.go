package pane

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/pane/internal/spill"
	"github.com/mytty-go/mytty/vt"
)

// Recover returns the pane that an earlier server left with opts.Keeper under a token. Heard is the last
// event that is known to have been handled. Of opts it takes only the keeper, the disk, the host, the callbacks
// and the program's encoding. Call TellMissed next, and then Resume.
func Recover(token string, heard Position, opts Options) (*Pane, error) {
	k := opts.Keeper
	var programs keptPrograms
	var state keptState
	logFile := k.link.Take(token + "/log")
	if logFile != nil {
		defer logFile.Close()
	}
	if logFile == nil || !k.get(token, programRecord, &programs) || !k.get(token, stateRecord, &state) {
		return nil, errors.New("the keeper does not have it")
	}
	log, err := shared.OpenLog(logFile)
	if err != nil {
		return nil, err
	}
	p := newPane(token, programs.options(opts))
	p.log.Log = log
	p.missed = &missed{}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recoverSpill()
	p.recoverCommands()
	p.replaySafely(state, heard)
	if err := p.recoverRuns(state); err != nil {
		return nil, err
	}
	p.recoverDialogue()
	return p, nil
}

func (k keptPrograms) options(opts Options) Options {
	encoding := opts.Program.Encoding
	opts.Program = k.Program.program()
	opts.Program.Encoding = encoding
	opts.Then = nil
	if k.Then != nil {
		opts.Then = new(k.Then.program())
	}
	opts.Cols, opts.Rows, opts.History = k.Cols, k.Rows, k.History
	opts.MarksDir = k.MarksDir
	return opts
}

func (p *Pane) recoverRuns(state keptState) error {
	p.ended = state.Ended
	p.hadInput = state.HadInput
	p.jobs = state.Jobs
	for n, old := range state.Runs {
		program := p.opts.Program
		if n > 0 {
			program = *p.opts.Then
		}
		child := p.opts.Keeper.link.Child(p.runName(n), program.Pipes)
		if child == nil {
			return errors.New("the keeper does not have its program")
		}
		r := p.addRun(program, child)
		r.launchedAt, r.startedAt = old.LaunchedAt, old.StartedAt
		r.exited, r.exit, r.outputEnd = old.Exited, old.Exit, old.OutputEnd
		r.path, r.loadsMarks = old.Path, old.LoadsMarks
		r.heldStill = old.HeldStill
		r.drew = p.log.end > 0
		if r.startedAt.IsZero() && p.missed.hasStartMark() {
			r.startedAt = time.Now()
		}
	}
	if len(p.runs) == 0 {
		return errors.New("it never had a program")
	}
	if first := p.runs[0]; first.exited {
		p.exit = &first.exit
	}
	return nil
}

func (p *Pane) recoverSpill() {
	var key []byte
	file := p.opts.Keeper.link.Take(p.spillName())
	if file != nil && p.opts.Keeper.get(p.token, spillRecord, &key) {
		p.log.spill, _ = spill.Open(file, key) // with a damaged key there is none
	}
	p.rest.lastAt = p.log.Spilled.Load()
}

func (p *Pane) recoverDialogue() {
	var old keptDialogue
	if !p.opts.Keeper.get(p.token, dialogueRecord, &old) {
		return
	}
	p.dialogue.offset = old.Offset
	// Without its transcript, it still goes on from the right place.
	if transcript, err := vt.RestoreTranscript(old.Transcript); err == nil {
		p.dialogue.transcript = transcript
		p.dialogue.handed = old.Handed
	}
}

// loadCheckpoint puts the newest one that is whole on the terminal. With none, the replay starts from the oldest output.
func (p *Pane) loadCheckpoint(history *os.File) {
	use := func(data []byte) error {
		at, terminal, err := openCheckpoint(data)
		isNewer := at.Offset > p.checkpointed.Offset || at.Mark > p.checkpointed.Mark || p.checkpointed.Size == 0
		if err == nil && isNewer {
			p.checkpointed = at
			p.term.Terminal = terminal
		}
		return err
	}
	var historyErr, screenErr error
	if history != nil {
		historyErr = shared.ReadBlob(history, use)
	} else if p.log.spill != nil {
		historyErr = useSpilled(p.log.spill, use)
	}
	var screen []byte
	if p.opts.Keeper.get(p.token, screenRecord, &screen) {
		screenErr = use(screen)
	}
	if err := errors.Join(historyErr, screenErr); err != nil {
		slog.Warn("a pane's checkpoint is damaged, which may cost its history", "error", err)
	}
	p.term.cols, p.term.rows = p.term.Size()
	p.term.SetHost(p.opts.Host)
	p.term.TakeReplies()
	p.log.end = max(p.checkpointed.Offset, p.log.Start())
	p.lastMark = p.checkpointed.Mark
	p.undecoded = p.checkpointed.Undecoded
}

func useSpilled(file *spill.File, use func(checkpoint []byte) error) error {
	data, err := file.Checkpoint()
	if errors.Is(err, io.EOF) { // the pane has had no history
		return nil
	} else if err != nil {
		return err
	}
	return use(data)
}

// TellMissed tells of the events in a recovered pane's output that no server has handled, as far as
// they had been printed by a moment. After Resume it does nothing.
func (p *Pane) TellMissed(printedBy time.Time) {
	defer p.contain()
	p.mu.Lock()
	missed := p.missed
	p.mu.Unlock()
	if missed == nil {
		return
	}
	p.reading.Lock()
	defer p.reading.Unlock()
	for _, e := range missed.takeUpTo(printedBy) {
		p.tell(e.event, e.at)
	}
}

// Resume follows TellMissed, and has the pane go on as any other. It tells of every exit, also one that an earlier server told of.
func (p *Pane) Resume() {
	defer p.contain()
	p.reading.Lock()
	defer p.reading.Unlock()
	missed := p.missed
	runs, ended := p.resumeRuns(missed.replies)
	for n, r := range runs {
		if r.exited {
			p.opts.OnExit(r.exit, ended && n == len(runs)-1)
		}
		p.follow(r)
	}
	if missed.gaveUp {
		p.checkpoint()
		p.log.Strikes.Store(0)
	}
}

// resumeRuns writes what the program is owed, and returns the runs that were recovered.
func (p *Pane) resumeRuns(replies []byte) (recovered []*run, ended bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.missed = nil
	recovered = p.runs
	r := p.current()
	r.resize(p.term.cols, p.term.rows, p.term.host) // in case the last server died before it could
	var queued []byte
	if p.opts.Keeper.get(p.token, inputRecord, &queued) {
		p.opts.Keeper.Write(map[string][]byte{recordKey(p.token, inputRecord): nil})
		r.input.add(queued, maxQueued)
	}
	p.log.Answered.Store(p.log.end)
	if len(replies) > 0 && !p.OnPipes() {
		r.input.reply(replies)
	}
	if r.exited && !p.ended {
		p.startNext(r.child.TakeUnread())
	}
	p.afterTerminalChange()
	return recovered, p.ended
}
