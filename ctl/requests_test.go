package ctl_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

func TestEveryRequestTypeIsInTheTable(t *testing.T) {
	listed := map[string]bool{}
	for _, kind := range ctl.RequestKinds() {
		listed[reflect.TypeOf(kind.Request).Name()] = true
	}
	files, _ := filepath.Glob("*.go")
	declared := 0
	for _, path := range files {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^type (\w+Request) struct`).FindAllSubmatch(source, -1) {
			declared++
			if !listed[string(match[1])] {
				t.Errorf("%s is not in requests.go", match[1])
			}
		}
	}
	if declared != len(listed) {
		t.Errorf("%d types are declared and %d listed", declared, len(listed))
	}
}

// A line is a request's row in the protocol's page, with words such as START spelled out.
type line struct{ names, fields, reply string }

func protocolLines(t *testing.T) map[string]line {
	page, err := os.ReadFile("../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, match := range regexp.MustCompile(`(?m)^\| ([A-Z]+) \| (.+) \|$`).FindAllStringSubmatch(string(page), -1) {
		words = append(words, match[1], match[2])
	}
	lines := map[string]line{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]+) \\|([^|]*)\\| (`[^|]+) \\|$").FindAllStringSubmatch(string(page), -1) {
		for _, name := range regexp.MustCompile(`\w+`).FindAllString(row[1], -1) {
			lines[name] = line{row[1], strings.NewReplacer(words...).Replace(row[2]), row[3]}
		}
	}
	delete(lines, "type") // the heading
	return lines
}

func TestProtocolPageHasEveryRequest(t *testing.T) {
	lines := protocolLines(t)
	for _, kind := range ctl.RequestKinds() {
		name := kind.Request.MessageType()
		line, found := lines[name]
		if !found {
			t.Errorf("%s has no line, or is in the table twice", name)
			continue
		}
		delete(lines, name)
		if !strings.HasPrefix(line.reply, "`"+kind.Reply.MessageType()+"`") || strings.Contains(line.names, "↻") != kind.Repeatable {
			t.Errorf("the line for %s has the wrong reply, or the wrong mark: %v", name, line)
		}
		var wanted []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(kind.Request)) {
			if inJSON, _, _ := strings.Cut(field.Tag.Get("json"), ","); inJSON != "" && inJSON != "-" {
				wanted = append(wanted, "`"+inJSON+"`")
			}
		}
		for _, choice := range kind.Choices {
			wanted = append(wanted, "`"+choice.Field+"` ("+strings.Join(choice.Values, ", ")+")")
		}
		for _, text := range wanted {
			if !strings.Contains(line.fields, text) {
				t.Errorf("the line for %s lacks %s", name, text)
			}
		}
	}
	for name := range lines {
		t.Errorf("the page has %s, which is no request", name)
	}
}
