// Package skills holds the guide for agents, and the pointers that lead them to it.
package skills

import (
	_ "embed"
	"errors"
	"path/filepath"
	"strings"
)

// Guide is the playbook that `mytty-ctl guide` prints.
//
//go:embed guide.md
var Guide string

const (
	blockStart = "<!-- mytty:begin -->"
	blockEnd   = "<!-- mytty:end -->"

	trigger = "Use when a request mentions Mytty, or asks for visible panes or workers: running other agents in parallel, " +
		"or driving a TUI, REPL or debugger in a real terminal."
)

// A Pointer is a few lines, in a file that an agent reads, that say where the guide is.
type Pointer struct {
	Path, Text string
	// Shared says that the rest of the file is the user's.
	Shared bool
}

// Pointers returns the pointers to guidePath for a user with these variables.
func Pointers(guidePath string, getenv func(string) string) []Pointer {
	home := func(variable, fallback string) string {
		if dir := getenv(variable); dir != "" {
			return dir
		}
		return filepath.Join(getenv("HOME"), fallback)
	}
	body := "Before you act, read `" + guidePath + "`, or run `\"$MYTTY_CTL_BIN\" guide`, which prints the same.\n"
	return []Pointer{
		{
			Path: filepath.Join(home("CLAUDE_CONFIG_DIR", ".claude"), "skills", "mytty-panes", "SKILL.md"),
			Text: "---\nname: mytty-panes\ndescription: \"" + trigger + "\"\n---\n\n" + body,
		},
		{
			Path:   filepath.Join(home("CODEX_HOME", ".codex"), "AGENTS.md"),
			Text:   blockStart + "\n## Mytty\n\n" + trigger + "\n" + body + blockEnd + "\n",
			Shared: true,
		},
	}
}

// Edit returns a file's content with the pointer in it once, or not at all.
func (p Pointer) Edit(old string, install bool) (string, error) {
	text := p.Text
	if !install {
		text = ""
	}
	if !p.Shared {
		return text, nil
	}
	newline := "\n"
	if strings.Contains(old, "\r\n") {
		newline, text = "\r\n", strings.ReplaceAll(text, "\n", "\r\n")
	}
	before, rest, found := strings.Cut(old, blockStart)
	_, after, closed := strings.Cut(rest, blockEnd)
	switch {
	case found != closed || strings.Count(old, blockStart) != strings.Count(old, blockEnd) || strings.Contains(after, blockStart):
		return "", errors.New("its " + blockStart + " and " + blockEnd + " lines are not one pair")
	case !found && install && old != "":
		return old + newline + text, nil
	case !found:
		return old + text, nil
	}
	after = strings.TrimPrefix(after, newline)
	if !install && after == "" {
		before = strings.TrimSuffix(before, newline) // the one that installing added
	}
	return before + text + after, nil
}
