package hookfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/mytty-go/mytty/agentspec"
)

// editor changes the tree of a file shaped {"hooks":{"Event":[entry…]}}.
type editor struct {
	spec    *agentspec.Spec
	newline string
}

func (e editor) indent(depth int) hujson.Extra {
	return hujson.Extra(e.newline + strings.Repeat("  ", depth))
}

func name(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

// member returns an object's value for key, adding empty under that key if it has none.
func (e editor) member(object *hujson.Object, key string, depth int, empty hujson.ValueTrimmed) hujson.ValueTrimmed {
	i := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return name(m) == key })
	if i >= 0 {
		return object.Members[i].Value.Value
	}
	object.Members = add(object.Members, memberEnds, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: e.indent(depth), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: empty},
	})
	return empty
}

func (e editor) setHooks(root *hujson.Value, install bool) error {
	top, ok := root.Value.(*hujson.Object)
	if !ok {
		return errors.New("it does not hold a JSON object")
	} else if !install && root.Find("/hooks") == nil {
		return nil
	}
	hooks, ok := e.member(top, "hooks", 1, &hujson.Object{AfterExtra: e.indent(1)}).(*hujson.Object)
	if !ok {
		return errors.New(`its "hooks" is not an object`)
	}
	var wanted []string
	if install {
		wanted = e.spec.HookNames()
	}
	for _, event := range wanted {
		if _, ok := e.member(hooks, event, 2, &hujson.Array{AfterExtra: e.indent(2)}).(*hujson.Array); !ok {
			return fmt.Errorf("its hooks for %s are not a list", event)
		}
	}
	// Whatever only we had filled goes with our entries.
	had := len(hooks.Members)
	hooks.Members = remove(hooks.Members, &hooks.AfterExtra, memberEnds, func(m hujson.ObjectMember) bool {
		list, isList := m.Value.Value.(*hujson.Array)
		return isList && e.setEntry(list, slices.Contains(wanted, name(m)))
	})
	top.Members = remove(top.Members, &top.AfterExtra, memberEnds, func(m hujson.ObjectMember) bool {
		return name(m) == "hooks" && had > 0 && len(hooks.Members) == 0
	})
	return nil
}

// setEntry leaves one current entry of ours in an event's list, or none, and reports whether that emptied it.
func (e editor) setEntry(list *hujson.Array, wanted bool) (emptied bool) {
	entry, _ := hujson.Parse([]byte(e.spec.HookEntry())) // we encoded it
	had, present := len(list.Elements), false
	list.Elements = remove(list.Elements, &list.AfterExtra, elementEnds, func(v hujson.Value) bool {
		if wanted && !present && sameJSON(v, entry) {
			present = true
			return false
		}
		return dropOurs(v)
	})
	if wanted && !present {
		entry.BeforeExtra = e.indent(3)
		list.Elements = add(list.Elements, elementEnds, entry)
	}
	return had > 0 && len(list.Elements) == 0
}

// dropOurs reports whether an entry is wholly ours. From a group that we share, it removes our part.
func dropOurs(entry hujson.Value) bool {
	if command := entry.Find("/command"); command != nil {
		text, isLiteral := command.Value.(hujson.Literal)
		return isLiteral && strings.Contains(text.String(), agentspec.HookMarker)
	}
	if group := entry.Find("/hooks"); group != nil {
		if list, ok := group.Value.(*hujson.Array); ok && len(list.Elements) > 0 {
			list.Elements = remove(list.Elements, &list.AfterExtra, elementEnds, dropOurs)
			return len(list.Elements) == 0
		}
	}
	return false
}

// sameJSON ignores spacing and the order of keys, which the agents change when they save the file.
func sameJSON(a, b hujson.Value) bool {
	switch x := a.Value.(type) {
	case *hujson.Object:
		y, ok := b.Value.(*hujson.Object)
		return ok && len(x.Members) == len(y.Members) && !slices.ContainsFunc(y.Members, func(m hujson.ObjectMember) bool {
			other := a.Find("/" + name(m))
			return other == nil || !sameJSON(*other, m.Value)
		})
	case *hujson.Array:
		y, ok := b.Value.(*hujson.Array)
		return ok && slices.EqualFunc(x.Elements, y.Elements, sameJSON)
	default:
		y, ok := b.Value.(hujson.Literal)
		return ok && x.Kind() == y.Kind() && x.(hujson.Literal).String() == y.String()
	}
}

// ends returns the space and comments around an item. A last item has a trailing comma if after is not nil.
type ends[T any] func(*T) (before, after *hujson.Extra)

func elementEnds(v *hujson.Value) (before, after *hujson.Extra) { return &v.BeforeExtra, &v.AfterExtra }

func memberEnds(m *hujson.ObjectMember) (before, after *hujson.Extra) {
	return &m.Name.BeforeExtra, &m.Value.AfterExtra
}

// add appends an item, with a trailing comma if the list had one.
func add[T any](items []T, endsOf ends[T], item T) []T {
	if n := len(items); n > 0 {
		if _, last := endsOf(&items[n-1]); *last != nil {
			_, after := endsOf(&item)
			*after = hujson.Extra{}
		}
	}
	return append(items, item)
}

// remove deletes items. It keeps the comments before them, and a trailing comma only if the list had one.
// Tail is what comes before the closing bracket.
func remove[T any](items []T, tail *hujson.Extra, endsOf ends[T], drop func(T) bool) (kept []T) {
	var comments hujson.Extra
	comma := false
	for _, item := range items {
		before, after := endsOf(&item)
		if comma = *after != nil; !drop(item) {
			*before, comments = append(comments, *before...), nil
			kept = append(kept, item)
		} else if bytes.Contains(*before, []byte("/")) {
			comments = append(comments, *before...)
		}
	}
	if n := len(kept); n > 0 && n < len(items) {
		if _, after := endsOf(&kept[n-1]); !comma {
			comments, *after = slices.Concat(*after, comments), nil
		} else if *after == nil {
			*after = hujson.Extra{}
		}
	}
	*tail = append(comments, *tail...)
	return kept
}
