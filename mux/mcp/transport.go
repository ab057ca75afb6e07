package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// stdio is the SDK's own transport, except that a line which is no message gets an error. The SDK would end the conversation.
func stdio() sdk.Transport {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, sdk.DefaultMaxLineLength)
	return &sdk.IOTransport{Reader: io.NopCloser(&messages{lines: lines}), Writer: os.Stdout}
}

// messages reads only the lines that the SDK can take.
type messages struct {
	lines *bufio.Scanner
	rest  []byte
}

func (m *messages) Read(p []byte) (int, error) {
	for len(m.rest) == 0 {
		if !m.lines.Scan() {
			if err := m.lines.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(m.lines.Bytes(), []byte("\ufeff")))
		switch {
		case len(line) == 0:
		case !json.Valid(line):
			refuse(jsonrpc.CodeParseError, "a message is one JSON value on one line")
		case !isMessage(line):
			refuse(jsonrpc.CodeInvalidRequest, "this is JSON, but no JSON-RPC 2.0 message")
		default:
			m.rest = append(bytes.Clone(line), '\n')
		}
	}
	n := copy(p, m.rest)
	m.rest = m.rest[n:]
	return n, nil
}

func isMessage(line []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return false
		}
	}
	return len(batch) > 0
}

// refuse makes one write, as the SDK does for each of its own messages, so the two never mix.
func refuse(code int, message string) {
	_, _ = fmt.Fprintf(os.Stdout, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
}
