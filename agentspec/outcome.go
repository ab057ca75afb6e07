package agentspec

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// NeedsTranscript reports whether a hook's word on how a turn ended must be checked with Outcome.
func (s *Spec) NeedsTranscript(r Report) bool {
	return s.Hooks.OutcomeFromTranscript && (r.Moment == Done || r.Moment == Failed)
}

// Outcome corrects a report by the last message of a transcript, in which each line may be one.
// The turn failed if the model never replied. With no message to go by, the report stands.
func Outcome(r Report, transcript []byte) Report {
	for _, line := range slices.Backward(bytes.Split(transcript, []byte("\n"))) {
		var message struct {
			Type    string
			Content json.RawMessage
		}
		_ = json.Unmarshal(line, &message) // what is not an object is no message
		switch message.Type {
		case "user": // a prompt, or a tool's result
			r.Moment = Failed
			r.Answer = ""
			return r
		case "gemini":
			var text string
			_ = json.Unmarshal(message.Content, &text) // an empty reply is a list
			r.Moment = Done
			r.Answer = unabridged(text, r.Answer)
			return r
		}
	}
	return r
}

// unrecorded is what the transcript leaves out of a message.
var unrecorded = regexp.MustCompile(`(?s)[\x{200B}-\x{200F}\x{FEFF}]|<!--.*?-->`)

// unabridged finds the last message, as it was written, at the end of all that the model said in the turn.
func unabridged(last, all string) string {
	for found := last != ""; found; _, all, found = strings.Cut(all, "\n") {
		recorded := strings.TrimSpace(unrecorded.ReplaceAllString(all, ""))
		if recorded == last {
			return strings.TrimSpace(all)
		}
		if len(recorded) < len(last) {
			break
		}
	}
	return last
}
