package mockmodel

import (
	"net/http"
	"slices"
	"strings"
)

// responsesRequest is the part of an OpenAI responses request that matters here.
type responsesRequest struct {
	Input []struct {
		Type    string  `json:"type"`
		Role    string  `json:"role"`
		Content content `json:"content"`
		Output  content `json:"output"`
	} `json:"input"`
	Text struct {
		Format *struct{} `json:"format"` // set only when asking for a title
	} `json:"text"`
}

type responsesEvent struct {
	Type     string      `json:"type"`
	Response *response   `json:"response,omitempty"`
	Item     *outputItem `json:"item,omitempty"`
	ItemID   string      `json:"item_id,omitempty"`
	Delta    string      `json:"delta,omitempty"`
}

type response struct {
	ID    string         `json:"id"`
	Usage *responseUsage `json:"usage,omitempty"`
}

type responseUsage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	TotalTokens  int `json:"total_tokens"`
}

// outputItem is a message or a function call.
type outputItem struct {
	Type      string       `json:"type"`
	ID        string       `json:"id"`
	Role      string       `json:"role,omitempty"`
	Content   []outputText `json:"content,omitzero"`
	CallID    string       `json:"call_id,omitempty"`
	Namespace string       `json:"namespace,omitempty"`
	Name      string       `json:"name,omitempty"`
	Arguments string       `json:"arguments,omitempty"`
}

type outputText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type execArguments struct {
	Command       string `json:"cmd"`
	Permissions   string `json:"sandbox_permissions,omitempty"`
	Justification string `json:"justification,omitempty"`
}

// serveResponses answers Codex.
func (m *Model) serveResponses(w http.ResponseWriter, r *http.Request) {
	var request responsesRequest
	if !m.decode(w, r, &request) {
		return
	}
	step := Step{Text: titleAnswer}
	if request.Text.Format == nil {
		step = m.answer(request.turn())
	}
	if step.Question != "" {
		m.t.Errorf("mockmodel: Codex has no blocking question tool to ask %q with", step.Question)
		step.Status = http.StatusBadRequest
	}
	if step.Status != 0 {
		writeError(w, step.Status)
		return
	}

	emit := func(e responsesEvent) { writeEvent(w, e.Type, e) }
	id := m.newID("resp")
	emit(responsesEvent{Type: "response.created", Response: &response{ID: id}})
	var item outputItem
	if step.Command != "" {
		item = m.execCall(step)
	} else if call := step.MCP; call.Tool != "" {
		item = outputItem{
			Type: "function_call", ID: m.newID("fc"), CallID: m.newID("call"),
			Namespace: "mcp__" + call.Server, Name: call.Tool, Arguments: call.Arguments,
		}
	} else {
		item = outputItem{Type: "message", ID: m.newID("msg"), Role: "assistant", Content: []outputText{}}
		emit(responsesEvent{Type: "response.output_item.added", Item: &item})
		if step.Text != "" {
			emit(responsesEvent{Type: "response.output_text.delta", ItemID: item.ID, Delta: step.Text})
		}
		item.Content = []outputText{{Type: "output_text", Text: step.Text}}
	}
	if step.Cut {
		panic(http.ErrAbortHandler)
	}
	if step.Hang {
		<-r.Context().Done()
		return
	}
	emit(responsesEvent{Type: "response.output_item.done", Item: &item})
	if step.Second != "" {
		emit(responsesEvent{Type: "response.output_item.done", Item: new(m.execCall(Step{Command: step.Second, Escalate: step.Escalate}))})
	}
	emit(responsesEvent{Type: "response.completed", Response: &response{
		ID: id, Usage: &responseUsage{InputTokens: InputTokens, OutputTokens: OutputTokens, TotalTokens: InputTokens + OutputTokens},
	}})
}

func (m *Model) execCall(step Step) outputItem {
	arguments := execArguments{Command: step.Command}
	if step.Escalate {
		arguments.Permissions = "require_escalated"
		arguments.Justification = "The script asks to leave the sandbox."
	}
	return outputItem{
		Type: "function_call", ID: m.newID("fc"), CallID: m.newID("call"),
		Name: "exec_command", Arguments: encode(arguments),
	}
}

func (r responsesRequest) turn() Turn {
	var turn Turn
	for _, item := range r.Input {
		switch {
		case item.Type == "function_call_output":
			turn.Outputs = append(turn.Outputs, item.Output.text())
		case item.Role == "user" && !slices.ContainsFunc(item.Content, isCodexContext):
			turn = turn.next(item.Content.text())
		}
	}
	return turn
}

// isCodexContext recognizes what Codex itself sends in the user's role.
func isCodexContext(b block) bool {
	return strings.HasPrefix(b.Text, "<environment_context>") ||
		strings.HasPrefix(b.Text, "# AGENTS.md instructions")
}
