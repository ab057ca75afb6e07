// Command standin is a scripted agent CLI for tests. It has a prompt box that
// treats pastes as the real ones do, and reports through OSC 7501 and hooks.
//
// It goes by the name that it was started under. It sends status unless that
// name is among the quiet ones, and runs hooks when given --hooks or
// --plugin-dir. The first word of a prompt says what to do; see act.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"
)

var quiet = []string{"hooks-only", "silent", "cursor-agent", "gemini", "opencode"}

type agent struct {
	name, mode    string
	status, hooks bool
	turn          int
	keyboard
}

// launch is left in $HOME/launches, under the pane's id, for tests to read.
type launch struct {
	Args, Env []string
	Dir       string
}

type payload struct {
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Turn    string `json:"prompt_id,omitempty"`
	Mode    string `json:"permission_mode,omitempty"`
	Log     string `json:"log"` // a transcript, if a test writes one
	Tool    string `json:"tool_name,omitempty"`
	Input   struct {
		Command string `json:"command,omitempty"`
	} `json:"tool_input"`
	Answer string `json:"last_assistant_message,omitempty"`
	Tasks  []task `json:"background_tasks,omitempty"`
}

type task struct {
	Type string `json:"type"`
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	has := func(flag string) bool { return slices.Contains(os.Args, flag) }
	a := &agent{name: filepath.Base(os.Args[0]), hooks: has("--hooks") || has("--plugin-dir")}
	a.status = !slices.Contains(quiet, a.name)
	record := must(json.Marshal(launch{os.Args[1:], os.Environ(), must(os.Getwd())}))
	must(0, os.WriteFile(filepath.Join(os.Getenv("HOME"), "launches", os.Getenv("MYTTY_SURFACE_ID")), record, 0o600))
	if has("--model=broken") {
		log.Fatal("no such model")
	}
	cooked := must(term.MakeRaw(0))
	a.keyboard = newKeyboard()
	fmt.Print("\x1b[?2004h")
	say("standin is up")
	if has("--model=untrusted") {
		a.report("blocked:kind=permission:id=startup/trust")
		a.await("t")
		a.report("clear:id=startup/trust")
	} else if has("--model=mute") {
		a.await("t")
	}
	a.hook(payload{Event: "SessionStart"})
	a.report("idle")

	var prompt string
	if i := slices.Index(os.Args, "--"); i >= 0 {
		prompt = os.Args[i+1]
	}
	for ; ; prompt = "" {
		if prompt == "" {
			prompt = a.readPrompt()
		}
		if prompt == "/quit" {
			a.report("clear")
			fmt.Print("\x1b[?2004l")
			must(0, term.Restore(0, cooked))
			return
		} else if !strings.HasPrefix(prompt, "/") && !strings.HasPrefix(prompt, "ignore") {
			a.run(prompt)
		}
	}
}

func say(text string) { fmt.Print(strings.ReplaceAll(text+"\n", "\n", "\r\n")) }

func (a *agent) report(state string) {
	if a.status {
		fmt.Printf("\x1b]7501;state=%s:app=%s\a", state, a.name)
	}
}

func (a *agent) hook(p payload) {
	if !a.hooks {
		return
	}
	if p.Session, p.Mode = "session-"+os.Getenv("MYTTY_SURFACE_ID"), a.mode; a.turn > 0 {
		p.Turn = strconv.Itoa(a.turn)
	}
	p.Log = filepath.Join(must(os.Getwd()), "log")
	cmd := exec.Command(os.Getenv("MYTTY_CTL_BIN"), "hook", a.name)
	cmd.Stdin = bytes.NewReader(must(json.Marshal(p)))
	must(0, cmd.Run())
}

func (a *agent) run(prompt string) {
	a.turn++
	a.hook(payload{Event: "UserPromptSubmit"})
	a.report("working")
	fmt.Print("\x1b]0;busy\a")
	say("working")
	answer, outcome := a.act(prompt)
	say(cmp.Or(answer, "interrupted"))
	switch outcome {
	case "done":
		a.hook(payload{Event: "Stop", Answer: answer})
	case "error":
		a.hook(payload{Event: "StopFailure", Answer: answer})
	}
	a.report(outcome)
	fmt.Print("\x1b]0;resting\a")
}

// act carries out a prompt, and returns its answer and the status that it ends in.
func (a *agent) act(prompt string) (answer, outcome string) {
	line, _, _ := strings.Cut(prompt, "\n")
	switch verb, rest, _ := strings.Cut(line, " "); verb {
	case "say":
		return rest, "done"
	case "fail":
		return rest, "error"
	case "exit":
		say("giving up")
		os.Exit(must(strconv.Atoi(rest)))
	case "mode":
		a.mode = rest
	case "run":
		output, _ := exec.Command("sh", "-c", rest).CombinedOutput()
		return "output: " + strings.TrimSpace(string(output)), "done"
	case "hold": // until Ctrl-G
		if a.await("\a", "\x1b") == "\x1b" {
			return "", "idle"
		}
	case "trap": // asks as soon as anything is pasted
		a.next()
		return a.ask("permission", "Bash", rest)
	case "ask", "Now": // the second is the guide's follow-up
		return a.ask("permission", "Bash", rest)
	case "question":
		return a.ask("question", "AskUserQuestion", rest)
	case "background":
		a.hook(payload{Event: "Stop", Answer: "left a " + rest, Tasks: []task{{rest}}})
		if say("left a " + rest); rest == "shell" {
			return "left a shell", "working"
		}
		a.await("\a")
	}
	return fmt.Sprintf("prompt %d: %q", a.turn, prompt), "done"
}

// ask shows a dialog where, as in the real ones, Return says yes.
func (a *agent) ask(kind, tool, command string) (answer, outcome string) {
	p := payload{Event: "PermissionRequest", Tool: tool}
	p.Input.Command = command
	a.hook(p)
	a.report("blocked:kind=" + kind)
	say("Allow " + command + "?")
	if a.await("1", "\r", "\x1b") == "\x1b" {
		return "", "idle"
	}
	a.report("working")
	p.Event = "PostToolUse"
	a.hook(p)
	return "allowed " + command, "done"
}
