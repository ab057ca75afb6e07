package mockmodel

import (
	"net/http"
	"regexp"
	"strings"
)

// chatRequest is the part of an OpenAI chat-completions request that matters here.
type chatRequest struct {
	Model    string     `json:"model"`
	Tools    []struct{} `json:"tools"` // empty only when asking for a title
	Messages []struct {
		Role    string  `json:"role"`
		Content content `json:"content"`
	} `json:"messages"`
}

type chatChunk struct {
	ID      string       `json:"id"`
	Object  string       `json:"object"`
	Model   string       `json:"model"`
	Choices []chatChoice `json:"choices"`
}

type chatChoice struct {
	Index        int       `json:"index"`
	Delta        chatDelta `json:"delta"`
	FinishReason string    `json:"finish_reason,omitempty"`
}

type chatDelta struct {
	Role      string     `json:"role,omitempty"`
	Content   string     `json:"content,omitempty"`
	ToolCalls []chatCall `json:"tool_calls,omitempty"`
}

type chatCall struct {
	Index    int          `json:"index"`
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type chatShellArguments struct {
	Command     string `json:"command"`
	Description string `json:"description"`
}

// serveChat answers OpenCode, pi and Copilot CLI.
func (m *Model) serveChat(w http.ResponseWriter, r *http.Request) {
	var request chatRequest
	if !m.decode(w, r, &request) {
		return
	}
	step := Step{Text: "Mock task"}
	if len(request.Tools) > 0 {
		step = m.answer(request.turn())
	}
	if step.Status != 0 {
		writeError(w, step.Status)
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	id := m.newID("chatcmpl")
	emit := func(choice chatChoice) {
		chunk := chatChunk{ID: id, Object: "chat.completion.chunk", Model: request.Model, Choices: []chatChoice{choice}}
		send(w, "data: "+encode(chunk)+"\n\n")
	}
	calls := m.chatCalls(step)
	emit(chatChoice{Delta: chatDelta{Role: "assistant", Content: step.Text, ToolCalls: calls}})
	if step.Cut {
		panic(http.ErrAbortHandler)
	}
	if step.Hang {
		<-r.Context().Done()
		return
	}
	reason := "stop"
	if len(calls) > 0 {
		reason = "tool_calls"
	}
	emit(chatChoice{FinishReason: reason})
	send(w, "data: [DONE]\n\n")
}

// chatCalls returns a step's tool calls. An MCP call with no server names one of the CLI's own tools.
func (m *Model) chatCalls(step Step) []chatCall {
	var calls []chatCall
	add := func(name, arguments string) {
		calls = append(calls, chatCall{Index: len(calls), ID: m.newID("call"), Type: "function", Function: chatFunction{name, arguments}})
	}
	for _, command := range []string{step.Command, step.Second} {
		if command != "" {
			add("bash", encode(chatShellArguments{Command: command, Description: "Scripted command"}))
		}
	}
	if step.MCP.Tool != "" && step.MCP.Server == "" {
		add(step.MCP.Tool, step.MCP.Arguments)
	}
	if step.Question != "" || step.Subagent != "" || step.MCP.Server != "" {
		m.t.Errorf("mockmodel: each CLI has its own tool for %+v; call that by name", step)
	}
	return calls
}

// chatContext is what the CLIs themselves add to a user's message.
var chatContext = regexp.MustCompile(`(?s)<(current_datetime|system[-_]reminder|reminder)>.*?</(current_datetime|system[-_]reminder|reminder)>`)

func (r chatRequest) turn() Turn {
	var turn Turn
	for _, message := range r.Messages {
		switch message.Role {
		case "tool":
			turn.Outputs = append(turn.Outputs, message.Content.text())
		case "user":
			if prompt := strings.TrimSpace(chatContext.ReplaceAllString(message.Content.text(), "")); prompt != "" {
				turn = turn.next(prompt)
			}
		}
	}
	return turn
}
