package mockmodel

import (
	"net/http"
	"regexp"
	"strings"
)

// messagesRequest is the part of an Anthropic messages request that matters here.
type messagesRequest struct {
	Model    string     `json:"model"`
	Tools    []struct{} `json:"tools"` // empty only when asking for a title
	Metadata struct {
		UserID string `json:"user_id"` // includes the conversation's id
	} `json:"metadata"`
	Messages []struct {
		Role    string  `json:"role"`
		Content content `json:"content"`
	} `json:"messages"`
}

type messagesEvent struct {
	Type    string        `json:"type"`
	Message *messageStart `json:"message,omitempty"`
	Index   *int          `json:"index,omitempty"`
	Block   *messageBlock `json:"content_block,omitempty"`
	Delta   *messageDelta `json:"delta,omitempty"`
	Usage   *messageUsage `json:"usage,omitempty"`
}

type messageStart struct {
	ID      string         `json:"id"`
	Type    string         `json:"type"`
	Role    string         `json:"role"`
	Model   string         `json:"model"`
	Content []messageBlock `json:"content"`
	Usage   messageUsage   `json:"usage"`
}

type messageBlock struct {
	Type  string    `json:"type"`
	Text  *string   `json:"text,omitempty"`
	ID    string    `json:"id,omitempty"`
	Name  string    `json:"name,omitempty"`
	Input *struct{} `json:"input,omitempty"`
}

type messageDelta struct {
	Type        string `json:"type,omitempty"`
	Text        string `json:"text,omitempty"`
	PartialJSON string `json:"partial_json,omitempty"`
	StopReason  string `json:"stop_reason,omitempty"`
}

type messageUsage struct {
	InputTokens  int `json:"input_tokens"`
	CachedTokens int `json:"cache_read_input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

type bashInput struct {
	Command    string `json:"command"`
	Background bool   `json:"run_in_background,omitempty"`
}

type subagentInput struct {
	Description string `json:"description"`
	Prompt      string `json:"prompt"`
	Type        string `json:"subagent_type"`
	Background  bool   `json:"run_in_background"`
}

type questionInput struct {
	Questions []question `json:"questions"`
}

type question struct {
	Question    string           `json:"question"`
	Header      string           `json:"header"`
	Options     []questionOption `json:"options"`
	MultiSelect bool             `json:"multiSelect"`
}

type questionOption struct {
	Label       string `json:"label"`
	Description string `json:"description"`
}

// serveMessages answers Claude Code.
func (m *Model) serveMessages(w http.ResponseWriter, r *http.Request) {
	var request messagesRequest
	if !m.decode(w, r, &request) {
		return
	}
	step := Step{Text: titleAnswer}
	if len(request.Tools) > 0 {
		step = m.answerClaude(request)
	}
	if step.Status != 0 {
		writeError(w, step.Status)
		return
	}

	emit := func(e messagesEvent) { writeEvent(w, e.Type, e) }
	usage := messageUsage{InputTokens: InputTokens - CachedTokens, CachedTokens: CachedTokens, OutputTokens: OutputTokens}
	index := new(0)
	start, delta, stopReason := m.answerBlock(step)
	emit(messagesEvent{Type: "message_start", Message: &messageStart{
		ID: m.newID("msg"), Type: "message", Role: "assistant", Model: request.Model,
		Content: []messageBlock{}, Usage: usage,
	}})
	emit(messagesEvent{Type: "content_block_start", Index: index, Block: &start})
	if delta.Text != "" || delta.PartialJSON != "" {
		emit(messagesEvent{Type: "content_block_delta", Index: index, Delta: &delta})
	}
	if step.Cut {
		panic(http.ErrAbortHandler)
	}
	if step.Hang {
		<-r.Context().Done()
		return
	}
	emit(messagesEvent{Type: "content_block_stop", Index: index})
	if step.Second != "" {
		start, delta, _ = m.answerBlock(Step{Command: step.Second})
		emit(messagesEvent{Type: "content_block_start", Index: new(1), Block: &start})
		emit(messagesEvent{Type: "content_block_delta", Index: new(1), Delta: &delta})
		emit(messagesEvent{Type: "content_block_stop", Index: new(1)})
	}
	emit(messagesEvent{Type: "message_delta", Delta: &messageDelta{StopReason: stopReason}, Usage: &usage})
	emit(messagesEvent{Type: "message_stop"})
}

// position identifies a request, however Claude Code rewords it.
type position struct {
	conversation, prompt string
	prompts, outputs     int
}

// answerClaude repeats an earlier failure without asking the script. Even with
// retries off, Claude Code resends a request that got a 400 several times, with
// fewer optional features each time, and those are not new prompts.
func (m *Model) answerClaude(request messagesRequest) Step {
	turn, at := request.turn()
	m.mu.Lock()
	status := m.failures[at]
	m.mu.Unlock()
	if status != 0 {
		return Step{Status: status}
	}
	step := m.answer(turn)
	if step.Status != 0 {
		m.mu.Lock()
		m.failures[at] = step.Status
		m.mu.Unlock()
	}
	return step
}

// answerBlock turns a step into the answer's only content block.
func (m *Model) answerBlock(step Step) (start messageBlock, delta messageDelta, stopReason string) {
	var tool, input string
	switch {
	case step.Command != "":
		tool, input = "Bash", encode(bashInput{Command: step.Command, Background: step.Background})
	case step.MCP.Tool != "":
		tool, input = "mcp__"+step.MCP.Server+"__"+step.MCP.Tool, step.MCP.Arguments
	case step.Tool.Name != "":
		tool, input = step.Tool.Name, step.Tool.Input
	case step.Subagent != "":
		tool, input = "Agent", encode(subagentInput{"Scripted sub-agent", step.Subagent, "general-purpose", true})
	case step.Questions != "":
		tool, input = "AskUserQuestion", `{"questions":`+step.Questions+"}"
	case step.Question != "":
		tool, input = "AskUserQuestion", encode(questionInput{Questions: []question{{
			Question: step.Question,
			Header:   "Choice",
			Options:  []questionOption{{"A", "The first option"}, {"B", "The second option"}},
		}}})
	default:
		return messageBlock{Type: "text", Text: new("")}, messageDelta{Type: "text_delta", Text: step.Text}, "end_turn"
	}
	return messageBlock{Type: "tool_use", ID: m.newID("toolu"), Name: tool, Input: &struct{}{}},
		messageDelta{Type: "input_json_delta", PartialJSON: input}, "tool_use"
}

// The forms in which Claude Code adds its own text to user messages.
var (
	midTurnPrompt = regexp.MustCompile(`(?s)^The user sent a new message while you were working:\n(.*)\n\nThis is how Claude Code surfaces`)
	longPaste     = regexp.MustCompile(`(?s)\n{0,2}<pasted_content id="\w+">\n(.*?)\n</pasted_content id="\w+">\n{0,2}`)
	taskResult    = regexp.MustCompile(`(?s)<task-notification>.*?</task-notification>`)
)

// turn returns the latest turn and how far into its conversation that is.
func (r messagesRequest) turn() (Turn, position) {
	var turn Turn
	at := position{conversation: r.Metadata.UserID}
	for _, message := range r.Messages {
		if message.Role != "user" {
			continue
		}
		for _, b := range message.Content {
			switch {
			case b.Type == "tool_result":
				turn.Outputs = append(turn.Outputs, b.Content.text())
			case strings.HasPrefix(b.Text, "<system-reminder>"):
				turn.Outputs = append(turn.Outputs, taskResult.FindAllString(b.Text, -1)...)
			case b.Type == "text" && b.Text != "Tool loaded.":
				turn = promptTurn(turn, b.Text)
				at.prompts++
			}
		}
	}
	at.prompt = turn.Prompt
	at.outputs = len(turn.Outputs)
	return turn, at
}

func promptTurn(before Turn, text string) Turn {
	if match := midTurnPrompt.FindStringSubmatch(text); match != nil {
		text = match[1]
	}
	turn := before.next(longPaste.ReplaceAllString(text, "$1"))
	turn.Pasted = longPaste.MatchString(text)
	return turn
}
