package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// hangUp ends shells as a shutdown would, and returns once their panes have closed.
func hangUp(r *rig.Rig, panes ...ctl.Pane) {
	r.T.Helper()
	left := len(listPanes(r)) - len(panes)
	for _, p := range panes {
		rig.Must(r.T, syscall.Kill(p.PID, syscall.SIGHUP))
	}
	check.Eventually(r.T, func() error { return check.Same(len(listPanes(r)), left) })
}

func TestShutdownKeepsItsShellsWhateverRunsMeanwhile(t *testing.T) {
	t.Parallel()
	const whole = "a99x50 b99x24 c99x24 | d200x50*"
	for name, c := range map[string]struct{ meanwhile, want string }{
		"a hook":          {`echo '{"hook_event_name":"SessionEnd","session_id":"s"}' | mytty-ctl hook claude`, whole},
		"a note":          {"mytty-ctl status leaving", whole},
		"a refusal":       {"mytty-ctl rename a pid:1 || true", whole},
		"a rename":        {"mytty-ctl rename a z", "z" + whole[1:]},
		"a new pane":      {"mytty-ctl new-tab --name e", whole + " | e200x50"},
		"a reused name":   {"mytty-ctl new-tab --name b", strings.Replace(whole, "b", "", 1) + " | b200x50"},
		"a close-pane":    {"mytty-ctl new-tab --name e; mytty-ctl close-pane e", whole},
		"the last closed": {"mytty-ctl close-pane a", "b200x24 c200x24 | d200x50*"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			for _, line := range []string{"new-tab --name a", "split a right --name b", "split b down --name c", "new-tab --name d", "focus d"} {
				r.Ctl(strings.Fields(line)...)
			}
			panes := listPanes(r)
			hangUp(r, panes[1:]...)
			r.Env = append(r.Env, "MYTTY_SURFACE_ID="+panes[0].PaneID)
			check.Equal(t, r.Run("sh", "-ec", c.meanwhile).Code, 0)
			r.EndServer(syscall.SIGTERM)
			runMytty(r, "server", "start")
			check.Equal(t, arrangement(r), c.want)
		})
	}
}
