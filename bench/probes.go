package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// cpuSeconds is the time that a process's threads have run.
func cpuSeconds(pid int) (total float64) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))) {
		total += must(strconv.ParseFloat(strings.Fields(string(must(os.ReadFile(path))))[0], 64)) / 1e9
	}
	return total
}

// idleCPU is the percentage of a core that a process uses once it has settled.
func idleCPU(pid int) float64 {
	const watched = 3 * time.Second
	time.Sleep(2 * settling)
	before := cpuSeconds(pid)
	time.Sleep(watched)
	return 100 * (cpuSeconds(pid) - before) / watched.Seconds()
}

func procField(pid int, file, field string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)))), "\n"+field+":")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}

func status(pid int, field string) float64 { return procField(pid, "status", field) }

func residentMB(pid int) float64 { return status(pid, "VmRSS") / 1024 }

// proportionalMB is PSS, which divides each page among the processes that share it.
func proportionalMB(pid int) float64 { return procField(pid, "smaps_rollup", "Pss") / 1024 }

// heldMB is the shared memory that a process has open. What it has not mapped is in no resident size.
func heldMB(pid int) float64 {
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	check(err)
	var blocks int64
	for _, path := range descriptors {
		target, _ := os.Readlink(path) // one that has closed since holds nothing
		var info syscall.Stat_t
		if strings.HasPrefix(target, "/memfd:") && syscall.Stat(path, &info) == nil {
			blocks += info.Blocks
		}
	}
	return float64(blocks) * 512 / (1 << 20)
}

func milliseconds(f func()) float64 {
	began := time.Now()
	f()
	return time.Since(began).Seconds() * 1000
}

// medianTime times f, leaving a gap so that each call finds the server as it would be.
func medianTime(n int, f func(i int)) float64 {
	times := make([]float64, n)
	for i := range times {
		time.Sleep(2 * time.Millisecond)
		times[i] = milliseconds(func() { f(i) })
	}
	return median(times)
}

// A gate is a FIFO, by which a pane's script and the trial wait for each other without the multiplexer.
type gate string

func (w *world) gate() gate {
	w.fifos++
	path := filepath.Join(w.dir, fmt.Sprint("fifo", w.fifos))
	check(syscall.Mkfifo(path, 0o600))
	return gate(path)
}

// script is the shell's half of meet.
func (g gate) script() string { return ": <" + string(g) + "; " }

func (g gate) meet() { check(must(os.OpenFile(string(g), os.O_WRONLY, 0)).Close()) }

// A terminal is an attached client, whose output is read as fast as it comes.
type terminal struct {
	cmd    *exec.Cmd
	pty    *os.File
	mu     sync.Mutex // held to stop reading
	wanted []byte
	seen   chan struct{}
}

// attach starts a client, and returns once it has shown text.
func attach(s subject, first, text string) *terminal {
	t := &terminal{cmd: s.client(first), wanted: []byte(text), seen: make(chan struct{}, 1)}
	t.pty = must(pty.StartWithSize(t.cmd, &pty.Winsize{Cols: cols, Rows: rows}))
	go t.read()
	t.await()
	return t
}

func (t *terminal) read() {
	const carried = 32 // so that text is found across two reads
	for buf := make([]byte, 1<<16); ; {
		n, err := t.pty.Read(buf[carried:])
		if err != nil {
			return
		}
		t.mu.Lock()
		if t.wanted != nil && bytes.Contains(buf[carried+1-len(t.wanted):carried+n], t.wanted) {
			t.wanted = nil
			t.seen <- struct{}{}
		}
		t.mu.Unlock()
		copy(buf, buf[n:n+carried])
	}
}

func (t *terminal) await() {
	select {
	case <-t.seen:
	case <-time.After(time.Minute):
		panic("the client never showed what was expected")
	}
}

// until does something, and returns the milliseconds until text is on the terminal.
func (t *terminal) until(text string, do func()) float64 {
	t.mu.Lock()
	t.wanted = []byte(text)
	t.mu.Unlock()
	return milliseconds(func() {
		do()
		t.await()
	})
}

// echoTime is the median time from a key to its echo. Each key is a new character, so no redraw can pass for it.
func (t *terminal) echoTime() float64 {
	times := make([]float64, 40)
	for i := range times {
		key := string(rune(0x410 + i))
		time.Sleep(20 * time.Millisecond)
		times[i] = t.until(key, func() { must(t.pty.WriteString(key)) })
	}
	return median(times)
}

func (t *terminal) close() {
	_ = t.cmd.Process.Kill()
	_ = t.cmd.Wait()
	t.pty.Close()
}
