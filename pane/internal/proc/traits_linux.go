package proc

import (
	"hash/crc32"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

func toNice(priority int) int { return 20 - priority }

// inheritedLimits leaves out RLIMIT_LOCKS, which is Brand's.
var inheritedLimits = []int{
	unix.RLIMIT_CPU, unix.RLIMIT_FSIZE, unix.RLIMIT_DATA, unix.RLIMIT_STACK, unix.RLIMIT_CORE, unix.RLIMIT_NPROC, unix.RLIMIT_NOFILE,
	unix.RLIMIT_MEMLOCK, unix.RLIMIT_AS, unix.RLIMIT_SIGPENDING, unix.RLIMIT_MSGQUEUE, unix.RLIMIT_NICE, unix.RLIMIT_RTPRIO,
}

func limitOf(pid, resource int) (_ syscall.Rlimit, isKnown bool) {
	var limit unix.Rlimit
	err := unix.Prlimit(pid, resource, nil, &limit)
	return syscall.Rlimit(limit), err == nil
}

// TraitsOf returns what a child of a process would inherit, as far as we can tell.
func TraitsOf(pid int) Traits {
	t := Traits{Nice: niceOf(pid), Limits: map[int]syscall.Rlimit{}}
	_, status, _ := strings.Cut(readProc(pid, "status"), "\nUmask:\t")
	octal, _, _ := strings.Cut(status, "\n")
	if umask, err := strconv.ParseUint(octal, 8, 9); err == nil {
		t.Umask = new(int(umask))
	}
	for _, resource := range inheritedLimits {
		if limit, isKnown := limitOf(pid, resource); isKnown {
			t.Limits[resource] = limit
		}
	}
	if files, isKnown := t.Limits[unix.RLIMIT_NOFILE]; isKnown {
		files.Cur = min(openFilesForChildren(pid), files.Max)
		t.Limits[unix.RLIMIT_NOFILE] = files
	}
	return t
}

// openFilesForChildren allows for Go, whose programs raise their own limit to one below the hard one, and pass on the one they were given.
func openFilesForChildren(pid int) uint64 {
	for pid != os.Getpid() {
		limit, isKnown := limitOf(pid, unix.RLIMIT_NOFILE)
		if isKnown && limit.Cur != limit.Max-1 {
			return limit.Cur
		}
		process, _ := LookUp(pid)
		if !isKnown || process.Parent <= 1 {
			break
		}
		pid = process.Parent
	}
	return openFilesWePassOn()
}

// openFilesWePassOn asks a child, since Go does not tell.
var openFilesWePassOn = sync.OnceValue(func() uint64 {
	const usual = 1024
	said, _ := exec.Command("/bin/sh", "-c", "ulimit -Sn").Output()
	if n, err := strconv.ParseUint(strings.TrimSpace(string(said)), 10, 64); err == nil {
		return n
	}
	return usual
})

// OwnTraits returns what our children inherit, and so the keeper's.
func OwnTraits() Traits { return TraitsOf(os.Getpid()) }

// Brand marks a process and all that it starts from now on, where no new title can overwrite it.
// The mark is its limit of file locks, which Linux stores and does not enforce.
func Brand(pid int, token string) {
	if limit, isKnown := limitOf(pid, unix.RLIMIT_LOCKS); isKnown {
		_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, &unix.Rlimit{Cur: BrandFor(token), Max: limit.Max}, nil) // its environment still tells
	}
}

// BrandFor returns the mark that Brand gives.
func BrandFor(token string) uint64 { return 1<<40 | uint64(crc32.ChecksumIEEE([]byte(token))) }

// BrandOf returns the mark of a process whose environment has been overwritten or is hidden, or else 0.
func BrandOf(pid int, env []string) uint64 {
	isIntact := !slices.ContainsFunc(env, func(entry string) bool { return !strings.Contains(entry, "=") })
	isHidden := env == nil && unix.Access(procPath(pid, "environ"), unix.R_OK) != nil
	if isIntact && !isHidden {
		return 0
	}
	limit, _ := limitOf(pid, unix.RLIMIT_LOCKS)
	return limit.Cur
}
