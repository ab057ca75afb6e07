package mockmodel

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// block is one piece of a request's content, in either protocol.
type block struct {
	Type    string  `json:"type"`
	Text    string  `json:"text"`
	Content content `json:"content"` // of a tool_result
}

// content is a list of blocks, which both protocols may shorten to a string.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c content) text() string {
	texts := make([]string, len(c))
	for i, b := range c {
		if texts[i] = b.Text; b.Type == "image" || b.Type == "input_image" {
			texts[i] = "[image]"
		}
	}
	return strings.Join(texts, "\n")
}

// decode reads the JSON body into request and reports whether it could.
func (m *Model) decode(w http.ResponseWriter, r *http.Request, request any) bool {
	// The server notices a client leaving only once the body is read to its end.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return false // the agent was interrupted or closed
	}
	if err := json.Unmarshal(body, request); err != nil {
		m.t.Errorf("mockmodel: decode request to %s: %v", r.URL.Path, err)
		writeError(w, http.StatusBadRequest)
		return false
	}
	return true
}

// encode marshals one of this package's wire types, none of which can fail to.
func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// writeError sends an error in a shape that both CLIs read.
func writeError(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	send(w, `{"type":"error","error":{"type":"invalid_request_error","message":"mock failure"}}`)
}

// writeEvent sends one server-sent event. Both protocols repeat its name in the data.
func writeEvent(w http.ResponseWriter, name string, data any) {
	w.Header().Set("Content-Type", "text/event-stream")
	send(w, fmt.Sprintf("event: %s\ndata: %s\n\n", name, encode(data)))
}

// send drops errors: they mean that the agent went away, which tests do on purpose.
func send(w http.ResponseWriter, text string) {
	_, _ = io.WriteString(w, text)
	_ = http.NewResponseController(w).Flush()
}
