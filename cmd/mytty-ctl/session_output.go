package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// A note is a line that the client says by itself.
type note struct {
	kind    string
	Code    ctl.Code `json:"code,omitempty"`
	Message string   `json:"message,omitempty"`
	Content string   `json:"content,omitempty"`
}

func (n note) MessageType() string { return n.kind }

func (s *sessions) help(cmd *cobra.Command, _ []string) {
	_ = s.say(note{kind: "help", Content: cmp.Or(cmd.Long, cmd.Short) + "\n\n" + cmd.UsageString()}, nil)
}

// say prints m, as JSON or as prose, unless there is an error to return instead.
func (s *sessions) say(m ctl.Message, err error) error {
	if result, ok := m.(ctl.SessionResult); ok && s.prose && result.DroppedBytes > 0 {
		_ = s.say(note{kind: "warning", Message: fmt.Sprintf("%d earlier bytes are no longer in the log", result.DroppedBytes)}, nil)
	}
	if err != nil || !s.prose {
		return s.print(m, err)
	}
	_, err = io.WriteString(s.stdout, strings.Join(s.prosify(m), "\n")+"\n")
	return err
}

// aside sets our own words apart from the program's.
func (s *sessions) aside(good bool, format string, args ...any) string {
	text := "[" + fmt.Sprintf(format, args...) + "]"
	switch {
	case !s.color:
		return text
	case good:
		return "\x1b[32m" + text + "\x1b[m"
	}
	return "\x1b[31m" + text + "\x1b[m"
}

var reasonProse = map[string]string{
	"matched": "the trigger matched", "idle_timeout": "output went quiet", "timeout": "timed out",
	"ended": "the program ended", "gui_detected": "a window opened", "ok": "read", "input": "it waits for input",
}

func (s *sessions) prosify(m ctl.Message) (lines []string) {
	switch m := m.(type) {
	case ctl.SessionResult:
		if m.Output != "" {
			lines = append(lines, strings.TrimSuffix(m.Output, "\n"))
		}
		good := m.Program.ErrorMessage == nil && m.Trigger.Reason != "timeout"
		lines = append(lines, s.aside(good, "%s: %s; %s; offset %d", m.SessionID, reasonProse[m.Trigger.Reason], programProse(m.Program), m.OutputOffset))
		for _, e := range cmp.Or(m.Debug, &ctl.Debug{}).PendingEvents {
			lines = append(lines, s.eventProse(e))
		}
	case ctl.Sessions:
		for _, session := range m.Sessions {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", session.SessionID, session.Command, programProse(session.Program)))
		}
	case ctl.SessionEvents:
		for _, e := range m.Events {
			lines = append(lines, s.eventProse(e))
		}
	case note:
		if m.Content != "" {
			return []string{m.Content}
		}
		return []string{s.aside(m.kind == "info", "%s: %s", m.kind, m.Message)}
	default:
		return []string{s.aside(true, "done")}
	}
	if lines == nil {
		return []string{s.aside(true, "none")}
	}
	return lines
}

func programProse(p ctl.Program) string {
	switch {
	case p.Running:
		return fmt.Sprintf("running as pid %d", p.PID)
	case p.ErrorMessage != nil:
		return *p.ErrorMessage
	}
	return "exited with status 0"
}

func (s *sessions) eventProse(e ctl.SessionEvent) string {
	if e.Handle != 0 {
		e.Info += fmt.Sprintf(", handle 0x%x", e.Handle)
	}
	return s.aside(e.Type != "process_crash", "%s %s, pid %d: %s", e.Time.Local().Format(time.TimeOnly), e.Type, e.PID, e.Info)
}
