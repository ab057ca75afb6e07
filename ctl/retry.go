package ctl

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"strconv"
	"time"
)

// maxRepeats bounds what a request costs if it is the one that crashes the server. A wait is repeated for as long as it lasts.
const maxRepeats = 5

// exchange sends a request and decodes its first reply. If the server goes away, it asks the next one,
// with the time that is left, provided that the request is repeatable or was never read.
func (c *Client) exchange(ctx context.Context, request Message, reply any) (*Conn, error) {
	if keyed, ok := request.(interface{ withKey() Message }); ok {
		request = keyed.withKey()
	}
	kind := kindOf(request)
	limit := kind.timeLimit(request)
	deadline := time.Now().Add(limit)
	for repeats := 0; ; {
		conn, err := c.attempt(ctx, request, limit, reply)
		if !isGone(err) {
			return conn, err
		}
		limit = max(time.Until(deadline), 0)
		request = kind.withTimeLimit(request, limit)
		if limit == 0 {
			repeats++
		}
		if isSafe := kind.Repeatable || errors.Is(err, errGoneUnread); !isSafe || repeats > maxRepeats {
			return nil, err
		}
	}
}

// newKey returns what tells a request that is sent again from another like it.
func newKey() string { return strconv.FormatUint(rand.Uint64(), 36) }

// attempt is one try of exchange. It gives up on a server that is past the request's limit and answers nobody.
func (c *Client) attempt(ctx context.Context, request Message, limit time.Duration, reply any) (*Conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	stopWatching := c.watch(ctx, limit, cancel)
	conn, err := c.Open(ctx, request)
	if err == nil {
		conn.release = cancel
		err = conn.Receive(reply)
	}
	stopWatching()
	if err == nil {
		return conn, nil
	}
	if cause := context.Cause(ctx); errors.Is(cause, ServerNotResponding) {
		err = cause
	} else if cause != nil {
		err = ctx.Err()
	}
	if conn != nil {
		conn.Close()
	}
	cancel(nil)
	return nil, err
}

// The failures of a connection that ends where a reply was due. Each is compared by its address.
var (
	errGoneUnread = &Error{Code: ServerNotRunning, Message: "the server went away before it took the request; check `mytty server status`"}
	errGone       = &Error{Code: ServerNotRunning, Message: "the server went away before it answered, and the request may have been carried out; look before you send it again"}
)

func isGone(err error) bool { return errors.Is(err, errGone) || errors.Is(err, errGoneUnread) }

const timeLimitField = "TimeoutSeconds"

// DefaultTimeout returns how long the request waits if it names no time, or 0 if it has no such limit.
func (k RequestKind) DefaultTimeout() time.Duration { return k.timeLimit(k.Request) }

// timeLimit returns how long the server may take over a request on purpose.
func (k RequestKind) timeLimit(request Message) time.Duration {
	const longest = 100 * 365 * 24 * time.Hour
	seconds := k.defaultSeconds
	if field := k.limitOf(reflect.ValueOf(request)); field.IsValid() && !field.IsNil() {
		seconds = field.Elem().Float()
	}
	return time.Duration(min(max(seconds, 0), longest.Seconds()) * float64(time.Second))
}

// limitOf returns a request's field for that, if it has one. A caller's own type under a known name may not.
func (k RequestKind) limitOf(request reflect.Value) reflect.Value {
	request = reflect.Indirect(request)
	if k.defaultSeconds == 0 || request.Type() != reflect.TypeOf(k.Request) {
		return reflect.Value{}
	}
	return request.FieldByName(timeLimitField)
}

func (k RequestKind) withTimeLimit(request Message, limit time.Duration) Message {
	original := reflect.Indirect(reflect.ValueOf(request))
	if !k.limitOf(original).IsValid() {
		return request
	}
	changed := reflect.New(original.Type()).Elem()
	changed.Set(original)
	k.limitOf(changed).Set(reflect.ValueOf(new(limit.Round(time.Millisecond).Seconds())))
	return changed.Interface().(Message)
}
