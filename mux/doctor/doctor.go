// Package doctor looks for what would keep mytty from working. It starts no server and changes nothing.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// Level is how much a Finding matters.
type Level string

// The levels. With a Warning, something works less well; with a Problem, it does not work.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Problem Level = "problem"
)

// Finding is the outcome of one check. Unless that is OK, Text ends with the remedy.
type Finding struct {
	Level         Level
	Subject, Text string
}

// String returns one line, in columns.
func (f Finding) String() string {
	return fmt.Sprintf("%-8s %-15s %s", f.Level, f.Subject, strings.ReplaceAll(f.Text, "\n", " "))
}

// A subject is what a check is about.
type subject string

func (s subject) is(level Level, format string, args ...any) Finding {
	return Finding{level, string(s), fmt.Sprintf(format, args...)}
}

// Run makes every check. For a server on another machine, it leaves out those about where panes run.
func Run(ctx context.Context, client *ctl.Client) []Finding {
	if client.Host != "" {
		return slices.Concat([]Finding{checkServer(ctx, client)}, checkTerminal(), checkConfig())
	}
	findings := []Finding{checkSocket(client.Socket)}
	if findings[0].Level != Problem {
		findings = append(findings, checkServer(ctx, client))
	}
	findings = append(findings, checkCtl(ctx))
	return slices.Concat(findings, checkTerminal(), []Finding{checkTerminfo(), checkFont()}, checkAgents(), checkPointers(), checkConfig())
}
