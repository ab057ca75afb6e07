package doctor

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/mux/tui"
)

func checkConfig() (findings []Finding) {
	const s = subject("config")
	path := filepath.Join(xdg.Config(), "config.toml")
	settings, warnings, err := config.Load(xdg.Config())
	if err != nil {
		return []Finding{s.is(Problem, "%v; none of %s applies until you mend that", err, path)}
	}
	for _, warning := range append(warnings, tui.KeyWarnings(settings)...) {
		findings = append(findings, s.is(Warning, "%s; correct or remove it in %s", warning, path))
	}
	if argv := settings.Shell.Argv; len(argv) > 0 && !canRun(argv[0]) {
		findings = append(findings, s.is(Problem, "the shell %q cannot be run; correct or remove it in %s", argv[0], path))
	}
	if argv := settings.Notifications.Command.Argv; len(argv) > 0 && !canRun(argv[0]) {
		findings = append(findings, s.is(Problem, "the notification command %q cannot be run; correct or remove it in %s", argv[0], path))
	}
	if findings != nil {
		return findings
	} else if _, err := os.Stat(path); err != nil {
		return []Finding{s.is(OK, "no %s, so the defaults apply", path)}
	}
	return []Finding{s.is(OK, "%s", path)}
}

func canRun(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
