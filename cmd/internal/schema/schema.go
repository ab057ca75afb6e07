// Package schema describes the socket protocol in JSON Schema, from the table of requests.
package schema

import (
	"encoding/json"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// Document is a schema that every request and reply meets, with what a client must know of each request.
type Document struct {
	Dialect  string           `json:"$schema"`
	Title    string           `json:"title"`
	Type     string           `json:"type"`
	Version  string           `json:"x-version"`
	Protocol int              `json:"x-protocol"`
	Requests []Request        `json:"x-requests"`
	AnyOf    []*Node          `json:"anyOf"`
	Defs     map[string]*Node `json:"$defs"`
}

// Request is a ctl.RequestKind, with references for its types.
type Request struct {
	Type           string  `json:"type"`
	Request        Ref     `json:"request"`
	Reply          Ref     `json:"reply"`
	Repeatable     bool    `json:"repeatable"`
	StartsServer   bool    `json:"startsServer"`
	InheritsEnv    bool    `json:"inheritsEnv"`
	DefaultSeconds float64 `json:"defaultTimeoutSeconds,omitempty"`
}

// Node is the part of JSON Schema that the protocol needs.
type Node struct {
	Ref        Ref              `json:"$ref,omitempty"`
	AnyOf      []*Node          `json:"anyOf,omitempty"`
	Type       string           `json:"type,omitempty"`
	Const      string           `json:"const,omitempty"`
	Enum       []string         `json:"enum,omitempty"`
	Examples   []string         `json:"examples,omitempty"`
	Format     string           `json:"format,omitempty"`
	Encoding   string           `json:"contentEncoding,omitempty"`
	Default    json.RawMessage  `json:"default,omitempty"`
	Items      *Node            `json:"items,omitempty"`
	Properties map[string]*Node `json:"properties,omitempty"`
	Required   []string         `json:"required,omitempty"`

	// These are for generators: the properties in order, and the name of the Go type or field, as in "Start.Argv".
	Order  []string `json:"-"`
	Source string   `json:"-"`
}

// Ref points to one of a Document's Defs.
type Ref string

const defs = "#/$defs/"

// Name returns its key there.
func (r Ref) Name() string { return strings.TrimPrefix(string(r), defs) }

// The definitions that a client treats specially.
const (
	ID      Ref = defs + "ID"
	Caller  Ref = defs + "Caller"
	Failure Ref = defs + "Failure"
	Output  Ref = defs + "Output"
)

// Build returns the schema of this version.
func Build() Document {
	d := Document{
		Dialect: "https://json-schema.org/draft/2020-12/schema", Title: "mytty socket protocol", Type: "object",
		Version: ctl.Version, Protocol: ctl.Protocol, Defs: map[string]*Node{},
	}
	text := &Node{Type: "string"}
	d.Defs[ID.Name()] = &Node{AnyOf: []*Node{{Type: "object", Properties: map[string]*Node{"rawValue": text}, Required: []string{"rawValue"}}, text, {Type: "null"}}}
	for _, kind := range ctl.RequestKinds() {
		d.Requests = append(d.Requests, Request{
			Type: kind.Request.MessageType(), Request: d.addRequest(kind), Reply: d.addReply(kind.Reply),
			Repeatable: kind.Repeatable, StartsServer: kind.StartsServer, InheritsEnv: kind.InheritsEnv, DefaultSeconds: kind.DefaultTimeout().Seconds(),
		})
	}
	d.addReply(ctl.Output{})
	d.addReply(&ctl.Error{})
	for _, code := range ctl.Codes() {
		codes := d.Defs[Failure.Name()].Properties["code"]
		codes.Enum = append(codes.Enum, string(code))
	}
	return d
}
