package proc

import (
	"os"
	"syscall"
)

func toNice(priority int) int { return priority }

// TraitsOf returns what a child of a process would inherit. macOS tells neither its umask nor its limits.
func TraitsOf(pid int) Traits { return Traits{Nice: niceOf(pid)} }

// ownUmask is read before any file is made, since reading it changes it.
var ownUmask = func() int {
	umask := syscall.Umask(0o77)
	syscall.Umask(umask)
	return umask
}()

// OwnTraits returns what our children inherit, and so the keeper's.
func OwnTraits() Traits { return Traits{Umask: &ownUmask, Nice: niceOf(os.Getpid())} }

// Brand does nothing: macOS has no mark that one process can give another.
func Brand(int, string) {}

// BrandFor returns a mark that no process has.
func BrandFor(string) uint64 { return 1 }

// BrandOf returns 0.
func BrandOf(int, []string) uint64 { return 0 }
