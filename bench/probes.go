package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// cpuSeconds is the time that the processes' threads have run.
func cpuSeconds(pids ...int) (total float64) {
	for _, path := range procFiles(pids, "task/*/schedstat") {
		total += must(strconv.ParseFloat(strings.Fields(string(must(os.ReadFile(path))))[0], 64)) / 1e9
	}
	return total
}

func procFiles(pids []int, pattern string) (paths []string) {
	for _, pid := range pids {
		paths = append(paths, must(filepath.Glob(fmt.Sprintf("/proc/%d/%s", pid, pattern)))...)
	}
	return paths
}

// idleCPU is the percentage of a core that processes use once they have settled.
func idleCPU(pids ...int) float64 {
	const watched = 3 * time.Second
	time.Sleep(2 * settling)
	before := cpuSeconds(pids...)
	time.Sleep(watched)
	return 100 * (cpuSeconds(pids...) - before) / watched.Seconds()
}

func procField(pid int, file, field string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)))), "\n"+field+":")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}

func status(pid int, field string) float64 { return procField(pid, "status", field) }

func residentMB(pid int) float64 { return status(pid, "VmRSS") / 1024 }

// proportionalMB is PSS, which divides each page among the processes that share it.
func proportionalMB(pid int) float64 { return procField(pid, "smaps_rollup", "Pss") / 1024 }

// resetPeak has VmHWM start again from what is resident now.
func resetPeak(pid int) { check(os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0)) }

// memoryMB is the processes' PSS, with shared memory counted in full whether it is mapped or not.
func memoryMB(pids ...int) float64 {
	total, _ := unlinkedMB(pids...)
	for _, pid := range pids {
		total += proportionalMB(pid) - procField(pid, "smaps_rollup", "Pss_Shmem")/1024
	}
	return total
}

// unlinkedMB sums the nameless files that processes have open: those in memory or a memory-backed folder, and the rest.
func unlinkedMB(pids ...int) (inMemory, onDisk float64) {
	counted := map[[2]uint64]bool{}
	for _, path := range procFiles(pids, "fd/*") {
		var file unix.Stat_t
		var system unix.Statfs_t
		isOpen := unix.Stat(path, &file) == nil && unix.Statfs(path, &system) == nil
		identity := [2]uint64{uint64(file.Dev), file.Ino} //nolint:unconvert // its type differs by system
		if !isOpen || file.Nlink > 0 || counted[identity] {
			continue
		}
		counted[identity] = true
		const tmpfs = 0x01021994
		if system.Type == tmpfs {
			inMemory += blocksMB(file.Blocks)
		} else {
			onDisk += blocksMB(file.Blocks)
		}
	}
	return inMemory, onDisk
}

func blocksMB(blocks int64) float64 { return float64(blocks) * 512 / (1 << 20) }

// diskMB is a subject's nameless files on disk, and all in its state folder.
func diskMB(s subject) float64 {
	_, total := unlinkedMB(s.pids()...)
	_ = filepath.WalkDir(filepath.Join(s.place().dir, ".local"), func(path string, _ fs.DirEntry, _ error) error {
		var file unix.Stat_t
		if unix.Lstat(path, &file) == nil {
			total += blocksMB(file.Blocks)
		}
		return nil
	})
	return total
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
