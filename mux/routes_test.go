package mux

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
)

func TestRoutesMatchTheRequestTable(t *testing.T) {
	unlisted := maps.Clone(routes)
	for _, kind := range view.Requests {
		delete(unlisted, reflect.TypeOf(kind.Request))
	}
	for _, kind := range ctl.RequestKinds() {
		request := reflect.TypeOf(kind.Request)
		delete(unlisted, request)
		switch kind.Request.(type) {
		case ctl.StopServerRequest, ctl.RestartServerRequest, ctl.StreamRequest: // the server answers these itself
			continue
		}
		if route, found := routes[request]; !found {
			t.Errorf("%v has no route", request)
		} else if route.reply != reflect.TypeOf(kind.Reply) {
			t.Errorf("%v is answered by %v, and the table says %T", request, route.reply, kind.Reply)
		}
	}
	for request := range unlisted {
		t.Errorf("%v has a route but is not in the table", request)
	}
}

func TestEveryChoiceIsChecked(t *testing.T) {
	w, call, _ := newWorkspace(t)
	pane := open(t, w, ctl.Start{Argv: []string{"cat"}})
	for _, kind := range ctl.RequestKinds() {
		for _, choice := range kind.Choices {
			// These are enough for any request to get as far as its choices.
			fields := map[string]any{"paneID": pane, "tabID": pane, "provider": "claude", "task": "work", "by": 1, choice.Field: "nonsense"}
			data, _ := json.Marshal(fields)
			request := reflect.New(reflect.TypeOf(kind.Request))
			if err := json.Unmarshal(data, request.Interface()); err != nil {
				t.Fatal(err)
			}
			_, err := w.Do(call, request.Elem().Interface().(ctl.Message))
			if !errors.Is(err, ctl.InvalidRequest) || !strings.Contains(err.Error(), `"nonsense"; use `+choice.Values[0]) {
				t.Errorf("%s with a bad %s gave %v", kind.Request.MessageType(), choice.Field, err)
			}
		}
	}
}
