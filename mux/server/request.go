package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// A request is one line from a client, with its header read.
type request struct {
	ctl.Header
	line []byte
}

func parseRequest(line []byte) (r request, err error) {
	r.line = bytes.TrimPrefix(line, []byte("\ufeff"))
	if err := json.Unmarshal(r.line, &r.Header); err != nil {
		return r, invalid(err)
	} else if r.Type == "" {
		return r, ctl.InvalidRequest.Errorf(`a request needs a "type", as in {"type":"list"}`)
	}
	return r, nil
}

func invalid(err error) error {
	if mistyped := (*json.UnmarshalTypeError)(nil); errors.As(err, &mistyped) && mistyped.Field != "" {
		return ctl.InvalidRequest.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "Start."), mistyped.Value)
	}
	return ctl.InvalidRequest.Errorf("a request is one JSON object on one line: %s", strings.TrimPrefix(err.Error(), "json: "))
}

// unknown explains something that we do not know, which a newer client may well mean.
func (r request) unknown(what string) error {
	if r.Protocol > ctl.Protocol {
		return ctl.VersionMismatch.Errorf("the client is version %s and the server %s, which has no %s; run `mytty server restart`, which keeps its programs running", r.Version, ctl.Version, what)
	}
	return ctl.InvalidRequest.Errorf("unknown %s", what)
}

// decode reads the request's own fields. Those that we do not know are
// ignored, except from a newer client, which is counting on them.
func (r request) decode(v any) error {
	if err := json.Unmarshal(r.line, v); err != nil {
		return invalid(err)
	} else if r.Protocol <= ctl.Protocol {
		return nil
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(r.line, &fields) // it has parsed as an object already
	for _, header := range []string{"type", "protocol", "clientVersion", "caller"} {
		delete(fields, header)
	}
	body, _ := json.Marshal(fields)
	strict := json.NewDecoder(bytes.NewReader(body))
	strict.DisallowUnknownFields()
	if err := strict.Decode(v); err != nil {
		return r.unknown(strings.TrimPrefix(err.Error(), "json: unknown "))
	}
	return nil
}
