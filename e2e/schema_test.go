package e2e

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestTheSchemaDescribesWhatIsSaid(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	printed := r.Ctl("schema")
	var schema jsonschema.Schema
	rig.Must(t, json.Unmarshal([]byte(printed), &schema))
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	rig.Must(t, err)
	fits := func(line string) bool {
		var message any
		rig.Must(t, json.Unmarshal([]byte(line), &message))
		return resolved.Validate(message) == nil
	}
	pane := r.Open()
	for _, line := range []string{
		r.Ctl("run", pane, "echo hi"), r.Ctl("list"), r.Ctl("read", pane, "--format", "cells"), r.Ctl("wait", pane, "--text", "(h)i"), r.Ctl("tab", "list"),
		r.Ctl("events", "--after", "0", "--all"), r.Ctl("agent", "list"), r.Ctl("session", "exec", "s", "-c", "echo hi"), r.Ctl("project", "list"),
		`{"type":"resize","paneID":"a","auto":true}`, `{"type":"approveAgent","jobID":"label"}`, `{"type":"failure","code":"pane-busy","message":""}`,
	} {
		if !fits(line) {
			t.Errorf("refused: %s", line)
		}
	}
	for _, line := range []string{`{"type":"read"}`, `{"type":"read","paneID":"a","format":"html"}`, `{"type":"content","content":{}}`, `{"type":"nonsense"}`} {
		if fits(line) {
			t.Errorf("accepted: %s", line)
		}
	}
	source, err := os.ReadFile("../ctl/errors.go")
	rig.Must(t, err)
	check.Equal(t, len(ctl.Codes()), len(regexp.MustCompile(` Code = "`).FindAll(source, -1)))
}
