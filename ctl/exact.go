package ctl

// JSON turns each byte that is not UTF-8 into U+FFFD. What a program is started with must be exact, so those strings travel twice.

import (
	"reflect"
	"unicode/utf8"
)

// A request with Inherited says what a program is started with.
type inheriting interface{ Inherited() []*string }

// Inherited returns the strings that may hold any bytes.
func (s *Start) Inherited() []*string {
	return withEach(withEach([]*string{&s.Command, &s.Directory}, s.Argv), s.Env)
}

func withEach(pointers []*string, list []string) []*string {
	for i := range list {
		pointers = append(pointers, &list[i])
	}
	return pointers
}

// inheritedBy takes a pointer to a request.
func (c *Caller) inheritedBy(request any) []*string {
	all := withEach([]*string{&c.Directory}, c.Env)
	if r, ok := request.(inheriting); ok {
		all = append(all, r.Inherited()...)
	}
	return all
}

// noteExact fills in Exact.
func (c *Caller) noteExact(request Message) {
	copied := reflect.New(reflect.TypeOf(request))
	copied.Elem().Set(reflect.ValueOf(request))
	c.Exact = nil
	for _, text := range c.inheritedBy(copied.Interface()) {
		if !utf8.ValidString(*text) {
			c.Exact = append(c.Exact, []byte(*text))
		}
	}
}

// RestoreExact is for a server. It gives the caller and a request, which is a pointer, their exact bytes back.
func (c *Caller) RestoreExact(request any) {
	if len(c.Exact) == 0 {
		return
	}
	for _, text := range c.inheritedBy(request) {
		if len(c.Exact) > 0 && *text == string([]rune(string(c.Exact[0]))) {
			*text = string(c.Exact[0])
			c.Exact = c.Exact[1:]
		}
	}
}

// Inherited returns the strings that may hold any bytes.
func (r *SessionExecRequest) Inherited() []*string {
	return withEach([]*string{&r.Command, &r.Directory}, r.Env)
}
