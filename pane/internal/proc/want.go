package proc

import "golang.org/x/sys/unix"

// Want is what a program that is quiet wants of its input.
type Want int

// The wants.
const (
	WantUnknown Want = iota // the system does not say
	WantsNothing
	WantsInput
	WantsSecret
)

// IsRaw reports whether a terminal passes on each key, and not whole lines.
func IsRaw(settings *unix.Termios) bool { return settings.Lflag&unix.ICANON == 0 }

// HidesLines reports whether a terminal is set as for a password.
func HidesLines(settings *unix.Termios) bool {
	return !IsRaw(settings) && settings.Lflag&unix.ECHO == 0
}

// withSettings refines a want by the terminal's settings, which are all there is to go by when the asker is setuid, as sudo is.
func (w Want) withSettings(settings *unix.Termios) Want {
	if HidesLines(settings) && w != WantsNothing {
		return WantsSecret
	}
	return w
}

// WithoutEcho runs write, which gives a terminal the start of a line, so that the terminal does not echo that.
// A program that reads whole lines sleeps through it, and so never sees the settings change.
func WithoutEcho(master, pid int, write func()) {
	settings := Settings(master)
	if settings == nil || IsRaw(settings) || settings.Lflag&unix.ECHO == 0 {
		write()
		return
	}
	awaitTaken(pid) // an earlier line's Return is still to be echoed
	silent := *settings
	silent.Lflag &^= unix.ECHO
	_ = unix.IoctlSetTermios(master, setTermios, &silent) // if it is gone, so is its echo
	write()
	awaitTaken(pid)
	_ = unix.IoctlSetTermios(master, setTermios, settings)
}
