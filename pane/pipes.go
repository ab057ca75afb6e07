package pane

import (
	"bytes"
	"syscall"
)

// A program on pipes has no terminal, so these stand in for the little that one would do for it.

func withCarriageReturns(output []byte) []byte {
	return bytes.ReplaceAll(output, []byte("\n"), []byte("\r\n"))
}

// pipeInput acts on a lone Ctrl-C or Ctrl-D, and makes a final Return a newline.
func (r *run) pipeInput(data []byte) []byte {
	switch string(data) {
	case "\x03":
		_ = syscall.Kill(-r.child.PID, syscall.SIGINT) // it may have just ended
		return nil
	case "\x04":
		r.child.Input.Close()
		return nil
	}
	if line, isLine := bytes.CutSuffix(data, []byte("\r")); isLine {
		return append(line, '\n')
	}
	return data
}
