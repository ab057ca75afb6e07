package rig

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/mytty-go/mytty/e2e/internal/check"
)

// StartOwnCopy starts the rig's server from a copy of the programs, and returns the path of that mytty.
func (r *Rig) StartOwnCopy() string {
	r.T.Helper()
	program := r.ownCopy()
	Must(r.T, os.Mkdir(filepath.Dir(program), 0o700))
	// By cp, since a file that this process has open for writing cannot be run while another test forks.
	check.Equal(r.T, r.Run("cp", Bin+"/mytty", Bin+"/mytty-ctl", filepath.Dir(program)), Result{})
	check.Equal(r.T, r.Run(program, "server", "start"), Result{})
	return program
}

func (r *Rig) ownCopy() string { return filepath.Join(r.Home, "own", "mytty") }

// Outage kills a server that StartOwnCopy started, and holds the next one back until end is called.
func (r *Rig) Outage() (end func()) {
	r.T.Helper()
	program, gate := r.ownCopy(), r.ownCopy()+".gate"
	Must(r.T, syscall.Mkfifo(gate, 0o600))
	Must(r.T, os.Rename(program, program+".real"))
	script := "#!/bin/sh\nread go < \"$0.gate\"; rm \"$0.gate\"; mv \"$0.real\" \"$0\"; exec \"$0\" \"$@\"\n"
	check.Equal(r.T, r.Run("sh", "-c", `printf %s "$1" > "$0"; chmod +x "$0"`, program, script), Result{})
	r.end(r.Status().PID, syscall.SIGKILL)
	var opener *os.File
	check.Eventually(r.T, func() (err error) {
		opener, err = os.OpenFile(gate, os.O_WRONLY|syscall.O_NONBLOCK, 0) // which fails until there is a reader
		return err
	})
	r.T.Cleanup(func() { opener.Close() })
	return func() {
		r.T.Helper()
		Must(r.T, opener.Close())
		r.Status()
	}
}

// Log returns what the rig's servers and keepers have logged.
func (r *Rig) Log() string {
	r.T.Helper()
	log, err := os.ReadFile(filepath.Join(filepath.Dir(r.SavedPath()), "server.log"))
	Must(r.T, err)
	return string(log)
}

// Background starts a command, and returns a function that waits for its end.
func (r *Rig) Background(program string, args ...string) (finish func() Result) {
	result := make(chan Result, 1)
	go func() { result <- r.Run(program, args...) }()
	return func() Result { return <-result }
}

// AwaitFile returns once a file, at a path taken from Dir, exists.
func (r *Rig) AwaitFile(name string) {
	r.T.Helper()
	check.Eventually(r.T, func() error {
		_, err := os.Stat(filepath.Join(r.Dir, name))
		return err
	})
}
