package server

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
)

// A longReply is a ReadReply whose text is sent as it is made.
type longReply struct {
	ctl.ReadReply
	text iter.Seq[string]
}

func (s *Server) read(call mux.Call, request ctl.Message) (ctl.Message, error) {
	content, text, err := s.workspace.ReadInPieces(call, request.(ctl.ReadRequest))
	return longReply{ctl.ReadReply{Content: content}, text}, err
}

// sendSize is how much text is encoded and written at once.
const sendSize = 64 << 10

var textField = []byte(`"text":"`)

// sendLong writes what Send would. Nothing else writes to a connection while it answers a request.
func (c *client) sendLong(reply longReply) error {
	var frame, out, pending bytes.Buffer
	err := encode(&frame, struct {
		Type string `json:"type"`
		ctl.ReadReply
	}{reply.MessageType(), reply.ReadReply})
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(frame.Bytes(), textField)
	out.Write(before)
	out.Write(textField)
	for piece := range reply.text {
		if pending.WriteString(piece); pending.Len() < sendSize {
			continue
		}
		moveEscaped(&out, &pending)
		if _, err := out.WriteTo(c.socket); err != nil {
			return err
		}
	}
	moveEscaped(&out, &pending)
	out.Write(after)
	_, err = out.WriteTo(c.socket)
	return err
}

// moveEscaped empties text into out, as the inside of a JSON string.
func moveEscaped(out, text *bytes.Buffer) {
	start := out.Len()
	_ = encode(out, text.String()) // a string always can be
	text.Reset()
	quoted := out.Bytes()[start:]
	out.Truncate(start + copy(quoted, quoted[len(`"`):len(quoted)-len("\"\n")]))
}

func encode(out *bytes.Buffer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
