package mockmodel

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

// geminiRequest is the part of a generateContent request that matters here.
type geminiRequest struct {
	Contents []geminiContent `json:"contents"`
	Tools    []struct{}      `json:"tools"` // empty only when the CLI asks something for itself
}

type geminiContent struct {
	Role  string       `json:"role"`
	Parts []geminiPart `json:"parts"`
}

type geminiPart struct {
	Text   string        `json:"text,omitempty"`
	Call   *geminiCall   `json:"functionCall,omitempty"`
	Result *geminiResult `json:"functionResponse,omitempty"`
}

type geminiCall struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"args"`
}

type geminiResult struct {
	Response struct {
		Output string `json:"output"`
		Error  string `json:"error"`
	} `json:"response"`
}

type geminiResponse struct {
	Candidates []geminiCandidate `json:"candidates"`
	Usage      geminiUsage       `json:"usageMetadata"`
}

type geminiCandidate struct {
	Content      geminiContent `json:"content"`
	FinishReason string        `json:"finishReason,omitempty"`
}

type geminiUsage struct {
	Prompt     int `json:"promptTokenCount"`
	Candidates int `json:"candidatesTokenCount"`
	Total      int `json:"totalTokenCount"`
}

type geminiShellArguments struct {
	Command string `json:"command"`
}

// serveGemini answers Gemini CLI and Qwen Code. A step's Text may come with a
// call, and an MCP call with no Server is to one of the CLI's own tools.
func (m *Model) serveGemini(w http.ResponseWriter, r *http.Request) {
	var request geminiRequest
	if !m.decode(w, r, &request) {
		return
	}
	step := Step{Text: titleAnswer}
	if len(request.Tools) > 0 {
		step = m.answer(request.turn())
	}
	if step.Status != 0 {
		writeError(w, step.Status)
		return
	}

	candidate := geminiCandidate{Content: geminiContent{Role: "model", Parts: m.geminiParts(step)}}
	if !step.Cut && !step.Hang {
		candidate.FinishReason = "STOP"
	}
	body := encode(geminiResponse{[]geminiCandidate{candidate}, geminiUsage{Prompt: 1, Candidates: 1, Total: 2}})
	if !strings.HasSuffix(r.URL.Path, ":streamGenerateContent") {
		w.Header().Set("Content-Type", "application/json")
		send(w, body)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send(w, "data: "+body+"\n\n")
	if step.Cut {
		panic(http.ErrAbortHandler)
	}
	if step.Hang {
		<-r.Context().Done()
	}
}

func (m *Model) geminiParts(step Step) []geminiPart {
	var parts []geminiPart
	call := func(tool, arguments string) {
		parts = append(parts, geminiPart{Call: &geminiCall{m.newID("call"), tool, json.RawMessage(arguments)}})
	}
	if step.Text != "" {
		parts = append(parts, geminiPart{Text: step.Text})
	}
	for _, command := range []string{step.Command, step.Second} {
		if command != "" {
			call("run_shell_command", encode(geminiShellArguments{command}))
		}
	}
	if step.MCP.Tool != "" {
		call(step.MCP.Tool, step.MCP.Arguments)
	}
	return parts
}

func (r geminiRequest) turn() Turn {
	var turn Turn
	for _, message := range r.Contents {
		if message.Role != "user" {
			continue
		}
		for _, part := range message.Parts {
			isContext := strings.HasPrefix(part.Text, "<session_context>") || strings.HasPrefix(part.Text, "<system-reminder>")
			switch {
			case part.Result != nil:
				turn.Outputs = append(turn.Outputs, cmp.Or(part.Result.Response.Error, part.Result.Response.Output))
			case part.Text != "" && !isContext:
				turn = turn.next(part.Text)
			}
		}
	}
	return turn
}

// With a model named, it does not ask another which one to use.
const geminiSettings = `{
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
  "model": { "name": "gemini-2.5-flash" },
  "privacy": { "usageStatisticsEnabled": false },
  "security": { "auth": { "selectedType": "gemini-api-key" } }
}
`

// ConfigureGemini is Configure for Gemini CLI.
func (m *Model) ConfigureGemini(t testing.TB, home string, trusted ...string) []string {
	t.Helper()
	folders := map[string]string{}
	for _, dir := range realPaths(t, trusted) {
		folders[dir] = "TRUST_FOLDER"
	}
	writeFile(t, filepath.Join(home, ".gemini", "settings.json"), geminiSettings)
	writeFile(t, filepath.Join(home, ".gemini", "trustedFolders.json"), encode(folders))
	return m.geminiVariables(home)
}

func (m *Model) geminiVariables(home string) []string {
	return []string{
		"GOOGLE_GEMINI_BASE_URL=" + m.url,
		"GEMINI_API_KEY=" + madeUpKey,
		// Otherwise error reports outlive the test in the system's temp folder.
		"TMPDIR=" + home,
	}
}
