package worktree

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/mytty-go/mytty/mux/internal/excerpt"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/pane"
)

// git runs the program in one folder.
type git struct {
	ctx   context.Context
	dir   string
	env   []string
	input string
}

// notPassedOn would point every call at the checkout of a lead that is inside a git hook, or end it with the lead's pane.
var notPassedOn = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", pane.TokenVariable}

func newGit(ctx context.Context, dir string, env []string) git {
	return git{ctx: ctx, dir: dir, env: launch.Without(env, func(name string) bool { return slices.Contains(notPassedOn, name) })}
}

func (g git) in(dir string) git {
	g.dir = dir
	return g
}

func (g git) with(variables ...string) git {
	g.env = launch.With(g.env, variables...)
	return g
}

func (g git) reading(input string) git {
	g.input = input
	return g
}

// A refusal is git's own word on why it failed.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// saysNo reports whether git ended with the status that it gives for a negative answer.
func saysNo(err error) bool {
	var r refusal
	return errors.As(err, &r) && r.status == 1
}

// stream runs git, and then copies its output to out.
//
// Git gets files and not pipes. A hook's background job would hold a pipe open,
// and the server's death would break one, which ends git half way through a checkout.
func (g git) stream(out io.Writer, args ...string) error {
	var files [3]*os.File
	for i := range files {
		file, err := os.CreateTemp("", "mytty-git")
		if err != nil {
			return err
		}
		defer file.Close()
		os.Remove(file.Name())
		files[i] = file
	}
	stdin, stdout, stderr := files[0], files[1], files[2]
	if _, err := stdin.WriteAt([]byte(g.input), 0); err != nil {
		return err
	}
	cmd := exec.CommandContext(g.ctx, "git", append([]string{"-C", g.dir}, args...)...)
	cmd.Env = g.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err := cmd.Run()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		err = refusal{exit.ExitCode(), cmp.Or(complaintIn(stderr), exit.Error())}
	}
	return cmp.Or(copyWhole(out, stdout), err)
}

func copyWhole(out io.Writer, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	_, err = io.Copy(out, io.NewSectionReader(file, 0, info.Size()))
	return err
}

// complaintIn returns the start and the end of what git and its hooks printed, on one line.
func complaintIn(stderr *os.File) string {
	const longest = 2000
	printed := excerpt.New(longest)
	_ = copyWhole(printed, stderr) // the exit status then stands alone
	text, _ := printed.Text()
	return strings.Join(strings.Fields(text), " ")
}

func (g git) run(args ...string) error { return g.stream(io.Discard, args...) }

func (g git) succeeds(args ...string) bool { return g.run(args...) == nil }

// text returns the output without its last newline, even if git failed.
func (g git) text(args ...string) (string, error) {
	var out strings.Builder
	err := g.stream(&out, args...)
	return strings.TrimSuffix(out.String(), "\n"), err
}

// list is text for a command that was given -z.
func (g git) list(args ...string) ([]string, error) {
	var out strings.Builder
	err := g.stream(&out, args...)
	return strings.FieldsFunc(out.String(), func(r rune) bool { return r == 0 }), err
}

// resolve returns the id that a name stands for, or "" if it stands for none.
func (g git) resolve(name string) string {
	id, _ := g.text("rev-parse", "--verify", "--quiet", "--end-of-options", name)
	return id
}

const heads = "refs/heads/"

func (g git) tipOf(branch string) string  { return g.resolve(heads + branch) }
func (g git) treeOf(commit string) string { return g.resolve(commit + "^{tree}") }
func (g git) holds(tip, commit string) bool {
	return g.succeeds("merge-base", "--is-ancestor", commit, tip)
}

// branch returns the one that is checked out, or "".
func (g git) branch() string {
	ref, _ := g.text("symbolic-ref", "--quiet", "HEAD")
	return strings.TrimPrefix(ref, heads)
}

// ownFile returns the path of one of git's files about this checkout.
func (g git) ownFile(name string) (string, error) {
	dir, err := g.text("rev-parse", "--absolute-git-dir")
	return filepath.Join(dir, name), err
}

// merge works a merge out, and touches no checkout. With conflicts, the tree has their markers.
func (g git) merge(ours, theirs string) (tree string, conflicts []string, err error) {
	const unknownOption = 129
	out, err := g.list("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs)
	var r refusal
	switch {
	case errors.As(err, &r) && r.status == unknownOption:
		return "", nil, errors.New("this needs git 2.38 or later")
	case len(out) == 0 || err != nil && !saysNo(err):
		return "", nil, cmp.Or(err, errors.New("git worked out no merge"))
	case err != nil && len(out) == 1: // some, such as a folder that was split in two, are about no one file
		return out[0], []string{"(a renamed folder)"}, nil
	}
	return out[0], out[1:], nil
}
