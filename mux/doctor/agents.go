package doctor

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/mux/internal/hookfile"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/mux/teach"
	"github.com/mytty-go/mytty/skills"
)

func checkAgents() (findings []Finding) {
	set := agentspec.Load(os.DirFS(filepath.Join(xdg.Config(), "agents")))
	for _, name := range slices.Sorted(maps.Keys(set.Broken)) {
		findings = append(findings, subject(name).is(Problem, "%v; mend or remove that file in %s", set.Broken[name], xdg.Config()))
	}
	for _, spec := range set.Specs {
		if set.Broken[spec.Name] != nil {
			continue
		}
		s := subject(spec.Name)
		path, err := exec.LookPath(spec.Program)
		if err != nil {
			findings = append(findings, s.is(Warning, "%s is not on PATH; install it if you want %s workers", spec.Program, spec.Title))
			continue
		}
		findings = append(findings, s.is(OK, "%s", path))
		if spec.Hooks.File != "" {
			findings = append(findings, checkHooks(spec))
		}
	}
	return findings
}

func checkHooks(spec *agentspec.Spec) Finding {
	s := subject(spec.Name + " hooks")
	file := hookfile.File{Spec: spec, Path: filepath.Join(spec.Home(os.Getenv), spec.Hooks.File)}
	switch state, launch := file.Check(), spec.LaunchHooks(""); {
	case state.Status == hookfile.Installed:
		return s.is(OK, "installed in %s", file.Path)
	case state.Unreadable:
		return s.is(Problem, "%s: %s; mend that file", file.Path, state.Problem)
	case state.Status == hookfile.NeedsRepair:
		return s.is(Warning, "%s: %s; run `mytty-ctl integration repair %s`", file.Path, state.Problem, spec.Name)
	case len(launch.Args)+len(launch.Env) == 0:
		return s.is(Warning, "not installed, so its workers report no answer; run `mytty-ctl integration enable %s`", spec.Name)
	}
	return s.is(OK, "not installed; workers get theirs at launch")
}

func checkPointers() (findings []Finding) {
	for _, p := range teach.Pointers() {
		findings = append(findings, checkPointer(p))
	}
	return findings
}

func checkPointer(p skills.Pointer) Finding {
	const s = subject("skills")
	text, err := os.ReadFile(p.Path)
	var without string
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		without, err = p.Edit(string(text), false)
	}
	_, noGuide := os.Stat(xdg.Guide())
	switch {
	case err != nil:
		return s.is(Warning, "%s: %v; mend that file", p.Path, err)
	case without == string(text):
		return s.is(OK, "no pointer in %s; `mytty skills install` adds one, if you want it", p.Path)
	case !teach.Installed(p) || noGuide != nil:
		return s.is(Warning, "the pointer in %s is out of date; run `mytty skills install`", p.Path)
	}
	return s.is(OK, "pointer in %s", p.Path)
}
