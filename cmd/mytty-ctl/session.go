package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// sessions is the session family, which has settings and a way of printing of its own.
type sessions struct {
	*app
	settings
}

func (s *sessions) command() *cobra.Command {
	cmd := group("session", "Hold a dialogue with a program: one call sends, waits and returns what is new",
		s.exec(), s.send(), s.wait(), s.read(), s.events(),
		s.leaf("start", "Start the server", 0, 0, func([]string) error {
			return s.say(note{kind: "info", Message: "the server is running at " + cmp.Or(s.host, s.client().Socket)}, s.client().StartServer(context.Background()))
		}),
		s.leaf("stop", "End all sessions, and the server if nothing else is open", 0, 0, func([]string) error {
			reply, err := s.client().StopSessions(context.Background())
			if errors.Is(err, ctl.ServerNotRunning) {
				return s.say(note{kind: "info", Message: "no server was running"}, nil)
			}
			return s.say(reply, err)
		}),
		s.leaf("list", "List the sessions", 0, 0, func([]string) error {
			list, err := s.client().Sessions(context.Background())
			return s.say(ctl.Sessions{Sessions: list}, err)
		}),
		s.leaf("kill NAME", "End a session's program and its descendants", 1, 1, func(args []string) error {
			return s.say(ctl.OK{}, s.client().ClosePane(context.Background(), args[0]))
		}),
		s.leaf("closewin NAME HANDLE", "Close one of a session's X11 windows", 2, 2, func(args []string) error {
			digits, base := args[1], 10
			if hex, ok := strings.CutPrefix(strings.ToLower(digits), "0x"); ok {
				digits, base = hex, 16
			}
			handle, err := strconv.ParseUint(digits, base, 32)
			if err != nil {
				return fmt.Errorf("%q is not a window handle, in decimal or 0x hex", args[1])
			}
			return s.say(ctl.OK{}, s.client().CloseWindow(context.Background(), args[0], uint32(handle)))
		}),
	)
	cmd.Long = cmd.Short + ".\n\nNAME is a session's name, or any pane. Everything, errors and help included, is printed as JSON lines."
	cmd.RunE = s.configured(cmd.RunE)
	s.addFlags(cmd.PersistentFlags())
	cmd.SetHelpFunc(s.help)
	return cmd
}

func (s *sessions) leaf(use, short string, least, most int, run func([]string) error) *cobra.Command {
	cmd := action(use, short, least, most, run)
	cmd.RunE = s.configured(cmd.RunE)
	return cmd
}

// waitFlags adds the conditions, and returns a function that gives them once they are parsed.
func (s *sessions) waitFlags(cmd *cobra.Command) func() ctl.SessionWait {
	var w ctl.SessionWait
	var full bool
	flags := cmd.Flags()
	flags.StringVarP(&w.Trigger, "trigger", "t", "", "return when new output matches `RE`")
	flags.BoolVar(&s.newline, "newline", false, "try the trigger only once a line break has come")
	s.timeout.addAsTimeout(cmd)
	flags.StringVar(&w.Until, "until", "", "`WHAT`: input returns when the program stops to read")
	flags.Var((*seconds)(&w.IdleTimeoutSeconds), "idle-timeout", "return after this much silence")
	flags.BoolVar(&w.IdleAfterFirstOutput, "idle-after-first-output", false, "count silence only once there has been output")
	flags.BoolVar(&full, "full", false, "return the whole retained log")
	return func() ctl.SessionWait {
		w.Newline, w.TimeoutSeconds, w.SessionFormat = s.newline, (*float64)(&s.timeout), s.format(full)
		return w
	}
}

func (s *sessions) exec() *cobra.Command {
	var r ctl.SessionExecRequest
	var size string
	var wait func() ctl.SessionWait
	cmd := s.leaf("exec NAME -c COMMAND", "Start a session, and wait", 1, 1, func(args []string) (err error) {
		if size != "" {
			if r.Cols, r.Rows, err = parseSize(size); err != nil {
				return err
			}
		}
		r.Name, r.SessionWait = args[0], wait()
		return s.say(s.client().SessionExec(context.Background(), r))
	})
	cmd.Example = `  mytty-ctl session exec py -c 'python3 -i' -t '>>> '`
	wait = s.waitFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&r.Command, "command", "c", "", "the `COMMAND` to run")
	flags.StringVar(&r.Directory, "cwd", "", "start in `DIR`")
	flags.StringArrayVar(&r.Env, "env", nil, "set a variable, as `K=V`; may be repeated")
	flags.StringVar(&r.Shell, "shell", "", "run it with `SHELL` -c (default $SHELL)")
	flags.BoolVar(&r.PTY, "pty", false, "give it a terminal in place of pipes, and no shell unless --shell names one")
	flags.BoolVar(&r.ForcePTYMode, "force-pty-mode", false, "with --pty, pass shell operators on as plain arguments")
	projectFlag(cmd, &r.Project)
	flags.BoolVar(&r.Replace, "replace", false, "first end a session that has the name")
	flags.StringVar(&size, "size", "", "its screen's size, as `COLSxROWS` (default 200x50)")
	return cmd
}

func (s *sessions) send() *cobra.Command {
	var escaped, paste, enter bool
	var wait func() ctl.SessionWait
	cmd := s.leaf("send NAME TEXT", "Send a line, and wait", 2, many, func(args []string) (err error) {
		text := strings.Join(args[1:], " ")
		if escaped {
			if text, err = unescape(text); err != nil {
				return err
			}
		}
		return s.say(s.client().SessionSend(context.Background(), ctl.SessionSendRequest{PaneID: args[0], Text: text, Paste: paste, NoEnter: !enter, SessionWait: wait()}))
	})
	cmd.Example = `  mytty-ctl session send py '6*7' -t '>>> '`
	wait = s.waitFlags(cmd)
	cmd.Flags().BoolVar(&escaped, "json-escaping", false, `read \n, \t, \uXXXX and the like in TEXT`)
	cmd.Flags().BoolVar(&paste, "paste", false, "paste even one line, or lines for a shell's prompt, if the program takes pastes")
	cmd.Flags().BoolVar(&enter, "enter", true, "then press Return")
	return takesText(cmd)
}

func (s *sessions) wait() *cobra.Command {
	var wait func() ctl.SessionWait
	cmd := s.leaf("wait NAME", "Wait on, and send nothing", 1, 1, func(args []string) error {
		return s.say(s.client().SessionWait(context.Background(), ctl.SessionWaitRequest{PaneID: args[0], SessionWait: wait()}))
	})
	cmd.Example = `  mytty-ctl session wait build -t 'BUILD (OK|FAILED)' --timeout 600`
	wait = s.waitFlags(cmd)
	return cmd
}

// unescape reads JSON escapes. Bare quotes and line breaks, which JSON would refuse, are themselves.
func unescape(text string) (string, error) {
	quoted := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text)
	if err := json.Unmarshal([]byte(`"`+quoted+`"`), &text); err != nil {
		return "", fmt.Errorf(`--json-escaping: %w; write a backslash as \\`, err)
	}
	return text, nil
}

func (s *sessions) read() *cobra.Command {
	var r ctl.SessionReadRequest
	var offset int64
	var cmd *cobra.Command
	cmd = s.leaf("read NAME", "Take new output, or look at the log", 1, 1, func(args []string) error {
		if r.PaneID, r.SessionFormat = args[0], s.format(r.Full); cmd.Flags().Changed("offset") {
			r.Offset = &offset
		}
		return s.say(s.client().SessionRead(context.Background(), r))
	})
	cmd.Long = cmd.Short + ".\n\nWith any of its flags it looks at the whole retained log, and consumes nothing."
	flags := cmd.Flags()
	flags.StringVar(&r.Lines, "lines", "", "keep the last `N` lines, or A:B from A up to but not including B")
	flags.StringVar(&r.Grep, "grep", "", "keep lines that match `RE`")
	flags.Int64Var(&offset, "offset", 0, "start after this many raw `BYTES`, as output_offset counts them")
	flags.BoolVar(&r.Full, "full", false, "return the whole retained log")
	return cmd
}

func (s *sessions) events() *cobra.Command {
	var r ctl.SessionEventsRequest
	var since, until string
	cmd := s.leaf("events NAME", "List what a session's processes have done", 1, 1, func(args []string) (err error) {
		r.PaneID = args[0]
		if r.Since, err = parseTime(since, false); err != nil {
			return err
		} else if r.Until, err = parseTime(until, true); err != nil {
			return err
		}
		var reply ctl.SessionEvents
		err = s.client().Call(context.Background(), r, &reply)
		return s.say(reply, err)
	})
	cmd.Flags().IntVar(&r.Last, "last", 0, "keep the last `N`")
	cmd.Flags().StringVar(&since, "since", "", "from `TIME`: an ISO date and time, or HH:MM today")
	cmd.Flags().StringVar(&until, "until", "", "up to and including `TIME`")
	return cmd
}

// parseTime reads a local time unless it names a zone. With end, it returns
// the last moment that the text covers, so that 12:30 includes 12:30:59.
func parseTime(text string, end bool) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	full := strings.Replace(strings.ToUpper(text), " ", "T", 1)
	if !strings.Contains(full, "-") {
		full = time.Now().Format("2006-01-02T") + full
	}
	for layout, span := range map[string]time.Duration{
		time.RFC3339: time.Second, "2006-01-02T15:04:05": time.Second,
		"2006-01-02T15:04Z07:00": time.Minute, "2006-01-02T15:04": time.Minute, time.DateOnly: 24 * time.Hour,
	} {
		if t, err := time.ParseInLocation(layout, full, time.Local); err == nil {
			if end && !strings.Contains(full, ".") {
				t = t.Add(span - 1)
			}
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 14:30 or 2026-01-31T14:30:00", text)
}
