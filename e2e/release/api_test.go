//go:build release

package release

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

const (
	module  = "github.com/mytty-go/mytty"
	apidiff = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5"
)

var (
	// These two constants exist to change.
	versionChange = regexp.MustCompile(`^- \./ctl\.(Version|Protocol): value changed`)
	// A type, or a field of one, that a newer client may put on the wire.
	wireAddition = regexp.MustCompile(`(?m)^- \./ctl\.(\w+Request|Start|SessionWait|SessionFormat)(\.\w+)?: added$`)
)

func TestGoAPIHasOnlyGrown(t *testing.T) {
	tools := t.TempDir()
	mustRun(t, tools, []string{"GOBIN=" + tools}, "go", "install", apidiff)
	program := filepath.Join(tools, "apidiff")
	export := func(t *testing.T, tree string) string {
		path := filepath.Join(t.TempDir(), "api")
		mustRun(t, tree, nil, program, "-m", "-w", path, module)
		return path
	}
	today := export(t, todaysTree)

	forEachRelease(t, func(t *testing.T, old release) {
		// The planted name shows that a loss would be noticed.
		planted := filepath.Join(old.tree, "ctl", "planted.go")
		rig.Must(t, os.WriteFile(planted, []byte("package ctl\n\nfunc Planted() {}\n"), 0o600))
		then := export(t, old.tree)
		rig.Must(t, os.Remove(planted))

		var broken []string
		for line := range strings.Lines(mustRun(t, tools, nil, program, "-m", "-incompatible", then, today)) {
			if strings.HasPrefix(line, "- ") && !versionChange.MatchString(line) {
				broken = append(broken, strings.TrimSpace(line))
			}
		}
		check.Equal(t, broken, []string{"- ./ctl.Planted: removed"})

		// Only a higher protocol makes an old server refuse a field, where it would ignore it.
		added := wireAddition.FindString(mustRun(t, tools, nil, program, "-m", then, today))
		r := rig.New(t)
		old.do(r, "mytty", "server", "start")
		status, err := r.Client().ServerStatus(t.Context())
		rig.Must(t, err)
		if added != "" && status.Protocol >= ctl.Protocol {
			t.Errorf("raise ctl.Protocol, because of %s", added)
		}
	})
}
