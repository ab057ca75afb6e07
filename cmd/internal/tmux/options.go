package tmux

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

type options map[string]string

const remainOnExit = "remain-on-exit"

// keepWhen has its values in our words.
var keepWhen = map[string]string{"on": "always", "failed": "failed", "off": "never"}

// defaults are how mytty behaves. Setting any but remainOnExit is only remembered.
var defaults = options{
	remainOnExit: "off", "focus-events": "on", "allow-passthrough": "off", "mouse": "on", "status": "on", "status-position": "bottom",
	"default-terminal": "xterm-256color", "escape-time": "0", "base-index": "0", "pane-base-index": "0",
}

// onlyLooks matches the options that say how tmux itself looks and feels, and users' own.
// It is compiled at each use, so that no other command of mytty-ctl pays for it.
const onlyLooks = `^(@|status-|pane-(active-)?border-|window-status-|set-titles|monitor-|visual-)|-style$|^(history-limit|automatic-rename|allow-rename|mode-keys)$`

func checkOption(name string) error {
	if defaults[name] == "" && !regexp.MustCompile(onlyLooks).MatchString(name) {
		return lacks("the option", name)
	}
	return nil
}

// ofWindow gives a command -w.
func ofWindow(run func(*shim, flags) error) func(*shim, flags) error {
	return func(s *shim, f flags) error {
		f.values['w'] = []string{""}
		return run(s, f)
	}
}

// optionFor returns the value that holds for a pane.
func (w *world) optionFor(p *pane, name string) string {
	for _, set := range []options{p.Options, p.window.Options, p.window.session.Options, w.server().Options} {
		if value, isSet := set[name]; isSet {
			return value
		}
	}
	return defaults[name]
}

// optionsFor returns those that a command's flags mean, and its target unless they are global.
func (w *world) optionsFor(f flags) (*options, *pane, error) {
	if f.has('g') || f.has('s') {
		return &w.server().Options, nil, nil
	}
	p, err := w.target(f.value('t'), paneLevel)
	switch {
	case err != nil:
		return nil, nil, err
	case f.has('p'):
		return &p.Options, p, nil
	case f.has('w') || f.args[0] == remainOnExit:
		return &p.window.Options, p, nil
	}
	return &p.window.session.Options, p, nil
}

func checkSetting(f flags) error {
	name, value := f.args[0], strings.Join(f.args[1:], "")
	switch {
	case f.has('u'):
	case len(f.args) == 1:
		return lacks("set-option without a value")
	case name == remainOnExit && keepWhen[value] == "":
		return fmt.Errorf("unknown value: %s", value)
	case strings.HasSuffix(name, "base-index") && value != "0":
		return lacks(name, value)
	}
	return checkOption(name)
}

func (s *shim) setOption(f flags) error {
	if err := checkSetting(f); err != nil {
		return err
	}
	return s.withWorld(func(w *world) error {
		set, _, err := w.optionsFor(f)
		if err != nil {
			return err
		}
		if *set == nil {
			*set = options{}
		}
		name := f.args[0]
		if f.has('u') {
			delete(*set, name)
		} else {
			(*set)[name] = f.args[1]
		}
		if name != remainOnExit {
			return nil
		}
		isSettled := func(p *pane) bool { return !p.Entry.Made || p.isDead() || slices.Contains(s.opened, p.PaneID) }
		return w.applyRemainOnExit(slices.DeleteFunc(panesOf(w.windows()), isSettled))
	})
}

func (w *world) applyRemainOnExit(panes []*pane) error {
	for _, p := range panes {
		err := w.do(ctl.KeepPaneRequest{PaneID: p.PaneID, When: keepWhen[w.optionFor(p, remainOnExit)]})
		if err != nil && !errors.Is(err, ctl.PaneNotFound) {
			return err
		}
	}
	return nil
}

func (s *shim) showOption(f flags) error {
	name := f.args[0]
	w, err := s.look()
	if err != nil {
		return err
	}
	set, p, err := w.optionsFor(f)
	if err != nil {
		return err
	}
	value, isSet := (*set)[name]
	if !isSet && p == nil {
		value, isSet = defaults[name]
	} else if !isSet && f.has('A') {
		value = w.optionFor(p, name)
		isSet = value != ""
	}
	switch {
	case isSet && f.has('v'):
		return s.println(value)
	case isSet:
		return s.println(name + " " + value)
	case f.has('q'):
		return nil
	case strings.HasPrefix(name, "@"):
		return fmt.Errorf("invalid option: %s", name)
	}
	return checkOption(name)
}
