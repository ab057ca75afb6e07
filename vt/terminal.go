// Package vt is a terminal emulator without I/O: bytes become a screen and a
// history, and keys become bytes. It starts no goroutine and reads no clock.
//
// The layers are the parser (parser.go), the operations that sequences name
// (csi.go, edit.go, osc.go and their neighbours) and the screen (screen.go),
// whose cells live in vt10x (grid.go). Rows leave the package as Lines.
package vt

// DefaultHistory is the number of scrolled-off rows that a Terminal keeps.
const DefaultHistory = 10000

// Terminal is one emulated terminal. It is not safe for concurrent use.
type Terminal struct {
	cols, rows int
	parser     parser
	tables     tables
	history    history
	transcript *Transcript // takes the place of history, if set

	lookouts  []*Lookout
	printedTo place  // the cursor, as the last text left it
	cluster   []byte // a buffer for joining
	passing   []byte // a buffer for glimpses

	primary *screen
	screen  *screen // primary, or the alternate screen while that is shown
	// alternateSaved is the alternate screen's DECSC while that screen is away.
	alternateSaved cursor

	cur      cursor
	margins  margins
	tabStops []bool
	lastRune rune // what REP repeats
	modes    modes
	shape    int // DECSCUSR parameter

	// penID caches the interned cur.pen; zero means "look it up".
	penID uint32

	held      *Snapshot // the last whole frame, during synchronized output
	frames    uint64    // counts the frames that were held
	title     string
	titles    []string // XTWINOPS title stack
	directory string
	host      Host
	colors    *Colors // nil if the program has changed none
	copies    copies
	progress  Progress
	draft     draft

	shellModes   *shellModes // as of its last command, if it has marked one
	modeRequests int
	prompt       openPrompt

	replies    []byte
	events     []Event
	eventBytes int
	marks      []Mark // of the last Write
}

// New returns a blank terminal that keeps historyRows scrolled-off rows.
func New(cols, rows, historyRows int) *Terminal {
	t := new(Terminal)
	t.init(cols, rows, historyRows)
	return t
}

// init works in place, because the screens point into t.
func (t *Terminal) init(cols, rows, historyRows int) {
	*t = Terminal{cols: max(cols, 1), rows: max(rows, 1), host: DefaultHost()}
	t.history.limit = max(historyRows, 0)
	t.hardReset()
}

// Size returns the columns and rows.
func (t *Terminal) Size() (cols, rows int) { return t.cols, t.rows }

// Title returns the title that the program set, free of control characters.
func (t *Terminal) Title() string { return t.title }

// Directory returns the path last reported with OSC 7.
func (t *Terminal) Directory() string { return t.directory }

// Settle hands every edited row to vt10x and frees the edit buffers.
// Call it when output pauses; it changes nothing that can be read.
func (t *Terminal) Settle() {
	t.primary.settle()
	t.screen.settle()
}

// OnAlternate reports whether the alternate screen is shown.
func (t *Terminal) OnAlternate() bool { return t.screen != t.primary }

// softReset is DECSTR. Like xterm, it leaves autowrap on.
func (t *Terminal) softReset() {
	t.resetDrawing()
	t.screen.saved = cursor{}
	t.modes.AppCursor, t.modes.AppKeypad, t.modes.ModifyOtherKeys = false, false, 0
}

// resetDrawing resets all that decides how text lands, apart from the cursor's place.
func (t *Terminal) resetDrawing() {
	t.cur = cursor{x: t.cur.x, y: t.cur.y, pendingWrap: t.cur.pendingWrap}
	t.penID, t.shape = 0, 0
	t.resetMargins()
	m := &t.modes
	m.cursorVisible, m.autowrap = true, true
	m.insert, m.reverseWrap, m.freeReverseWrap, m.sideMargins = false, false, false, false
}

// hardReset is RIS. History survives it; only ED 3 clears that.
func (t *Terminal) hardReset() {
	t.glimpse()
	t.tables = newTables()
	t.primary = newScreen(&t.tables, t.cols, t.rows)
	t.screen = t.primary
	t.endHistoryLine()
	t.cur, t.held = cursor{}, nil
	t.forgetProgram()
}

// forgetProgram resets all that RIS and Release both do.
func (t *Terminal) forgetProgram() {
	t.softReset()
	t.modes = defaultModes()
	t.modeRequests++
	t.alternateSaved, t.lastRune = cursor{}, 0
	t.tabStops, t.titles = nil, nil
	t.colors, t.copies, t.progress, t.draft = nil, copies{}, Progress{}, draft{}
	t.shellModes, t.prompt = nil, openPrompt{}
	t.fitTabStops()
	t.setTitle("")
}
