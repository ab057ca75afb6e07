package vt

import (
	"slices"
	"strings"
)

// Zone is the part of a shell's dialogue that a cell belongs to, as OSC 133 marks them out.
// It is stored among a style's attributes, so it follows its text through history and reflow.
type Zone uint8

// The zones.
const (
	OutputZone Zone = iota // all that no mark has claimed
	PromptZone
	AsideZone // a right-hand prompt, or one that continues a command
	InputZone
)

func (a Attrs) zone() Zone            { return Zone(a & zoneMask >> zoneShift) }
func (a Attrs) withZone(z Zone) Attrs { return a&^zoneMask | Attrs(z)<<zoneShift }

// A Mark is an OSC 133, with its place in the output.
type Mark struct {
	Body  string // such as "A" or "D;0"
	Rest  int    // the bytes that followed it in its Write
	Typed string // for "C", what Typed returned just before
}

// Marks returns those that the last Write finished.
func (t *Terminal) Marks() []Mark { return t.marks }

func (t *Terminal) shellMark(body string) {
	t.emit(Event{Kind: ShellMark, Text: body})
	mark := Mark{Body: body, Rest: len(t.parser.rest)}
	fields := strings.Split(body, ";")
	t.followShell(fields)
	switch fields[0] {
	case "A", "P":
		isAside := slices.ContainsFunc(fields, func(f string) bool { return f == "k=s" || f == "k=c" || f == "k=r" })
		if isAside {
			t.enterZone(AsideZone)
		} else {
			t.beginPrompt()
			t.enterZone(PromptZone)
		}
	case "B":
		t.prompt.isRewrapped = false
		t.claimRedrawnPrompt()
		t.enterZone(InputZone)
	case "C":
		mark.Typed = t.Typed()
		t.enterZone(OutputZone)
		t.prompt = openPrompt{}
	case "D", "E":
		t.enterZone(OutputZone)
		t.prompt = openPrompt{}
	}
	t.marks = append(t.marks, mark)
}

func (t *Terminal) enterZone(z Zone) {
	t.cur.pen.Attrs = t.cur.pen.Attrs.withZone(z)
	t.penID = 0
}

// claimRedrawnPrompt is for readline, which redraws the last row of a prompt without the mark that began it.
func (t *Terminal) claimRedrawnPrompt() {
	if t.cur.pen.Attrs.zone() != InputZone {
		return
	}
	t.reclaim()
	cells := t.screen.edit(t.cur.y, 0).cells
	for x := range min(t.cur.x, len(cells)) {
		style := t.tables.styles.values[cells[x].style]
		if style.Attrs.zone() == InputZone {
			style.Attrs = style.Attrs.withZone(PromptZone)
			cells[x].style = t.tables.styleID(style)
		}
	}
}

// maxTypedRows bounds the work that one mark can ask for.
const maxTypedRows = 100

// Typed returns what stands at a shell's prompt, from there to the end of the cursor's line.
// It is empty unless the shell has marked that input is under way.
func (t *Terminal) Typed() string {
	if t.cur.pen.Attrs.zone() != InputZone {
		return ""
	}
	var rows []string
	last := t.cur.y // fish may leave rows of an earlier command below that
	for last < t.rows-1 && t.screen.rows[last].wrapped {
		last++
	}
	for y := last; y > last-maxTypedRows && y >= -t.history.len(); y-- {
		line := t.lineAt(y)
		text, hasPrompt := inputIn(line)
		if !line.Wrapped() {
			text = strings.TrimRight(text, " ") + "\n"
		}
		rows = append(rows, text)
		if hasPrompt {
			break
		}
	}
	slices.Reverse(rows)
	return strings.TrimRight(strings.Join(rows, ""), " \n")
}

// lineAt returns a row of the screen or, above the first, of the history.
func (t *Terminal) lineAt(y int) Line {
	if y < 0 {
		return t.history.line(t.history.end + y)
	}
	return Line(t.screen.pack(nil, y, t.screen.rows[y].wrapped))
}

// inputIn returns the input on a row, after any prompt there.
func inputIn(line Line) (text string, hasPrompt bool) {
	var input []byte
	for c, zone := range line.Zoned() {
		switch {
		case zone == PromptZone:
			input = input[:0]
			hasPrompt = true
		case zone == InputZone, zone == OutputZone && c.Text == " ": // an editor may skip over a blank
			input = append(input, c.Text...)
		}
	}
	return string(input), hasPrompt
}
