package keeper

import (
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/shared"
)

// A drain reads programs' output into their logs while no server does. A terminal holds only some 19 KB.
type drain struct {
	sources []unix.PollFd // the first says when to stop
	logOf   map[int32]int // a source's log, as a descriptor
	opened  map[int]*shared.Log
}

// drain starts draining. The keeper must leave its descriptors alone until stop has returned.
func (k *keeper) drain() (stop func()) {
	stopping, stopper, err := os.Pipe()
	if err != nil {
		k.log.Error("cannot drain the terminals, so their programs wait", "error", err)
		return func() {}
	}
	d := &drain{logOf: map[int32]int{}, opened: map[int]*shared.Log{}}
	d.watch(int(stopping.Fd()))
	for _, owner := range k.owners {
		for name, p := range owner.children {
			output, isOpen := owner.files[name+outputEnd]
			log, hasLog := owner.files[p.log]
			if isOpen && hasLog {
				d.watch(output)
				d.logOf[int32(output)] = log
			}
		}
	}
	stopped := make(chan struct{})
	go func() {
		defer contain()
		defer close(stopped)
		d.run()
	}()
	return func() {
		stopper.Close()
		<-stopped
		stopping.Close()
		for _, log := range d.opened {
			log.Close()
		}
	}
}

func (d *drain) watch(fd int) {
	d.sources = append(d.sources, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
}

func (d *drain) run() {
	for {
		_, err := unix.Poll(d.sources, -1)
		if err == unix.EINTR {
			continue
		}
		if err != nil || d.sources[0].Revents != 0 {
			return
		}
		d.sources = slices.DeleteFunc(d.sources, func(source unix.PollFd) bool { return source.Revents != 0 && !d.read(source.Fd) })
	}
}

// read reads once, and reports whether to go on. A program whose log is full waits for a server.
func (d *drain) read(source int32) bool {
	log := d.open(d.logOf[source])
	if log == nil || log.IsFull() {
		return false
	}
	log.Stamp(time.Now())
	n, err := unix.Read(int(source), log.Room())
	if n > 0 {
		log.Commit(n)
	}
	return n > 0 || err == unix.EAGAIN || err == unix.EINTR
}

func (d *drain) open(fd int) *shared.Log {
	if log := d.opened[fd]; log != nil {
		return log
	}
	duplicate, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	file := os.NewFile(uintptr(duplicate), "log")
	defer file.Close()
	log, err := shared.OpenLog(file)
	if err != nil {
		return nil
	}
	d.opened[fd] = log
	return log
}
