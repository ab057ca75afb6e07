package web

import (
	"encoding/base64"
	"fmt"
	"os"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// An agent reports what the test tells it to, and adds each key that it gets to a file.
type agent struct {
	*rig.Rig
	name, id string
}

func openAgent(r *rig.Rig, name string) agent {
	r.Write(r.Home+"/.config/mytty/agents/puppet.toml", `title = "Puppet"
program = "puppet"
detect.status_app = "puppet"
input = { approve = ["y"], deny = ["n"], interrupt = ["ctrl+c"] }`)
	a := agent{Rig: r, name: name}
	check.Equal(r.T, r.Run("mkfifo", name+".says").Code, 0)
	a.id = r.Open("--name", name, "--size", "80x40", "--", "sh", "-c", `stty raw -echo; cat 0<>"$0.says" & exec cat >"$0.keys"`, name)
	r.AwaitFile(name + ".keys")
	a.report("working", "", ctl.Running)
	return a
}

func (a agent) print(text string) {
	rig.Must(a.T, os.WriteFile(a.Dir+"/"+a.name+".says", []byte(text), 0))
}

func (a agent) report(state, message string, becomes ctl.State) {
	a.T.Helper()
	a.print(fmt.Sprintf("\033]7501;app=puppet:state=%s:msg=%s\007", state, base64.StdEncoding.EncodeToString([]byte(message))))
	check.Eventually(a.T, func() error { return check.Same(a.Pane(a.id).AgentState, becomes) })
}

func (a agent) work()              { a.report("working", "", ctl.Running) }
func (a agent) ask(request string) { a.report("blocked:kind=permission", request, ctl.WaitingApproval) }
func (a agent) finish()            { a.report("done", "", ctl.Succeeded) }

func (a agent) expectKeys(want string) {
	a.T.Helper()
	check.Eventually(a.T, func() error { return check.Same(a.Run("cat", a.name+".keys").Stdout, want) })
}

// expectNoMoreKeys sends one of its own, which any other would have come before.
func (a agent) expectNoMoreKeys(than string) {
	a.T.Helper()
	a.Ctl("send-key", a.id, ".")
	a.expectKeys(than + ".")
}
