package vt

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	esc = 0x1b
	del = 0x7f

	maxParams = 64
	maxParam  = 65535
	// maxString bounds an OSC or DCS, and so a clipboard write. A longer one is dropped whole.
	maxString = 4 << 20
)

type state uint8

const (
	inGround state = iota
	inEscape
	inCSI
	inString
	inStringEscape
	inPrinter
)

// parser follows the DEC state machine, with UTF-8 in place of 8-bit controls.
// All of its state survives between writes, so chunking cannot matter.
type parser struct {
	state   state
	partial []byte // the start of a UTF-8 character
	params
	kind byte // the string's introducer: ] P _ ^ or X
	text []byte
	rest []byte // what follows the sequence being dispatched, in this write
}

// params is what precedes the final byte of a sequence.
type params struct {
	values       [maxParams]int32 // -1 where omitted
	count        int
	colons       uint64 // bit i: value i followed a colon
	prefix       byte
	intermediate byte
	invalid      bool // swallow the sequence without acting on it
}

// get returns parameter i, or fallback if it was omitted.
func (p *params) get(i, fallback int) int {
	if i >= p.count || p.values[i] < 0 {
		return fallback
	}
	return int(p.values[i])
}

// atLeast1 returns parameter i as a count or position, where 0 means 1.
func (p *params) atLeast1(i int) int { return max(p.get(i, 1), 1) }

// subCount returns how many colon-separated values follow parameter i.
func (p *params) subCount(i int) int { return bits.TrailingZeros64(^(p.colons >> uint(i+1))) }

func (p *params) reset() {
	p.count, p.colons, p.prefix, p.intermediate, p.invalid = 0, 0, 0, 0, false
}

// collect takes a byte from 0x20 to 0x3f.
func (p *params) collect(b byte) {
	switch {
	case p.intermediate != 0:
		p.invalid = true
	case b < '0':
		p.intermediate = b
	case b > ';':
		p.invalid = p.invalid || p.count > 0 || p.prefix != 0
		p.prefix = b
	default:
		if p.count == 0 {
			p.count, p.values[0] = 1, -1
		}
		if v := &p.values[p.count-1]; b <= '9' {
			*v = min(max(*v, 0)*10+int32(b-'0'), maxParam)
		} else if p.count == maxParams {
			p.invalid = true
		} else {
			if b == ':' {
				p.colons |= 1 << p.count
			}
			p.values[p.count] = -1
			p.count++
		}
	}
}

// collectNumbers is a quicker collect, for numbers and semicolons at the very start of a CSI. It returns how many bytes it took.
func (p *params) collectNumbers(data []byte) int {
	count, n := 0, 0
	for {
		value, digits := leadingNumber(data[n:])
		p.values[count] = value
		count++
		n += digits
		hasAnother := n < len(data) && data[n] == ';' && count < maxParams
		if !hasAnother {
			break
		}
		n++
	}
	if n > 0 {
		p.count = count
	}
	return n
}

// leadingNumber returns -1 if data starts with no digit.
func leadingNumber(data []byte) (value int32, digits int) {
	for ; digits < len(data) && data[digits]-'0' <= 9; digits++ {
		value = min(value*10+int32(data[digits]-'0'), maxParam)
	}
	if digits == 0 {
		return -1, 0
	}
	return value, digits
}

// Write interprets a program's output. It never fails.
func (t *Terminal) Write(data []byte) (int, error) {
	t.marks = nil
	p, rest := &t.parser, data
	for len(p.partial) > 0 && len(rest) > 0 {
		joined := append(p.partial, rest[0])
		p.partial, rest = nil, rest[1:]
		t.parse(joined)
	}
	t.parse(rest)
	p.rest = nil
	return len(data), nil
}

func (t *Terminal) parse(data []byte) {
	for len(data) > 0 {
		switch t.parser.state {
		case inGround:
			data = t.parseGround(data)
		case inEscape:
			data = t.parseEscape(data)
		case inCSI:
			data = t.parseCSI(data)
		case inString:
			data = t.parseString(data)
		case inPrinter:
			data = t.parsePrinter(data)
		case inStringEscape:
			if data[0] == '\\' {
				data = data[1:]
				t.endString("\x1b\\", data)
			} else {
				t.parser.text = nil
				t.control(esc) // another sequence cancels the string
			}
		}
	}
}

func (t *Terminal) parseGround(data []byte) []byte {
	for len(data) > 0 {
		switch b := data[0]; {
		case b >= ' ' && b < del:
			n := asciiRun(data)
			t.printASCII(data[:n])
			data = data[n:]
		case b == esc:
			if len(data) < 2 || data[1] != '[' {
				t.control(b)
				return data[1:]
			}
			p := &t.parser
			p.reset()
			data = data[2+p.collectNumbers(data[2:]):]
			if len(data) > 0 && data[0] == 'm' { // by far the most common
				t.selectGraphicRendition(&p.params)
				data = data[1:]
				continue
			}
			p.state = inCSI
			data = t.parseCSI(data)
			if p.state != inGround {
				return data
			}
		case b < utf8.RuneSelf:
			t.control(b)
			data = data[1:]
		default:
			if taken := t.printFlood(data); taken > 0 {
				data = data[taken:]
				continue
			}
			r, size := utf8.DecodeRune(data)
			if size == 1 && !utf8.FullRune(data) {
				t.parser.partial = append([]byte(nil), data...)
				return nil
			}
			if size == 1 {
				size = brokenLength(data)
			}
			t.print(r)
			data = data[size:]
		}
	}
	return nil
}

// brokenLength counts the bytes of a character that was cut short, which together make one U+FFFD.
func brokenLength(data []byte) int {
	n := 1
	for n < len(data) && !utf8.FullRune(data[:n+1]) {
		n++
	}
	return n
}

// asciiRun counts the printable ASCII at the start of data, eight bytes at a time.
func asciiRun(data []byte) (n int) {
	for ; n+8 <= len(data); n += 8 {
		// A byte's top bit is set if it is under ' ' or over '~'. Carries disturb only later bytes.
		word := binary.LittleEndian.Uint64(data[n:])
		if others := ((word - ' '*eachByte) | (word + eachByte) | word) & (0x80 * eachByte); others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(data) && data[n]-' ' < del-' ' {
		n++
	}
	return n
}

func (t *Terminal) parseEscape(data []byte) []byte {
	p := &t.parser
	switch b := data[0]; {
	case b < ' ' || b == del:
		t.control(b)
	case b > del:
		p.state = inGround
		return data
	case b < '0':
		p.collect(b)
	case p.intermediate == 0 && b == '[':
		p.state = inCSI
	case p.intermediate == 0 && (b == ']' || b == 'P' || b == '_' || b == '^' || b == 'X'):
		p.state, p.kind, p.text = inString, b, p.text[:0]
	default:
		p.state = inGround
		if !p.invalid {
			t.dispatchEscape(p.intermediate, b)
		}
	}
	return data[1:]
}

func (t *Terminal) parseCSI(data []byte) []byte {
	p := &t.parser
	for i, b := range data {
		switch {
		case b >= ' ' && b < '@':
			p.collect(b)
		case b >= '@' && b < del:
			p.state, p.rest = inGround, data[i+1:]
			if !p.invalid {
				t.dispatchCSI(&p.params, b)
			}
			return data[i+1:]
		case b > del:
			p.state = inGround
			return data[i:]
		default:
			t.control(b)
			return data[i+1:]
		}
	}
	return nil
}

func (t *Terminal) parseString(data []byte) []byte {
	p := &t.parser
	n := unmarkedRun(data)
	if p.invalid = p.invalid || len(p.text)+n > maxString; p.invalid {
		p.text = nil
	} else if p.kind == ']' || p.kind == 'P' {
		p.text = append(p.text, data[:n]...)
	}
	if n == len(data) {
		return nil
	}
	switch b := data[n]; {
	case b == esc:
		p.state = inStringEscape
	case b == '\a' && p.kind == ']':
		t.endString("\a", data[n+1:])
	case b == cancel || b == substitute:
		p.state, p.text = inGround, nil
	}
	return data[n+1:]
}

// endString acts on a finished string. Replies end the way their query did.
func (t *Terminal) endString(terminator string, rest []byte) {
	p := &t.parser
	p.rest = rest
	text := string(p.text)
	if p.state, p.text = inGround, p.text[:0]; cap(p.text) > maxText {
		p.text = nil
	}
	switch {
	case p.invalid:
	case p.kind == ']':
		t.dispatchOSC(text, terminator)
	case p.kind == 'P':
		t.dispatchDCS(text)
	}
}

// printerEnds are MC's own end, and what shows that nobody is going to send it: a reset, or a shell's mark.
var printerEnds = []string{"\x1b[4i", "\x1bc", "\x1b]133;"}

// parsePrinter drops output that is meant for a printer. The parser's text is what may be the start of an end.
func (t *Terminal) parsePrinter(data []byte) []byte {
	p := &t.parser
	for i, b := range data {
		if b == esc {
			p.text = p.text[:0]
		} else if len(p.text) == 0 {
			continue
		}
		p.text = append(p.text, b)
		found := slices.IndexFunc(printerEnds, func(end string) bool { return strings.HasPrefix(end, string(p.text)) })
		if found < 0 {
			p.text = p.text[:0]
		} else if end := printerEnds[found]; len(end) == len(p.text) {
			p.state, p.text = inGround, nil
			t.parse([]byte(end))
			return data[i+1:]
		}
	}
	return nil
}
