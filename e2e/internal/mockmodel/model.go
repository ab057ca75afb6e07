// Package mockmodel is a scripted model API for tests that drive the real
// Claude Code and Codex. It speaks both vendors' streaming protocols on
// loopback, so the same script serves either CLI with no account or network.
package mockmodel

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// Turn is what the agent sent.
type Turn struct {
	// Prompt is the latest text that the user submitted, without the CLI's own
	// reminders and context blocks.
	Prompt string
	// Earlier holds the prompts before that one, oldest first, as far as the request has them.
	Earlier []string
	// Outputs holds the results of the tool calls made since that prompt,
	// oldest first, as the CLI words them. A background command adds a second
	// one, a <task-notification> element, when it ends. A picture reads "[image]".
	Outputs []string
	// Pasted reports that Claude Code marked some of Prompt as a long paste,
	// which it tells the model to trust less. The marks are not in Prompt.
	Pasted bool
}

// Step is the model's answer. One of Text, Command, Question, Subagent, MCP, Tool or Status is set.
type Step struct {
	Text       string // final answer
	Command    string // a shell tool call
	Second     string // another, called at the same time
	Escalate   bool   // Codex: ask to run Command outside the sandbox, which prompts under -a on-request
	Background bool   // Claude: run Command with run_in_background
	Question   string // Claude: ask the user through its question tool, with options A and B
	Questions  string // Claude: the same, with this JSON as the list of questions
	Subagent   string // Claude: start a background sub-agent on this prompt
	MCP        MCPCall
	Tool       ToolCall // Claude: any other of its tools
	Status     int      // HTTP error, such as 400
	Cut        bool     // stream Text, then drop the connection
	Hang       bool     // stream Text, which may be empty, then hold the response open until the client goes away
}

// Every reply claims this usage. Cached tokens are part of the input.
const InputTokens, CachedTokens, OutputTokens = 20_000, 15_000, 700

// MCPCall calls a tool of a server in the CLI's settings.
type MCPCall struct {
	Server, Tool string
	Arguments    string // a JSON object
}

// ToolCall calls one of the CLI's own tools.
type ToolCall struct {
	Name  string
	Input string // a JSON object
}

// Model is a running mock API.
type Model struct {
	t      testing.TB
	url    string
	script func(Turn) Step
	lastID atomic.Int64

	mu       sync.Mutex
	prompts  []string
	failures map[position]int // HTTP statuses given to Claude Code
}

// next returns the turn that a new prompt begins.
func (t Turn) next(prompt string) Turn {
	if t.Prompt == "" {
		return Turn{Prompt: prompt, Earlier: t.Earlier}
	}
	return Turn{Prompt: prompt, Earlier: append(t.Earlier, t.Prompt)}
}

// titleAnswer answers the request with which each CLI names a conversation.
const titleAnswer = `{"title":"Mock task"}`

// Start serves script until the test ends. Each request calls script on its own
// goroutine, so a script may block one agent while others go on, and must guard
// any state it shares. Title requests never reach it.
func Start(t testing.TB, script func(Turn) Step) *Model {
	t.Helper()
	m := &Model{t: t, script: script, failures: map[position]int{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", m.serveMessages)
	mux.HandleFunc("POST /v1/responses", m.serveResponses)
	mux.HandleFunc("POST /v1beta/models/", m.serveGemini)
	mux.HandleFunc("POST /v1/chat/completions", m.serveChat)

	server := httptest.NewUnstartedServer(mux)
	// Close waits for running handlers. The test's context ends just before
	// cleanup, which releases a hanging response whose agent is still alive.
	server.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	server.Start()
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// URL returns where the API is, with no path.
func (m *Model) URL() string { return m.url }

// Prompts returns the prompt of each request that had no Outputs, in order.
// Equal prompts are not merged, so one delivered twice appears twice. Of several
// that a CLI queues into a single request, only the last appears.
func (m *Model) Prompts() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}

func (m *Model) answer(turn Turn) Step {
	if len(turn.Outputs) == 0 {
		m.mu.Lock()
		m.prompts = append(m.prompts, turn.Prompt)
		m.mu.Unlock()
	}
	return m.script(turn)
}

// newID returns an unused id. The CLIs pair results with calls, and merge
// messages, by id.
func (m *Model) newID(prefix string) string {
	return prefix + "_" + strconv.FormatInt(m.lastID.Add(1), 10)
}
