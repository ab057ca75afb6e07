package main

// What output costs, in MB for each second of CPU.

import (
	"cmp"
	"os"
	"strings"
	"time"
)

const (
	floodSize = 20 * megabyte
	// lastLine ends each flood, and a build's wait looks for it.
	lastLine    = "BUILD passed in 000000000042s"
	buildEnding = `^BUILD (passed|failed) in \d+s$`
)

// A load is some output, and a file of it that is made when it is first needed.
type load struct {
	name string
	file func() string
}

// An audience is who follows a flood. With neither, nobody does.
type audience struct {
	wait       []string // the flags of a `wait`. tmux has none, so its flood goes unwatched.
	isAttached bool
}

func floodTrials(l load) []trial {
	name := "Flood: " + l.name
	return []trial{
		{rows: []string{name + ", unwatched"}, rounds: 5, run: flood(l.file, audience{})},
		{rows: []string{name + ", watched"}, rounds: 5, run: flood(l.file, audience{wait: []string{"--text", buildEnding}})},
		{rows: []string{name + ", attached"}, rounds: 5, run: flood(l.file, audience{isAttached: true})},
	}
}

// waitTrials give a flood's rate under each other kind of wait, over its rate under none.
func waitTrials(l load) (trials []trial) {
	for _, wait := range [][]string{
		{"--text", buildEnding, "--new"},
		{"--text", "(?i)build passed", "--fail-text", "panic: |FATAL"},
		{"--text", `[A-Z]{5}\s\w+\s\w+\s\d+`},
		{"--stable", "1"},
	} {
		name := "Waits: " + l.name + " under `" + strings.ReplaceAll(strings.Join(wait, " "), "|", `\|`) + "`, over unwatched"
		trials = append(trials, trial{rows: []string{name}, rounds: 5, alone: true, run: func(s subject) []float64 {
			unwatched := runOn(s.(*mytty).another(), flood(l.file, audience{}))
			return []float64{flood(l.file, audience{wait: wait})(s)[0] / unwatched[0]}
		}})
	}
	return trials
}

// flood counts every process of the multiplexer's, and goes on until the work that it put off is done.
func flood(file func() string, who audience) func(subject) []float64 {
	return func(s subject) []float64 {
		start, end := s.place().gate(), s.place().gate()
		name := "p"
		if who.isAttached {
			name = shownPane
		}
		// Without echo, the answers to a recording's queries add no output.
		s.open(name, "stty -echo; echo ready; "+start.script()+"cat "+file()+`; printf '\033c`+lastLine+`\n'; `+end.script()+"exec sleep 999")
		pids := s.pids()
		if who.isAttached {
			t := attach(s, "", "ready")
			defer t.close()
			pids = append(pids, t.cmd.Process.Pid)
		}
		awaitMatch := func() {}
		if m, isMytty := s.(*mytty); isMytty && who.wait != nil {
			awaitMatch = m.startWait(name, who.wait)
		}
		time.Sleep(settling / 5)
		before := cpuSeconds(pids...)
		start.meet()
		end.meet()
		awaitMatch()
		s.read(name)
		time.Sleep(s.putsOff())
		return []float64{float64(must(os.Stat(file())).Size()) / megabyte / (cpuSeconds(pids...) - before)}
	}
}

func (m *mytty) startWait(pane string, flags []string) (awaitMatch func()) {
	var reply strings.Builder
	wait := m.command(append([]string{m.control, "wait", pane, "--timeout", "300"}, flags...)...)
	wait.Stdout = &reply
	check(wait.Start())
	return func() {
		if err := wait.Wait(); err != nil || !strings.Contains(reply.String(), lastLine) {
			panic("the wait ended otherwise: " + cmp.Or(reply.String(), "with nothing"))
		}
	}
}
