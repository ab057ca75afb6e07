//go:build release

// Package release holds today's code to what each commit in releases.txt promised.
// It needs the git history. `make test-release` runs it.
package release

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/rig"
)

const todaysTree = "../.."

// A release is a commit's source, and the programs built from it.
type release struct {
	commit    string
	tree, bin string
}

var releases []release

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "mytty-release")
	if err == nil {
		releases, err = buildReleases(scratch)
	}
	code := 1
	if err == nil {
		code = rig.Main(m)
	} else {
		fmt.Fprintln(os.Stderr, "cannot build the releases:", err)
	}
	os.RemoveAll(scratch)
	os.Exit(code)
}

func buildReleases(scratch string) (built []release, err error) {
	list, err := os.ReadFile("releases.txt")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(list)) {
		commit := strings.TrimSpace(line)
		if commit == "" || strings.HasPrefix(commit, "#") {
			continue
		}
		old := release{commit: commit, tree: filepath.Join(scratch, commit), bin: filepath.Join(scratch, commit+"-bin")}
		if err := old.build(); err != nil {
			return nil, err
		}
		built = append(built, old)
	}
	if len(built) == 0 {
		return nil, fmt.Errorf("releases.txt names no commit")
	}
	return built, nil
}

func (old release) build() error {
	archive := old.tree + ".tar"
	if _, err := run(todaysTree, nil, "git", "archive", "--prefix", old.commit+"/", "-o", archive, old.commit); err != nil {
		return err
	}
	if _, err := run(filepath.Dir(old.tree), nil, "tar", "-xf", archive); err != nil {
		return err
	}
	if err := old.killKeepersToo(); err != nil {
		return err
	}
	_, err := run(old.tree, nil, "go", "build", "-o", old.bin+"/", "./cmd/...")
	return err
}

// run returns a command's output, which an error also carries.
func run(dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), env...)
	// A release's tree is no repository, and go fails on a stray .git above it, such as Codex's sandbox leaves in /tmp.
	cmd.Env = append(cmd.Env, "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false")
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %q: %w\n%s", program, args, err, output)
	}
	return string(output), nil
}

func mustRun(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	output, err := run(dir, env, program, args...)
	rig.Must(t, err)
	return output
}

func forEachRelease(t *testing.T, test func(t *testing.T, old release)) {
	for _, old := range releases {
		t.Run(old.commit, func(t *testing.T) { test(t, old) })
	}
}

// do runs one of the release's programs in a rig. It must succeed.
func (old release) do(r *rig.Rig, program string, args ...string) string {
	r.T.Helper()
	result := r.Run(filepath.Join(old.bin, program), args...)
	if result.Code != 0 {
		r.T.Fatalf("%s of %s %q: %+v", program, old.commit, args, result)
	}
	return result.Stdout
}
