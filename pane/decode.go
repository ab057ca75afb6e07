package pane

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// decode returns the UTF-8 for the whole characters at the start of raw, and how much of raw they were.
func decode(enc encoding.Encoding, raw []byte) (text []byte, used int) {
	// No character, and no replacement for a bad byte, grows more than threefold.
	text = make([]byte, 3*len(raw))
	n, used, err := enc.NewDecoder().Transform(text, raw, false)
	if err != nil && err != transform.ErrShortSrc { //nolint:errorlint // transformers return it bare
		used = len(raw)
	}
	return text[:n], used
}
