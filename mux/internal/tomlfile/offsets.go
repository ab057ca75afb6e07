package tomlfile

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// offsets has where each key ends, by its whole path, such as ".tabs.0.name". Letter case does not count.
type offsets map[string]int

func offsetsIn(text []byte) offsets {
	found := offsets{}
	lengths := map[string]int{} // of the arrays of tables, so far
	table := ""
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			found.addKeyValue(table, node)
			continue
		}
		table = ""
		for parts := node.Key(); parts.Next(); {
			table = pathOf(table, parts.Node())
			if node.Kind == unstable.ArrayTable && parts.IsLast() {
				lengths[table]++
			}
			if n := lengths[table]; n > 0 {
				table += "." + strconv.Itoa(n-1)
			}
			found.add(table, parts.Node())
		}
	}
	return found
}

func pathOf(parent string, key *unstable.Node) string {
	return parent + "." + strings.ToLower(string(key.Data))
}

func (o offsets) add(path string, node *unstable.Node) {
	if o[path] == 0 {
		o[path] = int(node.Raw.Offset + node.Raw.Length)
	}
}

func (o offsets) addKeyValue(path string, node *unstable.Node) {
	for parts := node.Key(); parts.Next(); {
		path = pathOf(path, parts.Node())
		o.add(path, parts.Node())
	}
	o.addInside(path, node.Value())
}

func (o offsets) addInside(path string, value *unstable.Node) {
	children := value.Children()
	for i := 0; children.Next(); i++ {
		child := children.Node()
		if child.Kind == unstable.KeyValue {
			o.addKeyValue(path, child)
			continue
		}
		element := path + "." + strconv.Itoa(i)
		o.add(element, child)
		o.addInside(element, child)
	}
}
