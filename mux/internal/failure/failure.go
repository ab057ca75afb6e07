// Package failure words the failures that more than one part of the workspace gives.
package failure

import (
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// HasCode reports whether err is ready for a client.
func HasCode(err error) bool { return errors.As(err, new(*ctl.Error)) }

// WithCode gives err a code, unless it is nil or has one.
func WithCode(code ctl.Code, err error) error {
	if err == nil || HasCode(err) {
		return err
	}
	return code.Errorf("%v", err)
}

// PaneNotFound is for a target that no open pane answers to.
func PaneNotFound(target string) error {
	return ctl.PaneNotFound.Errorf("no pane %q; it may have closed, and `mytty-ctl list` shows those that are open", target)
}

// PaneExited is for input to a program that has ended. Exit is nil if it is not known how.
func PaneExited(exit *pane.Exit) error {
	how := "has ended"
	if exit != nil {
		how = exit.String()
	}
	return ctl.PaneExited.Errorf("the program %s; `read` shows its last screen and `close-pane` removes it", how)
}
