package proc

import (
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// maxLookedAt bounds the cost of a look at a large build.
const maxLookedAt = 200

func familyOf(root int) (family []Process) {
	Walk(root, func(member Process) bool {
		family = append(family, member)
		return len(family) < maxLookedAt
	})
	return family
}

// WantOfTerminal says what the foreground job wants of the terminal that controls root.
func WantOfTerminal(root int, settings *unix.Termios) Want {
	family := familyOf(root)
	if len(family) == 0 {
		return WantUnknown
	}
	terminal := family[0].terminal
	job := slices.DeleteFunc(slices.Clone(family), func(p Process) bool { return p.Group != family[0].foreground })
	isInput := func(file *unix.Stat_t) bool {
		device := uint64(file.Rdev) //nolint:unconvert // it is narrower on some processors
		return file.Mode&unix.S_IFMT == unix.S_IFCHR && (device == terminal || device == ownTerminal)
	}
	waits := waitsOf(job, isInput)
	want := waits.ofTerminal(IsRaw(settings))
	if want == WantUnknown && hasBlockedReader(terminal) {
		want = WantsInput
	}
	if want == WantsInput && IsRaw(settings) {
		if inner, isRelayed := wantBehindRelay(family, job); isRelayed {
			return inner
		}
	}
	return want.withSettings(settings)
}

// ownTerminal is /dev/tty.
var ownTerminal = unix.Mkdev(5, 0)

// wantBehindRelay is for sudo, apt and script, which always read keys, to pass them to a child on another terminal.
func wantBehindRelay(family, job []Process) (want Want, isRelayed bool) {
	isUnderJob := map[int]bool{}
	for _, member := range job {
		isUnderJob[member.PID] = true
	}
	for _, member := range family {
		if !isUnderJob[member.Parent] {
			continue
		}
		isUnderJob[member.PID] = true
		if member.terminal == 0 || member.terminal == family[0].terminal {
			continue
		}
		var settings *unix.Termios
		withTerminal(member.terminal, func(fd int) { settings = Settings(fd) })
		if settings == nil {
			return WantUnknown, true
		}
		return WantOfTerminal(member.PID, settings), true
	}
	return WantUnknown, false
}

// WantOfPipe says what root and its descendants want of the pipe that we write to.
func WantOfPipe(root, pipe int) Want {
	var ours unix.Stat_t
	if unix.Fstat(pipe, &ours) != nil {
		return WantsNothing
	}
	waits := waitsOf(familyOf(root), func(file *unix.Stat_t) bool { return file.Dev == ours.Dev && file.Ino == ours.Ino })
	unread, _ := unix.IoctlGetInt(pipe, unix.TIOCINQ)
	switch {
	case waits&(reads|watches) != 0 && unread == 0:
		return WantsInput
	case waits&hidden != 0:
		return WantUnknown
	}
	return WantsNothing
}

// withTerminal opens the program's side of a PTY for f, if we may.
func withTerminal(device uint64, f func(fd int)) {
	const ptyMajor = 136
	if unix.Major(device) != ptyMajor {
		return
	}
	fd, err := unix.Open("/dev/pts/"+strconv.Itoa(int(unix.Minor(device))), unix.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(fd) }()
	f(fd)
}

// hasBlockedReader needs no right to trace. A terminal has one reader at a time, so a read of nothing is refused while another sleeps.
func hasBlockedReader(terminal uint64) (isBlocked bool) {
	withTerminal(terminal, func(fd int) {
		_, err := unix.Read(fd, nil)
		isBlocked = err == unix.EAGAIN
	})
	return isBlocked
}

// awaitTaken returns once pid's terminal has dealt with what was written to it. A worker does that, and a poll waits for the worker.
func awaitTaken(pid int) {
	process, _ := LookUp(pid)
	withTerminal(process.terminal, func(fd int) {
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
	})
}
