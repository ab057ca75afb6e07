// Package shell knows interactive shells: how to have them mark their commands with OSC 133,
// what those marks say, and how to type a command so that it means what it says.
//
// Our marks carry a secret, so that no output forges one, and the count of prompts, so that
// not even a recording of the same shell does:
//
//	D;STATUS;mytty=SECRET-COUNT;cwd=DIR   a prompt follows
//	A;k=s;mytty=SECRET                    the command goes on in another line
//	C;mytty=SECRET[;cmdline_url=TEXT]     it starts
//	E[;STATUS];mytty=SECRET-COUNT         its output is over; hooks may print before the D
//
// A sentinel is a C and a D that the typed line itself prints, with sentinel=SECRET-ID.
package shell

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Kind is a family of shells.
type Kind string

// The kinds.
const (
	None  Kind = ""
	Bash  Kind = "bash"
	Zsh   Kind = "zsh"
	Fish  Kind = "fish"
	POSIX Kind = "sh"
)

var kinds = map[string]Kind{"bash": Bash, "zsh": Zsh, "fish": Fish, "sh": POSIX, "dash": POSIX, "ash": POSIX, "ksh": POSIX, "mksh": POSIX}

// An invocation is what an interactive shell's arguments say.
type invocation struct {
	kind                  Kind
	login, noRC, noLogins bool
	rcFile                string
}

// parse has the kind None unless argv is surely an interactive shell.
func parse(argv []string) (in invocation) {
	if len(argv) == 0 {
		return in
	}
	for i := 1; i < len(argv); i++ {
		switch arg := argv[i]; arg {
		case "-i", "--interactive", "--noediting", "--no-globalrcs", "-d", "--private":
		case "-l", "--login", "-il", "-li":
			in.login = true
		case "--norc", "-f", "--no-rcs", "-N", "--no-config":
			in.noRC = true
		case "--noprofile":
			in.noLogins = true
		case "--rcfile", "--init-file":
			i++
			in.rcFile = argv[min(i, len(argv)-1)]
		default:
			return invocation{}
		}
	}
	in.kind = kinds[strings.TrimPrefix(filepath.Base(argv[0]), "-")]
	return in
}

// KindOf returns the kind of interactive shell that argv runs, or None.
func KindOf(argv []string) Kind { return parse(WithoutMarks(argv)).kind }

// WithMarks returns how to start the shell at path so that it sends marks: its arguments, and variables to add.
// It writes the files for that under dir. Without ok, the program is to start as it is.
func WithMarks(dir, path string, argv []string, lookUp func(name string) (string, bool)) (marked, env []string, ok bool) {
	in := parse(argv)
	if in.kind == None || in.kind == POSIX {
		return nil, nil, false
	}
	dir, err := writeScripts(dir)
	if err != nil {
		return nil, nil, false
	}
	keeping := func(name string, entries ...string) []string {
		if own, isSet := lookUp(name); isSet {
			return append(entries, "MYTTY_OWN_"+name+"="+own)
		}
		return entries
	}
	bashFile := filepath.Join(dir, "mytty.bash")
	_, isPOSIXMode := lookUp("POSIXLY_CORRECT")
	switch {
	case in.kind == Fish:
		return slices.Insert(slices.Clone(argv), 1, "--init-command", "source "+quoteForFish(filepath.Join(dir, "mytty.fish"))), nil, true
	case in.kind == Zsh:
		return argv, keeping("ZDOTDIR", "ZDOTDIR="+dir), !in.noRC
	case isPOSIXMode:
		return nil, nil, false
	case !in.login && !in.noRC:
		return []string{argv[0], "--rcfile", bashFile}, []string{"MYTTY_BASH_FILES=rc:" + in.rcFile}, !slices.Contains(argv, "--noediting")
	}
	files := "posix:none"
	if in.login && !in.noLogins {
		files = "posix:login"
	}
	ignoresENV := runtime.GOOS == "darwin" && path == "/bin/bash"
	return argv, keeping("ENV", "POSIXLY_CORRECT=y", "ENV="+escapeForENV(bashFile), "MYTTY_BASH_FILES="+files), !ignoresENV
}

// escapeForENV allows for bash, which expands that variable as if it stood in double quotes.
var escapeForENV = strings.NewReplacer(`\`, `\\`, "$", `\$`, "`", "\\`").Replace

// WithoutMarks returns a running shell's arguments, less those that WithMarks added.
func WithoutMarks(argv []string) []string {
	if len(argv) >= 3 && (strings.HasSuffix(argv[2], "/mytty.bash") || strings.HasSuffix(argv[2], "/mytty.fish'")) {
		return slices.Delete(slices.Clone(argv), 1, 3)
	}
	return argv
}

//go:embed scripts
var scripts embed.FS

// scriptNames gives each file's name on the disk.
var scriptNames = map[string]string{"mytty.bash": "mytty.bash", "mytty.fish": "mytty.fish", "zshenv": ".zshenv"}

// scriptsVersion names their folder, so that servers of two versions never share one.
var scriptsVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	entries, _ := scripts.ReadDir("scripts")
	for _, entry := range entries {
		text, _ := scripts.ReadFile("scripts/" + entry.Name())
		sum.Write(text)
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

// writeScripts returns a folder under parent that has them. One that is missing or cut short is written anew.
func writeScripts(parent string) (dir string, err error) {
	dir = filepath.Join(parent, scriptsVersion())
	for source, name := range scriptNames {
		text, _ := scripts.ReadFile("scripts/" + source)
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && info.Size() == int64(len(text)) {
			continue
		}
		if err := writeWhole(path, text); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// writeWhole never lets a shell that starts meanwhile read half a file.
func writeWhole(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
