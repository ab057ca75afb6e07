package hookfile

import (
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
	object.Members = append(object.Members, hujson.ObjectMember{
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
	hooks.Members = remove(hooks.Members, memberValue, func(m hujson.ObjectMember) bool {
		list, isList := m.Value.Value.(*hujson.Array)
		return isList && e.setEntry(list, slices.Contains(wanted, name(m)))
	})
	top.Members = remove(top.Members, memberValue, func(m hujson.ObjectMember) bool {
		return name(m) == "hooks" && had > 0 && len(hooks.Members) == 0
	})
	return nil
}

// setEntry leaves one current entry of ours in an event's list, or none, and reports whether that emptied it.
func (e editor) setEntry(list *hujson.Array, wanted bool) (emptied bool) {
	entry, _ := hujson.Parse([]byte(e.spec.HookEntry())) // we encoded it
	had, present := len(list.Elements), false
	list.Elements = remove(list.Elements, element, func(v hujson.Value) bool {
		if wanted && !present && sameJSON(v, entry) {
			present = true
			return false
		}
		return dropOurs(v)
	})
	if wanted && !present {
		entry.BeforeExtra = e.indent(3)
		list.Elements = append(list.Elements, entry)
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
			list.Elements = remove(list.Elements, element, dropOurs)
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

func element(v *hujson.Value) *hujson.Value            { return v }
func memberValue(m *hujson.ObjectMember) *hujson.Value { return &m.Value }

// remove deletes items, and makes sure that this leaves no trailing comma.
func remove[T any](items []T, value func(*T) *hujson.Value, drop func(T) bool) []T {
	had := len(items)
	if items = slices.DeleteFunc(items, drop); len(items) > 0 && len(items) < had {
		value(&items[len(items)-1]).AfterExtra = nil
	}
	return items
}
