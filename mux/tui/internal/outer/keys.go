package outer

import "fmt"

// InXtermsForm returns a key's bytes as xterm would have sent them, where the same bytes mean another key there.
func (t Terminal) InXtermsForm(key []byte) (xterms string, differs bool) {
	if t.ErasesWithBS && string(key) == "\b" {
		return "\x7f", true
	}
	xterms, differs = dialects[t.name][string(key)]
	return xterms, differs
}

var dialects = map[string]map[string]string{
	"rxvt":  withShiftedFrom(3, map[string]string{}),
	"linux": withShiftedFrom(1, map[string]string{"\x1b\t": "\x1b[Z"}),
	// Ctrl turns an arrow to the application form, which we never ask for.
	"putty": withShiftedFrom(3, map[string]string{
		"\x1bOA": "\x1b[1;5A", "\x1bOB": "\x1b[1;5B", "\x1bOC": "\x1b[1;5C", "\x1bOD": "\x1b[1;5D",
	}),
}

// withShiftedFrom adds the VT220's F13 to F20, which these terminals send for Shift and the function keys from first on.
func withShiftedFrom(first int, keys map[string]string) map[string]string {
	forms := []string{"1;%dP", "1;%dQ", "13;%d~", "1;%dS", "15;%d~", "17;%d~", "18;%d~", "19;%d~", "20;%d~", "21;%d~"}
	const shift, ctrlShift = 2, 6
	for i, code := range []int{25, 26, 28, 29, 31, 32, 33, 34} {
		xterms := "\x1b[" + forms[first-1+i]
		keys[fmt.Sprintf("\x1b[%d~", code)] = fmt.Sprintf(xterms, shift)
		keys[fmt.Sprintf("\x1b[%d^", code)] = fmt.Sprintf(xterms, ctrlShift)
	}
	return keys
}
