package shell

import "unicode/utf8"

// Line is what the keys say of the line that a shell is reading, or will read next.
type Line struct {
	Enters          int  // lines that were ended, and that no command has started from
	Edited          bool // a key has come since the last of them
	Unsent          int  // about how many characters those keys left
	EndsInSpace     bool
	ByPerson        bool // a person pressed one of those keys
	EnteredByPerson bool // a person ended the last line
	Interrupted     bool // since the last command started
}

const (
	interrupt, quit, suspend = 0x03, 0x1c, 0x1a
	endOfFile, redraw, kill  = 0x04, 0x0c, 0x15
	backspace, del           = 0x08, 0x7f
)

// Note counts some input.
func (l *Line) Note(input []byte, byPerson bool) {
	for _, b := range input {
		switch b {
		case '\r', '\n':
			*l = Line{Enters: l.Enters + 1, EnteredByPerson: byPerson, Interrupted: l.Interrupted}
			continue
		case interrupt, quit, suspend:
			*l = Line{Enters: l.Enters + 1, Interrupted: true}
			continue
		case endOfFile, redraw:
		case kill:
			l.Unsent = 0
		case backspace, del:
			l.Unsent = max(l.Unsent-1, 0)
		default:
			if utf8.RuneStart(b) {
				l.Unsent++
			}
		}
		l.Edited = true
		l.EndsInSpace = b == ' '
		l.ByPerson = l.ByPerson || byPerson
	}
}

// IsTouched reports whether the shell may have input that no mark has accounted for.
func (l Line) IsTouched() bool { return l.Enters > 0 || l.Edited }
