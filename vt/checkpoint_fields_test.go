package vt

import (
	"bytes"
	"reflect"
	"testing"
	"unsafe"
)

// leftOut gives the reason for each field that a checkpoint does not hold.
var leftOut = map[string]string{
	"Terminal.replies":      "not yet taken",
	"Terminal.events":       "not yet taken",
	"Terminal.eventBytes":   "not yet taken",
	"Terminal.marks":        "of the last write",
	"Terminal.transcript":   "set by RestoreTranscript",
	"Terminal.penID":        "a cache",
	"InputModes.Kitty":      "always 0 in modes; it comes from the keyboard stack",
	"InputModes.LineMode":   "the owner's to set",
	"Terminal.modeRequests": "only a change in it means anything",
	"parser.rest":           "empty between writes",
	"history.end":           "counted from the rows",
	"history.opened":        "a cache",
	"Terminal.lookouts":     "each is its caller's",
	"Terminal.printedTo":    "for lookouts",
	"Terminal.passing":      "a buffer",
	"Terminal.cluster":      "a buffer",
	"floodRow.last":         "a flood row comes back as cells",
	"row.isUnseen":          "for lookouts",
	"history.spare":         "a buffer",
	"screen.tables":         "the terminal's",
	"screen.scratch":        "a buffer",
	"screen.track":          "a buffer",
	"row.line":              "a cache",
	"row.packed":            "a cache",
	"floodRow.width":        "a flood row comes back as cells",
	"floodRow.style":        "a flood row comes back as cells",
	"floodRow.mark":         "a flood row comes back as cells",
	"grid.vt":               "its cells come back in edit buffers",
	"grid.cols":             "the terminal's",
	"grid.rows":             "the terminal's",
	"grid.slots":            "handed out anew",
	"grid.buf":              "a buffer",
	"tables.styles":         "rebuilt from the cells",
	"tables.clusters":       "rebuilt from the cells",
	"tables.recent":         "a cache",
	"tables.linkBytes":      "rebuilt from the cells",
	"tables.sweepAt":        "starts afresh with the tables",
	"tables.sweepLinksAt":   "starts afresh with the tables",
}

// fieldWalk changes every value that it can reach, one at a time, to learn which fields a checkpoint holds.
type fieldWalk struct {
	checkpoint func([]byte) []byte
	unchanged  []byte
	held       map[string]bool // by "type.field"; true if any instance is held
}

// noticed reports whether the checkpoint differs while v is set to other.
func (w *fieldWalk) noticed(v, other reflect.Value) (differs bool) {
	was := reflect.New(v.Type()).Elem()
	was.Set(v)
	v.Set(other.Convert(v.Type()))
	defer v.Set(was)
	defer func() {
		if recover() != nil {
			differs = true // a spoilt index was used
		}
	}()
	return !bytes.Equal(w.checkpoint(nil), w.unchanged)
}

// visit reports whether the checkpoint holds any part of v.
func (w *fieldWalk) visit(v reflect.Value) (held bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return w.noticed(v, reflect.ValueOf(!v.Bool()))
	case kind == reflect.String:
		return w.noticed(v, reflect.ValueOf(v.String()+"x"))
	case v.CanInt():
		return w.noticed(v, reflect.ValueOf(v.Int()+1))
	case v.CanUint():
		return w.noticed(v, reflect.ValueOf(v.Uint()+1))
	case kind == reflect.Struct:
		return w.visitFields(v)
	case kind == reflect.Pointer:
		return !v.IsNil() && w.visit(v.Elem())
	case kind == reflect.Slice && v.Len() == 0:
		return w.noticed(v, reflect.MakeSlice(v.Type(), 1, 1))
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			held = w.visit(v.Index(i)) || held
		}
		return held
	}
	return w.noticed(v, reflect.Zero(v.Type()))
}

func (w *fieldWalk) visitFields(v reflect.Value) (anyHeld bool) {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		name := v.Type().Name() + "." + field.Name
		writable := reflect.NewAt(field.Type, unsafe.Pointer(v.Field(i).UnsafeAddr())).Elem()
		held := leftOut[name] == "" && w.visit(writable)
		w.held[name] = w.held[name] || held || whollyLeftOut(field.Type)
		anyHeld = anyHeld || held
	}
	return anyHeld
}

// whollyLeftOut reports whether leftOut names every field of a struct.
func whollyLeftOut(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for field := range t.Fields() {
		if leftOut[t.Name()+"."+field.Name] == "" {
			return false
		}
	}
	return true
}

func TestEveryFieldIsCheckpointedOrLeftOutOnPurpose(t *testing.T) {
	held := map[string]bool{}
	walk := func(root interface{ AppendCheckpoint([]byte) []byte }) {
		w := fieldWalk{root.AppendCheckpoint, root.AppendCheckpoint(nil), held}
		w.visit(reflect.ValueOf(root))
	}
	settled := busyTerminal()
	settled.Settle()
	walk(busyTerminal())
	walk(settled)
	colored := New(12, 4, 2)
	write(colored, "\x1b]133;C;mytty=x\a\x1b]4;1;red\a\x1b[?2026h")
	walk(colored)
	walk(busyTranscript())
	for name, isHeld := range held {
		if !isHeld && leftOut[name] == "" {
			t.Errorf("%s is not in the checkpoint: add it at the end of its record, or to leftOut. A pointer or a map also needs a value here.", name)
		}
	}
	for name := range leftOut {
		if _, exists := held[name]; !exists {
			t.Errorf("leftOut names %s, which is not a field", name)
		}
	}
}
