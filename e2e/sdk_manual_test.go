//go:build sdks

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// The manual is prose in Chinese, with each example in Python and then in JavaScript.
func TestSDKRunsThePTYManualsExamples(t *testing.T) {
	t.Parallel()
	data := os.Getenv("MYTTY_TEST_DATA")
	if data == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	manual, err := os.ReadFile(data + "/background/ppio-pty.zh.txt")
	rig.Must(t, err)
	r := rig.New(t)
	installPython(r)
	installJS(r)
	ours := strings.NewReplacer(
		"from ppio_sandbox import PPIO,", "from mytty import Client,", "import { PPIO } from 'ppio-sandbox'", "import { Client } from 'mytty'",
		"const ppio = new PPIO()", "", "ppio = PPIO()", "", "ppio.sandbox.create()", "Client.isolated()", "sandbox.kill()", "sandbox.close()",
		"/home/user", r.Home)
	prose, script := regexp.MustCompile(`\A[^#]*\p{Han}`), regexp.MustCompile(`\A(import \{|const |await |console\.)`)
	var inPython, inJS string
	for paragraph := range strings.SplitSeq(ours.Replace(string(manual)), "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		switch {
		case prose.MatchString(paragraph) || !strings.ContainsAny(paragraph, "=( "):
		case script.MatchString(paragraph):
			inJS += paragraph + "\n"
		default:
			inPython += paragraph + "\n"
		}
	}
	// Its examples are not one program: the second ends the shell that the rest go on using.
	exits := regexp.MustCompile(`(?m)^.*pty\.pid, .*'exit\\n'.*\n`)
	check.Match(t, succeeds(r, "python3", r.Write("a.py", exits.ReplaceAllString(inPython, ""))), `(?s)PTY pid: \d+\nkilled: True\nexit code: 0\n.*123\r?\n`)
	check.Match(t, succeeds(r, "node", r.Write("a.js", exits.ReplaceAllString(inJS, ""))), `(?s)PTY pid: \d+\n.*killed: true\n`)
}
