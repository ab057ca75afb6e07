// Package check holds the assertions that the end-to-end tests share.
package check

import (
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// patience is long enough for a loaded machine. Only a failing test spends it.
const patience = 30 * time.Second

// Equal ends the test unless got and want are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if err := Same(got, want); err != nil {
		t.Fatal(err)
	}
}

// Same is Equal as a condition for Eventually.
func Same[T any](got, want T) error {
	if reflect.DeepEqual(got, want) {
		return nil
	}
	return fmt.Errorf("\n got %.4000s\nwant %.4000s", fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
}

// Match ends the test unless text matches pattern, whose ^ and $ match at each line.
func Match(t testing.TB, text, pattern string) {
	t.Helper()
	if err := Matches(text, pattern); err != nil {
		t.Fatal(err)
	}
}

// Matches is Match as a condition for Eventually.
func Matches(text, pattern string) error {
	if regexp.MustCompile("(?m)" + pattern).MatchString(text) {
		return nil
	}
	return fmt.Errorf("no match for %q in:\n%s", pattern, text)
}

// Eventually waits until condition returns nil, and ends the test with its last error if it never does.
func Eventually(t testing.TB, condition func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for delay := time.Millisecond; ; delay = min(2*delay, 50*time.Millisecond) {
		err := condition()
		if err == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(delay)
	}
}

// Soon is Eventually for a condition that has only a name to report.
func Soon(t testing.TB, what string, holds func() bool) {
	t.Helper()
	Eventually(t, func() error {
		if holds() {
			return nil
		}
		return errors.New("waited in vain for this: " + what)
	})
}

// Alive reports whether a process is running. One that only waits to be collected is not.
func Alive(pid int) bool {
	state := ProcessState(pid)
	// A zombie's other threads keep its files open until they end.
	hasThreads := strings.Contains(state, "l")
	return state != "" && (!strings.HasPrefix(state, "Z") || hasThreads)
}

// ProcessState returns the letters that ps gives a process, or "" if there is none.
func ProcessState(pid int) string {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return strings.TrimSpace(string(state))
}
