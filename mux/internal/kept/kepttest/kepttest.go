// Package kepttest lets an owner's tests notice a field that would not reach the next server.
package kepttest

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"
)

// Filled returns a T with every field set, private ones too, apart from those named.
func Filled[T any](except ...string) *T {
	f := filler{except: except}
	value := new(T)
	f.fill(reflect.ValueOf(value).Elem())
	return value
}

type filler struct {
	except []string
	count  int64 // makes each value differ, so that two fields cannot be swapped unseen
}

func (f *filler) fill(v reflect.Value) {
	f.count++
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(f.count, 0).UTC()))
	case v.CanInt():
		v.SetInt(f.count)
	case v.CanUint():
		v.SetUint(uint64(f.count))
	case v.CanFloat():
		v.SetFloat(float64(f.count))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(strconv.FormatInt(f.count, 10))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	default:
		f.fillFields(v)
	}
}

// fillFields panics on anything but a struct, which is how a field of a new sort gets noticed.
func (f *filler) fillFields(v reflect.Value) {
	for i := range v.NumField() {
		if field := v.Type().Field(i); !slices.Contains(f.except, field.Name) {
			f.fill(reflect.NewAt(field.Type, v.Field(i).Addr().UnsafePointer()).Elem())
		}
	}
}

// ThroughJSON returns a record as the next server would read it.
func ThroughJSON[T any](t testing.TB, record T) (read T) {
	t.Helper()
	data, err := json.Marshal(record)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		t.Fatal(err)
	}
	return read
}
