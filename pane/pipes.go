package pane

import (
	"bytes"
	"os"
	"syscall"
)

// A program on pipes has no terminal, so these stand in for the little that one would do for it.

// openPipes returns our ends and the program's. Its output pipe serves as stdout and stderr.
func openPipes() (output, input, stdout, stdin *os.File, err error) {
	if output, stdout, err = os.Pipe(); err != nil {
		return nil, nil, nil, nil, err
	}
	if stdin, input, err = os.Pipe(); err != nil {
		output.Close()
		stdout.Close()
	}
	return output, input, stdout, stdin, err
}

func withCarriageReturns(output []byte) []byte {
	return bytes.ReplaceAll(output, []byte("\n"), []byte("\r\n"))
}

// pipeInput acts on a lone Ctrl-C or Ctrl-D, and makes a final Return a newline.
func (r *run) pipeInput(data []byte) []byte {
	switch string(data) {
	case "\x03":
		_ = syscall.Kill(-r.pid, syscall.SIGINT) // it may have just ended
		return nil
	case "\x04":
		r.stdin.Close()
		return nil
	}
	if line, isLine := bytes.CutSuffix(data, []byte("\r")); isLine {
		return append(line, '\n')
	}
	return data
}
