package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// burst is how soon after unbracketed text a Return is taken as part of a paste.
const burst = 120 * time.Millisecond

type keyboard struct{ in *bufio.Reader }

func newKeyboard() keyboard { return keyboard{bufio.NewReader(os.Stdin)} }

// next returns one character or one paste.
func (k keyboard) next() (text string, pasted bool) {
	r, _, err := k.in.ReadRune()
	must(0, err)
	if start, _ := k.in.Peek(min(k.in.Buffered(), 5)); r != '\x1b' || string(start) != "[200~" {
		return string(r), false
	}
	for !strings.HasSuffix(text, "\x1b[201~") {
		text += must(k.in.ReadString('~'))
	}
	return text[5 : len(text)-6], true
}

// await drops input until one of keys comes.
func (k keyboard) await(keys ...string) string {
	for {
		if text, pasted := k.next(); !pasted && slices.Contains(keys, text) {
			return text
		}
	}
}

func (k keyboard) readPrompt() string {
	var box []rune
	var typedAt time.Time
	for {
		fmt.Printf("\r\x1b[K> %.100q", string(box))
		switch text, pasted := k.next(); {
		case pasted:
			box, typedAt = append(box, []rune(text)...), time.Time{}
		case text == "\r" && time.Since(typedAt) < burst:
			box = append(box, '\n')
		case text == "\r" && len(box) > 0:
			say("")
			return string(box)
		case text == "\x15", text == "\x1b":
			box = nil
		case text == "\x7f":
			box = box[:max(len(box)-1, 0)]
		case text >= " ":
			box, typedAt = append(box, []rune(text)...), time.Now()
		}
	}
}
