package team

// A job's setup runs in its pane, and the same process then becomes the agent.

import (
	"slices"
	"time"

	"github.com/mytty-go/mytty/vt"
)

// setupID is in the status report that tells of the change. Being output, it outlasts a server as all output does.
const setupID = "mytty-setup"

const setupScript = `"${SHELL:-/bin/sh}" -c "$1" || exit
shift
printf '\033]7501;state=clear:id=` + setupID + `\a'
exec "$@"`

func afterSetup(setup string, argv []string) []string {
	if setup == "" {
		return argv
	}
	return slices.Concat([]string{"/bin/sh", "-c", setupScript, "setup", setup}, argv)
}

// followSetup passes over any other report, which is not the agent's.
func (s *Seat) followSetup(a *agent, status vt.Status) {
	if status.ID != setupID {
		return
	}
	a.settingUp = false
	a.changedAt = time.Now()
	s.clearNotes()
	s.beginAgent(a)
}
