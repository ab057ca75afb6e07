package main

// The Python and JavaScript packages, from the checkout. Each program in clients prints one figure.

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

type language struct{ name, program, script string }

var (
	python = language{"Python", "python3", "bench/clients/client.py"}
	node   = language{"Node", "node", "bench/clients/client.mjs"}
)

func (l language) measure(w *world, args ...string) float64 {
	cmd := w.command(append([]string{must(exec.LookPath(l.program)), must(filepath.Abs(l.script))}, args...)...)
	// A version manager's shim needs the caller's PATH.
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "PYTHONPATH="+must(filepath.Abs("ctl/python")), "PYTHONDONTWRITEBYTECODE=1")
	cmd.Stderr = os.Stderr
	return must(strconv.ParseFloat(strings.TrimSpace(string(must(cmd.Output()))), 64))
}

func packageRead(l language) trial {
	return trial{rows: []string{"Packages: `read` from " + l.name + ", ms"}, rounds: 5, run: func(s subject) []float64 {
		s.open("p", "seq 100000000000000000 100000000000000040; exec cat")
		time.Sleep(settling)
		args := []string{"read"}
		if t, isTmux := s.(*tmux); isTmux {
			args = append([]string{"run"}, t.argv("capture-pane", "-p", "-t", ":=p")...)
		}
		return []float64{l.measure(s.place(), args...)}
	}}
}

// packageStream has each client start a cat and follow it to its end. Bytes that were missed do not count.
func packageStream(file func() string) trial {
	rows := []string{"Packages: a stream's rate in Python, over Go's", "Packages: with asyncio", "Packages: in Node"}
	return trial{rows: rows, rounds: 5, alone: true, run: func(s subject) []float64 {
		m, ctx := s.(*mytty), context.Background()
		m.open("stays", "exec cat")
		client, path := &ctl.Client{Socket: m.dir + "/s"}, file()
		var received int
		elapsed := milliseconds(func() {
			cat := must(client.CreatePTY(ctx, ctl.PTYOptions{Argv: []string{"cat", path}}))
			must(cat.Wait(ctx, func(out ctl.Output) { received += len(out.Data) }))
		})
		inGo := float64(received) / elapsed
		return []float64{python.measure(m.world, "stream", path) / inGo, python.measure(m.world, "asyncio", path) / inGo, node.measure(m.world, "stream", path) / inGo}
	}}
}
