package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"
)

const (
	megabyte = 1_000_000
	// shownPane is the first pane of a trial that attaches, and takes the client's size.
	shownPane = "shown"
	typist    = "printf ready; exec cat"
	// settling lets timers and the last output run out before a figure is taken.
	settling = 500 * time.Millisecond
)

func trials(dir string) (all []trial) {
	everyLoad := loads(dir)
	for _, l := range everyLoad {
		all = append(all, floodTrials(l)...)
	}
	all = append(all, waitTrials(everyLoad[1])...)
	plain := func(size int) func() string { return lazily(dir, size, generated(ascii)) }
	longFlood, hugeFlood := plain(30*megabyte), plain(50*megabyte)
	return append(all, []trial{
		{rows: []string{"Burst: 2 MB of ASCII, unwatched"}, rounds: 3, run: flood(plain(2*megabyte), audience{})},
		{rows: []string{"`cat` of 30 MB, attached, s"}, rounds: 5, run: attachedCat(longFlood)},
		{rows: []string{"Key to echo, idle, ms"}, rounds: 5, run: echo("")},
		{rows: []string{"Key to echo beside `yes`, ms"}, rounds: 5, run: echo("exec yes")},
		{rows: []string{"One `read`, whole process, ms", "One `list`, ms", "Send, wait and read, ms"}, rounds: 5, run: calls},
		{rows: []string{"Shell: `run true` in bash, ms"}, rounds: 5, run: runTrue},
		packageRead(python), packageRead(node), packageStream(longFlood),
		{rows: []string{"Web: a request is drawn, ms", "Web: the page, KB"}, rounds: 1, run: webRequest, alone: true},
		{rows: []string{"Web: a viewer of `yes`, KB/s", "Web: of a coloured flood, KB/s", "Web: a viewer that stalls for 20 s adds, MB", "Web: the gateway, MB"}, rounds: 1, run: webCost(everyLoad[1].file), alone: true},
		marksCost("bash"), marksCost("zsh"), marksCost("fish"),
		// Before the many panes: for a while after 1,000 have closed, a start takes up to twice as long.
		{rows: []string{"Cold start to a prompt, ms"}, rounds: 9, run: coldStart},
		memoryTrial("30 panes that each printed 50 MB", 30, func(s subject) { printIn(s, 30, hugeFlood()) }),
		memoryTrial("20 panes of 10,000 lines", 20, func(s subject) { fillHistory(s, 20, 10_000) }),
		{rows: []string{"1,000,000 rows: a drag, CPU seconds", "1,000,000 rows: another pane's slowest `read` meanwhile, ms", "1,000,000 rows: reading them after it, ms"}, rounds: 1, run: drag},
		{rows: []string{"1,000,000 rows: a read's peak memory, over its reply", "1,000,000 rows: that read, ms"}, rounds: 1, run: readAll},
		idle(100), idle(200), idle(1000),
		{rows: []string{"Switching project with 200 panes, key to drawn, ms"}, rounds: 3, run: switchProject},
		{rows: []string{"Agent's report to `agent wait` returning, ms"}, rounds: 9, run: agentWake, alone: true},
		{rows: []string{"Ten hidden `yes`: key to echo, ms", "Ten hidden `yes`: `read`, ms", "Ten hidden `yes`: `list`, ms"}, rounds: 1, run: underLoad},
		{rows: []string{"1 GB past a client that does not read, server's peak MB"}, rounds: 1, run: stalledClient, alone: true},
		{rows: []string{"Keeper: 100 full histories answer after a kill, ms", "Keeper: and after a restart, ms"}, rounds: 3, run: takeOver(100, 10_000), alone: true},
		{rows: []string{"Keeper: an ASCII flood's rate, over that with none"}, rounds: 3, run: keeperCost(flood(longFlood, audience{})), alone: true},
		{rows: []string{"Keeper: key to echo, over that with none"}, rounds: 9, run: keeperCost(echo("")), alone: true},
		{rows: []string{"Keeper: PSS with 100 panes, MB", "Keeper: resident MB", "Keeper: idle CPU, %"}, rounds: 1, run: idleKeeper, alone: true},
	}...)
}

func attachedCat(file func() string) func(subject) []float64 {
	return func(s subject) []float64 {
		start := s.place().gate()
		s.open(shownPane, "echo ready; "+start.script()+"cat "+file()+"; echo @@@@; exec cat")
		t := attach(s, "", "ready")
		defer t.close()
		return []float64{t.until("@@@@", start.meet) / 1000}
	}
}

func echo(neighbour string) func(subject) []float64 {
	return func(s subject) []float64 {
		s.open(shownPane, typist)
		t := attach(s, "", "ready")
		defer t.close()
		if neighbour != "" {
			s.beside(shownPane, neighbour)
		}
		return []float64{t.echoTime()}
	}
}

func callTimes(s subject, pane string, n int) []float64 {
	return []float64{medianTime(n, func(int) { s.read(pane) }), medianTime(n, func(int) { s.list() })}
}

func calls(s subject) []float64 {
	s.open("p", "seq 100; exec bash --norc")
	time.Sleep(settling)
	return append(callTimes(s, "p", 30), medianTime(30, func(i int) { s.ask("p", fmt.Sprintf("echo $((%d+5000))", i), fmt.Sprint(i+5000)) }))
}

func idle(panes int) trial {
	name := fmt.Sprintf("%d idle shells: ", panes)
	rows := []string{name + "MB", name + "CPU, %", name + "threads", name + "`read`, ms", name + "`list`, ms"}
	return trial{rows: rows, rounds: 1, run: func(s subject) []float64 {
		for i := range panes {
			s.open(fmt.Sprint("p", i), "exec sh")
		}
		time.Sleep(s.putsOff())
		cpu := idleCPU(s.pids()...)
		figures := []float64{memoryMB(s.pids()...), cpu, status(s.pid(), "Threads")}
		return append(figures, callTimes(s, "p0", 7)...)
	}}
}

func coldStart(s subject) []float64 {
	var t *terminal
	defer func() { t.close() }()
	return []float64{milliseconds(func() { t = attach(s, "sh", "ready>") })}
}

// agentWake times from an agent's report, written to its terminal, until the waiting process prints.
func agentWake(s subject) []float64 {
	m, reports := s.(*mytty), s.place().gate()
	m.write("agent", "#!/bin/sh\nprintf '\\033]7501;state=working\\a'; exec cat "+string(reports))
	m.write(".config/mytty/agents/bench.toml", fmt.Sprintf("program = %q\n[detect]\nstatus_app = 'bench'\n", m.dir+"/agent"))
	m.ctl("agent", "spawn", "--provider", "bench", "--label", "a", "--task", "work")
	agent := must(os.OpenFile(string(reports), os.O_WRONLY, 0))
	defer agent.Close()
	wait := m.command(m.control, "agent", "wait", "a", "--until", "completed")
	stdout := bufio.NewReader(must(wait.StdoutPipe()))
	check(wait.Start())
	time.Sleep(settling / 5)
	var reply string
	took := milliseconds(func() {
		must(agent.WriteString("\x1b]7501;state=done\a"))
		reply = must(stdout.ReadString('\n'))
	})
	if check(wait.Wait()); !strings.Contains(reply, `"succeeded"`) {
		panic("the wait ended otherwise: " + reply)
	}
	return []float64{took}
}

func underLoad(s subject) []float64 {
	s.open(shownPane, typist)
	t := attach(s, "", "ready")
	defer t.close()
	for i := range 10 {
		s.open(fmt.Sprint("p", i), "exec yes")
	}
	echo := t.echoTime()
	time.Sleep(settling)
	return append([]float64{echo}, callTimes(s, shownPane, 15)...)
}

// stalledClient also checks that the client shows the last screen once it reads again.
func stalledClient(s subject) []float64 {
	start, end := s.place().gate(), s.place().gate()
	s.open(shownPane, "echo ready; "+start.script()+`seq -f %0100.0f 10000 >lines; for i in $(seq 991); do cat lines; done; echo @@@@; `+end.script()+"exec cat")
	t := attach(s, "", "ready")
	defer t.close()
	t.until("@@@@", func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		start.meet()
		end.meet()
	})
	return []float64{status(s.pid(), "VmHWM") / 1024}
}
