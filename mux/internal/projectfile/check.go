package projectfile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/tabs"
)

const maxPanes = 256

// A checker goes through a file in order, and fills in what follows from it.
type checker struct {
	path                string
	env                 []string
	panes               int
	paneNames, tabNames map[string]bool
	alike               map[string]int // how many panes so far have each description
}

func (c *checker) checkProject(p *Project) (err error) {
	if len(p.Tabs) == 0 {
		return p.refuse("tabs", "the file has no [[tabs]]")
	}
	p.Directory, err = launch.RealDirectory(p.Directory, filepath.Dir(c.path), c.env)
	if err != nil {
		return p.Blame("directory", err)
	}
	for i, t := range p.Tabs {
		t.Entry = p.element("tabs", i)
		if err := c.checkTab(t, p.Directory); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkTab(t *Tab, base string) (err error) {
	if err := claimName(t.Entry, t.Name, c.tabNames); err != nil {
		return err
	}
	t.Directory, err = launch.Directory(t.Directory, base, c.env)
	if err != nil {
		return t.Blame("directory", err)
	}
	t.Layout = strings.ToLower(t.Layout)
	if err := ctl.CheckChoices(ctl.LayoutTabRequest{Layout: cmp.Or(t.Layout, tabs.Equalize)}); err != nil {
		return t.Blame("layout", err)
	}
	if len(t.Panes) == 0 {
		t.Panes = []*Pane{{}}
	}
	for i, p := range t.Panes {
		p.Entry = t.element("panes", i)
		if err := cmp.Or(c.checkPane(p, t), checkProgram(p), checkPlace(p, t.Panes[:i])); err != nil {
			return err
		}
	}
	return checkRoom(t)
}

func claimName(e Entry, name string, taken map[string]bool) error {
	switch {
	case name == "":
		return nil
	case !names.IsLabel(name):
		return e.refuse("name", "a name is 1 to %d characters on one line", names.MaxLabel)
	case taken[name]:
		return e.refuse("name", "the name %q is used twice", name)
	}
	taken[name] = true
	return nil
}

func (c *checker) checkPane(p *Pane, t *Tab) (err error) {
	c.panes++
	if c.panes > maxPanes {
		return p.Blame("", ctl.LimitExceeded.Errorf("a file has %d panes at most", maxPanes))
	}
	p.Directory, err = launch.Directory(p.Directory, t.Directory, c.env)
	if err != nil {
		return p.Blame("directory", err)
	}
	p.Command = strings.TrimSpace(p.Command)
	p.Task = strings.TrimSpace(p.Task)
	p.Origin = digest(c.path, p.Name)
	if p.Name == "" {
		description := digest(c.path, t.Name, p.Command, p.Agent, p.Task)
		c.alike[description]++
		p.Origin = digest(description, c.alike[description])
	}
	return cmp.Or(claimName(p.Entry, p.Name, c.paneNames), p.Blame("env", launch.CheckEnv(p.Variables())))
}

func checkProgram(p *Pane) error {
	p.Access = strings.ToLower(p.Access)
	switch {
	case strings.Contains(p.Command, "\x00"):
		return p.refuse("command", "a command cannot hold a NUL")
	case p.Command != "" && p.Agent != "":
		return p.refuse("agent", "give a command or an agent, not both")
	case p.Task != "" && p.Agent == "":
		return p.refuse("task", "a task needs an agent")
	case p.Task == "" && p.Model+p.Access+p.Worktree != "":
		return p.refuse("agent", "model, access and worktree go with an agent that has a task; without one, write its command line as a command")
	}
	return p.Blame("access", ctl.CheckChoices(ctl.SpawnRequest{Access: p.Access}))
}

func checkPlace(p *Pane, earlier []*Pane) error {
	p.Split = strings.ToLower(p.Split)
	if len(earlier) == 0 {
		if p.Split != "" || p.Of != "" || p.Percent != nil {
			return p.refuse("split", "a tab's first pane has nothing to split; put split, of and percent on a later one")
		}
		return nil
	}
	if p.Share() < 1 || p.Share() > 99 {
		return p.refuse("percent", "a share is 1 to 99 percent")
	}
	p.Beside = earlier[len(earlier)-1]
	if p.Of != "" {
		i := slices.IndexFunc(earlier, func(other *Pane) bool { return other.Name == p.Of })
		if i < 0 {
			return p.refuse("of", "no earlier pane of this tab is named %q", p.Of)
		}
		p.Beside = earlier[i]
		p.Split = cmp.Or(p.Split, string(layout.Right))
	}
	return p.Blame("split", ctl.CheckChoices(ctl.SplitRequest{Direction: p.Split}))
}

// checkRoom makes a tab's splits with nothing in them.
func checkRoom(t *Tab) error {
	trial := tabs.New("", names.NewID)
	ids := map[*Pane]string{}
	for i, p := range t.Panes {
		ids[p] = strconv.Itoa(i)
		spot := tabs.OwnTab(trial.Default(), tabs.UnviewedArea)
		if p.Beside != nil {
			var err error
			spot, err = trial.SpotBeside(ids[p.Beside], layout.Direction(p.Split), p.Share())
			if err != nil {
				return p.refuse("split", "there is no room left for this pane; split a larger one, or start another tab")
			}
		}
		trial.Place(ids[p], spot)
	}
	if t.Layout == "" {
		return nil
	}
	return t.Blame("layout", trial.Arrange(trial.Tabs()[0], t.Layout))
}
