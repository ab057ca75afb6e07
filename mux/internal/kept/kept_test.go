package kept

import (
	"reflect"
	"testing"
)

func TestATableWritesOnlyWhatChanged(t *testing.T) {
	table := Table[[]int]{Kind: "t"}
	table.Load(Records{"mux/t/same": []byte("[1]"), "mux/t/changed": []byte("[2]"), "mux/t/gone": []byte("[3]"), "mux/tt/other": []byte("[4]")})
	changes := Records{}
	table.Update(changes, map[string][]int{"same": {1}, "changed": {5}, "new": {6}})
	if want := (Records{"mux/t/changed": []byte("[5]"), "mux/t/new": []byte("[6]"), "mux/t/gone": nil}); !reflect.DeepEqual(changes, want) {
		t.Errorf("the changes are %q", changes)
	}
}

func TestADamagedRecordCostsNoOther(t *testing.T) {
	got := Kind[int]("n").Read(Records{"mux/n/a": []byte("1"), "mux/n/b": []byte("{")})
	if !reflect.DeepEqual(got, map[string]int{"a": 1}) {
		t.Errorf("got %v", got)
	}
}
