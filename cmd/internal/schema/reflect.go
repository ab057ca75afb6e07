package schema

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// renamed has the types whose Go names would clash with a client's own.
var renamed = map[string]string{"Pane": "PaneInfo", "Session": "SessionInfo", "List": "PaneList", "Error": "Failure", "OK": "Ok"}

// mayBeLeftOut has the fields that Go always sends, though a request needs none of them.
var mayBeLeftOut = []string{"ResizeRequest.Cols", "ResizeRequest.Rows", "SendRequest.Text", "RenameRequest.Name", "SnapshotRequest.StableSeconds"}

func (d *Document) addRequest(kind ctl.RequestKind) Ref {
	name := kind.Request.MessageType()
	node := d.object(reflect.TypeOf(kind.Request))
	for _, choice := range kind.Choices {
		field := node.Properties[choice.Field]
		field.Enum = choice.Values
		field.Default = nil
		if choice.AnySpelling {
			field.Examples, field.Enum = choice.Values, nil
		}
	}
	node.Properties["protocol"] = &Node{Type: "integer"}
	node.Properties["clientVersion"] = &Node{Type: "string"}
	node.Properties["caller"] = d.nodeFor(reflect.TypeFor[ctl.Caller]())
	return d.addMessage(strings.ToUpper(name[:1])+name[1:]+"Request", name, node)
}

func (d *Document) addReply(reply ctl.Message) Ref {
	t := reflect.Indirect(reflect.ValueOf(reply)).Type()
	return d.addMessage(nameOf(t), reply.MessageType(), d.object(t))
}

func (d *Document) addMessage(name, messageType string, node *Node) Ref {
	node.Properties["type"] = &Node{Const: messageType}
	node.Required = append(node.Required, "type")
	ref := Ref(defs + name)
	if d.Defs[name] == nil {
		d.AnyOf = append(d.AnyOf, &Node{Ref: ref})
	}
	d.Defs[name] = node
	return ref
}

func nameOf(t reflect.Type) string { return cmp.Or(renamed[t.Name()], t.Name()) }

func (d *Document) object(t reflect.Type) *Node {
	node := &Node{Type: "object", Properties: map[string]*Node{}, Source: t.Name()}
	for _, field := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		property := d.property(t, field, option != "")
		node.Properties[name] = property
		node.Order = append(node.Order, name)
		if option == "" && !slices.Contains(mayBeLeftOut, property.Source) {
			node.Required = append(node.Required, name)
		}
	}
	return node
}

func (d *Document) property(of reflect.Type, field reflect.StructField, isOmitted bool) *Node {
	if field.Type.Name() == "" && field.Type.Kind() == reflect.Struct { // it is named after its field
		d.Defs[field.Name] = d.object(field.Type)
		return &Node{Ref: Ref(defs + field.Name)}
	}
	node := d.nodeFor(field.Type)
	switch isPointer := field.Type.Kind() == reflect.Pointer; {
	case isPointer && !isOmitted:
		node = &Node{AnyOf: []*Node{node, {Type: "null"}}}
	case !isPointer && isOmitted && node.Format == "":
		node.Default = zeroes[node.Type]
	}
	if embedded := field.Index[:len(field.Index)-1]; len(embedded) > 0 {
		of = of.FieldByIndex(embedded).Type
	}
	node.Source = of.Name() + "." + field.Name
	return node
}

var zeroes = map[string]json.RawMessage{"string": []byte(`""`), "boolean": []byte("false"), "integer": []byte("0"), "number": []byte("0"), "array": []byte("[]")}

func (d *Document) nodeFor(t reflect.Type) *Node {
	switch t {
	case reflect.TypeFor[ctl.ID]():
		return &Node{Ref: ID}
	case reflect.TypeFor[time.Time]():
		return &Node{Type: "string", Format: "date-time"}
	case reflect.TypeFor[[]byte]():
		return &Node{Type: "string", Encoding: "base64"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.nodeFor(t.Elem())
	case reflect.Slice:
		return &Node{Type: "array", Items: d.nodeFor(t.Elem())}
	case reflect.Struct:
		if d.Defs[nameOf(t)] == nil {
			d.Defs[nameOf(t)] = d.object(t)
		}
		return &Node{Ref: Ref(defs + nameOf(t))}
	case reflect.String:
		return &Node{Type: "string"}
	case reflect.Bool:
		return &Node{Type: "boolean"}
	case reflect.Float64:
		return &Node{Type: "number"}
	case reflect.Int, reflect.Int64, reflect.Uint32, reflect.Uint64:
		return &Node{Type: "integer"}
	}
	panic("the schema has no form for " + t.String())
}
