package proc

import "golang.org/x/sys/unix"

// WantOfTerminal goes by the terminal's settings alone, since macOS does not say what a process waits on.
func WantOfTerminal(_ int, settings *unix.Termios) Want { return WantUnknown.withSettings(settings) }

// WantOfPipe is never known.
func WantOfPipe(_, _ int) Want { return WantUnknown }

// awaitTaken has nothing to wait for: a terminal takes its input within the write.
func awaitTaken(int) {}
