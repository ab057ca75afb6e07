//go:build agents

package agents

import (
	"fmt"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestUpStartsAgentsWithAndWithoutATask(t *testing.T) {
	forBoth(t, func(t *testing.T, w *world, provider string) {
		w.Write(".mytty.toml", fmt.Sprintf(`[[tabs]]
panes = [{ name = "mine", agent = %[1]q }, { name = "worker", agent = %[1]q, task = "say 完了", worktree = "fix" }]`, provider))
		check.Equal(t, w.Run("mytty", "up"), rig.Result{Stdout: "work: 2 started, 2 open\n"})
		w.Answers("worker", "完了")
		worker := w.Pane(w.PaneOf("worker"))
		check.Equal(t, worker.Repository+"@"+worker.Branch, "work@fix")
		check.Equal(t, *w.Wait("mine", "--until", "idle").State, "idle")
		check.Equal(t, w.Run("mytty", "up").Stdout, "work: 0 started, 2 open\n")
	})
}
