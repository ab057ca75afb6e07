package proc

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Traits are what a child inherits beside its environment and directory. What is left out comes from the holder.
type Traits struct {
	Umask, Nice *int                   `json:",omitempty"`
	Limits      map[int]syscall.Rlimit `json:",omitempty"` // by resource
}

// IsEmpty reports whether all is left out.
func (t Traits) IsEmpty() bool { return t.Umask == nil && t.Nice == nil && len(t.Limits) == 0 }

// Unlike returns those of t that differ from other's.
func (t Traits) Unlike(other Traits) (differing Traits) {
	differs := func(a, b *int) bool { return a != nil && (b == nil || *a != *b) }
	if differs(t.Umask, other.Umask) {
		differing.Umask = t.Umask
	}
	if differs(t.Nice, other.Nice) {
		differing.Nice = t.Nice
	}
	differing.Limits = map[int]syscall.Rlimit{}
	for resource, limit := range t.Limits {
		if limit != other.Limits[resource] {
			differing.Limits[resource] = limit
		}
	}
	return differing
}

func niceOf(pid int) *int {
	priority, err := unix.Getpriority(unix.PRIO_PROCESS, pid)
	if err != nil {
		return nil
	}
	return new(toNice(priority))
}

// Go can run no code between fork and exec. So a program with other traits than its holder starts
// as this executable, already with its own arguments, and with this variable last.
const becomeVariable = "MYTTY_BECOME="

// With returns a Spec that starts the same program with these traits.
func (spec Spec) With(t Traits) Spec {
	self, err := os.Executable()
	if err != nil || unix.Access(self, unix.X_OK) != nil {
		return spec // an upgrade has removed it
	}
	traits, _ := json.Marshal(t) // they always can be
	spec.Env = append(slices.Clip(spec.Env), becomeVariable+string(traits)+" "+spec.Path)
	spec.Path = self
	return spec
}

// init comes before most other packages', and is on the main thread, whose priority exec keeps.
func init() {
	env := os.Environ()
	if len(env) == 0 || !strings.HasPrefix(env[len(env)-1], becomeVariable) {
		return
	}
	traits, path, _ := strings.Cut(strings.TrimPrefix(env[len(env)-1], becomeVariable), " ")
	var t Traits
	err := json.Unmarshal([]byte(traits), &t)
	if err == nil {
		t.takeOn()
		err = syscall.Exec(path, os.Args, env[:len(env)-1])
	}
	fmt.Fprintf(os.Stderr, "mytty: cannot start %s: %v\n", os.Args[0], err)
	os.Exit(126)
}

// takeOn goes as far as this process may: only root can raise a hard limit or a priority.
func (t Traits) takeOn() {
	if t.Umask != nil {
		syscall.Umask(*t.Umask)
	}
	if t.Nice != nil {
		_ = unix.Setpriority(unix.PRIO_PROCESS, 0, *t.Nice)
	}
	for resource, limit := range t.Limits {
		var own syscall.Rlimit
		if syscall.Setrlimit(resource, &limit) != nil && syscall.Getrlimit(resource, &own) == nil {
			own.Cur = min(limit.Cur, own.Max)
			_ = syscall.Setrlimit(resource, &own)
		}
	}
}
