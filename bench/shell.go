package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

func runTrue(s subject) []float64 {
	s.openShell("p", "bash")
	time.Sleep(settling)
	return []float64{medianTime(30, func(i int) { s.runTrue("p", i) })}
}

// marksCost takes turns with and without the marks, and gives the differences of the medians.
func marksCost(shell string) trial {
	const turns, prompts = 15, 100
	rows := []string{"Shell: marks add to " + shell + "'s start, ms", "Shell: and to each of its commands, ms"}
	return trial{rows: rows, rounds: 3, alone: true, run: func(s subject) []float64 {
		m := s.(*mytty)
		m.write(".bashrc", "PS1='ready> '\n")
		m.write(".zshrc", "PS1='ready> '\n")
		m.write(".config/fish/config.fish", "function fish_prompt; echo 'ready> '; end\n")
		m.write(".local/share/fish/generated_completions/none", "")
		m.open("stays", "exec cat")
		var starts, commands [2][]float64
		for turn := range 2 * turns {
			hasMarks := turn % 2
			m.write(".config/mytty/config.toml", fmt.Sprintf("shell_integration = %t\n", hasMarks == 1))
			start, all := m.timeShell(shell, prompts)
			starts[hasMarks] = append(starts[hasMarks], start)
			commands[hasMarks] = append(commands[hasMarks], all/prompts)
		}
		return []float64{median(starts[1]) - median(starts[0]), median(commands[1]) - median(commands[0])}
	}}
}

// timeShell returns how long a shell takes to its first prompt, and then over commands that are typed ahead.
func (m *mytty) timeShell(shell string, count int) (start, commands float64) {
	ctx := context.Background()
	client := &ctl.Client{Socket: m.dir + "/s", Caller: ctl.Caller{Directory: m.dir, Env: m.env}}
	var id string
	await := func(text string) {
		if must(client.Wait(ctx, ctl.WaitRequest{PaneID: id, Text: text})).TimedOut {
			panic(shell + " never showed " + text)
		}
	}
	start = milliseconds(func() {
		id = must(client.NewTab(ctx, ctl.Start{Argv: []string{shell}, Cols: cols, Rows: rows})).PaneID
		await("ready>")
	})
	check(client.Send(ctx, ctl.SendRequest{PaneID: id})) // which waits until it takes input
	commands = milliseconds(func() {
		check(client.Send(ctx, ctl.SendRequest{PaneID: id, Text: strings.Repeat(":\r", count) + "echo EN''D\r"}))
		await("END")
	})
	check(client.ClosePane(ctx, id))
	return start, commands
}
