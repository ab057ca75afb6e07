package vt

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// FuzzWrite runs output through two terminals: one takes it whole, the other
// in pieces, settling as it goes. Each pair of bytes in sizes is a resize.
func FuzzWrite(f *testing.F) {
	f.Add([]byte(strings.Join(sampleText, "\r\n")), []byte{4, 2, 0, 0, 11, 5})
	f.Add([]byte("\x1b[?69h\x1b[2;4s\x1b[2;3r\x1b[?6h\x1b[4h世界世界\x1b[2S\x1b[L\x1b[3@\x1b[P\x1b[9b"), []byte{5, 3})
	f.Add([]byte("世界\x1b[?1049h\x1b[?2026h\x1b[?7l世❤\ufe0f\x1b[?1049l\x1b[-1@\x1b[99999999999X"), []byte{0, 0, 2, 1})
	f.Add([]byte("\x1b]7501;state=done:msg=aGk=\a\x1b]52;c;aGk=\a\x1b]7;file:///a\a\x1b]4;1;?\a\x1bP+q544e\x1b\\"), []byte{})
	for controls := range slices.Chunk(sampleControls, 6) {
		f.Add([]byte(strings.Join(controls, "a世")), []byte{3, 2, 6, 1})
	}
	f.Fuzz(func(t *testing.T, out, sizes []byte) {
		out, sizes = out[:min(len(out), 1024)], sizes[:min(len(sizes), 12)]
		whole, split := New(7, 4, 5), New(7, 4, 5)
		parts := len(sizes)/2 + 1
		for i := range parts {
			part := out[len(out)*i/parts : len(out)*(i+1)/parts]
			write(whole, string(part))
			for piece := range slices.Chunk(part, 1+len(out)%5) {
				write(split, string(piece))
				split.Settle()
			}
			checkInvariants(t, whole)
			if i < parts-1 {
				cols, rows := 1+int(sizes[2*i]%20), 1+int(sizes[2*i+1]%8)
				whole.Resize(cols, rows)
				split.Resize(cols, rows)
			}
		}
		equal(t, observe(split), observe(whole))
		whole.Release()
		checkInvariants(t, whole)
	})
}

// FuzzDecodeInput checks that decoding always advances, that an item once
// decided does not depend on what follows, and that whatever comes out can be encoded.
func FuzzDecodeInput(f *testing.F) {
	for i, seed := range []string{
		"a世\x1b\x1b[A\x1bOP\x1bx", "\x1b[97:65:98;6:2;65u\x1b[27;5;13~", "\x1b[<0;1;2M\x1b[M !!",
		"\x1b]11;rgb:0/0/0\x1b\\\x1bP>|x\x1b\\\x1b[?62c", "\x1b[200~\x1b[201~\x1b[I\xff",
	} {
		f.Add([]byte(seed), byte(i*7))
	}
	f.Fuzz(func(t *testing.T, data []byte, flags byte) {
		m := InputModes{Kitty: int(flags & 31), ModifyOtherKeys: int(flags >> 5 % 3), Mouse: MouseMotion, BracketedPaste: true}
		for rest := data; len(rest) > 0; {
			in, n := DecodeInput(rest, true)
			if n < 1 || n > len(rest) {
				t.Fatalf("took %d bytes of %q", n, rest)
			}
			for end := range min(len(rest), 32) + 1 {
				if early, size := DecodeInput(rest[:end], false); size > 0 && (size != n || early != in) {
					t.Fatalf("%q is %+v, but its first %d bytes are %+v", rest, in, end, early)
				}
			}
			if in.Kind == MouseInput {
				if report := m.AppendMouse(nil, in.Mouse, DefaultHost()); len(report) > 0 && slices.Min(report[1:]) < ' ' {
					t.Fatalf("%q became %q", rest[:n], report)
				}
			} else if (in.Kind == KeyInput || in.Kind == TextInput) && in.Key.String() == "" {
				t.Fatalf("%q has no name", rest[:n])
			}
			rest = rest[n:]
		}
		if typed := m.AppendTyped(nil, data); len(typed) > 20*len(data) {
			t.Fatalf("%q grew into %q", data, typed)
		}
		pasted := m.AppendPaste(nil, data)
		equal(t, bytes.Index(pasted, []byte(PasteEnd)), len(pasted)-len(PasteEnd))
	})
}
