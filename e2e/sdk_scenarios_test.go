//go:build sdks

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestSDKDrivesPanes(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		d.fails(ctl.ServerNotRunning, "read", "sh")
		d.do("open", "sh")
		check.Equal(t, strings.TrimSpace(d.do("run", "sh", `echo $GIVEN $PWD; (exit 3)`)), "3 値 "+d.Dir)

		d.do("open", "keys", `stty raw -echo; printf '\033[?1000;1006h  OK\r\n'; exec cat -v`)
		d.do("expect", "keys", "OK")
		d.do("press", "keys", "up ctrl+a")
		d.do("click", "keys", "OK")
		check.Equal(t, d.do("wait", "keys", `\^.*m`), "^[[A^A^[[<0;3;1M^[[<0;3;1m")
		check.Equal(t, d.do("wait", "keys", "never", "0.05"), "timed out")
		check.Match(t, d.fails(ctl.ExpectationFailed, "expect", "keys", "never", "0.05"), "OK")
		d.fails(ctl.InvalidKey, "press", "keys", "nonsense")

		d.do("open", "cat", "echo before; exec cat")
		d.do("expect", "cat", "before")
		d.do("record", "cat", "a.cast", "こんにちは")
		d.do("record", "cat", "a.gif", "again")
		d.do("screenshot", "cat", "a.svg")
		for file, pattern := range map[string]string{"a.cast": `(?s)"width": ?40.*before.*こんにちは`, "a.gif": "^GIF89a", "a.svg": "again"} {
			check.Match(t, d.Run("cat", file).Stdout, pattern)
		}
		check.Match(t, d.do("read", "cat"), "^before\nこんにちは")
		d.do("close", "cat")
		d.fails(ctl.PaneNotFound, "read", "cat")
	})
}

func TestSDKHasThePTYManualsOperations(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		check.Equal(t, d.do("pty.kill", "1"), "false")
		pid := d.do("pty.create", "60")
		d.do("pty.resize", pid)
		d.do("pty.send", pid, "echo $ABC $PWD $(stty size)\nexit 7\n")
		check.Match(t, d.do("pty.wait"), `(?s)\A7 .*123 / 40 150`)
		check.Equal(t, d.do("pty.kill", pid), "false")

		pid = d.do("pty.create", "0")
		check.Equal(t, d.do("commands"), pid)
		d.do("pty.send", pid, "echo ear''ly\n")
		d.do("wait", "pid:"+pid, "early")
		d.do("pty.connect", pid)
		d.do("pty.send", pid, "echo la''te\n")
		d.do("wait", "pid:"+pid, "late")
		check.Equal(t, d.do("pty.kill", pid), "true")
		output := d.do("pty.wait")
		check.Match(t, output, `(?s)\A137 .*late`)
		check.Equal(t, strings.Contains(output, "early"), false)

		d.do("pty.create", "0.1")
		check.Match(t, d.do("pty.wait"), `\A137`)
	})
}

func TestSDKTalksToASession(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		check.Equal(t, d.do("session.exec", "db", rig.Need(t, "sqlite3"), "sqlite> "), "matched")
		check.Match(t, d.do("session.send", "db", "select 6*7, '日本';", "sqlite> "), `42\|日本`)
	})
}

func TestSDKRunsWorkersAndFollowsEvents(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		demo, err := filepath.Abs("../docs/demo")
		rig.Must(t, err)
		d.Write(d.Home+"/.config/mytty/agents/stand-in.toml", strings.Replace(d.Run("cat", demo+"/stand-in.toml").Stdout, `program = "`, `program = "`+demo+"/", 1))
		d.do("open", "first", "exec cat")
		d.do("events")
		d.do("worker.spawn", "Deploy")
		check.Equal(t, d.do("events.next"), "pane-opened")
		check.Equal(t, d.do("worker.wait", "settled"), "waiting-approval terraform apply true")
		d.do("worker.approve")
		check.Equal(t, d.do("worker.wait", "completed"), "succeeded  true")
		check.Match(t, d.do("worker.result"), "Nothing was really run")
		d.do("worker.spawn", "Translate")
		check.Match(t, d.do("workers.settled"), "^(succeeded ?)+$")
		d.KillServer()
		for d.do("events.next") != "succeeded" {
		}
		d.do("events", "999999")
		check.Equal(t, d.do("events.next"), "gap")
	})
}

func TestSDKRidesOutANewServer(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		d.do("open", "sh")
		d.do("open", "count", `stty -echo -onlcr; seq 999; read x; seq 999; exit 4`)
		d.do("wait", "count", "999")
		d.do("stream", "count")
		ran := make(chan string)
		go func() {
			text, err := d.step("run", "sh", "echo once >> log; until [ -e go ]; do sleep 0.05; done; cat log")
			ran <- fmt.Sprint(strings.TrimSpace(text), " ", err)
		}()
		d.AwaitFile("log")
		d.KillServer()
		d.Write("go", "")
		check.Equal(t, <-ran, "0 once <nil>")

		go func() {
			text, err := d.step("wait", "sh", "la+ter")
			ran <- fmt.Sprint(text, " ", err)
		}()
		runMytty(d.Rig, "server", "restart")
		d.Ctl("send", "sh", "later", "--enter")
		check.Equal(t, <-ran, "later <nil>")
		rig.Must(t, os.Remove(d.Socket))
		d.do("send", "count", "")
		check.Equal(t, d.do("stream.rest"), "7776 0 4")
	})
}

// The link of the call before may be one that the old server had.
func TestSDKSendsOnceRightAfterANewServer(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		d.do("open", "cat", "stty -echo; echo ready; exec cat")
		d.do("wait", "cat", "ready")
		for i := range 4 {
			d.KillServer()
			d.do("send", "cat", fmt.Sprint(i))
		}
		d.do("wait", "cat", "3")
		check.Equal(t, strings.TrimSpace(d.do("read", "cat")), "ready\n0\n1\n2\n3")
	})
}

func TestSDKGivesUpOnAStoppedServer(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		d.do("open", "cat", "exec cat")
		pid := d.Status().PID
		d.Pause(pid)
		defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
		check.Match(t, d.fails(ctl.ServerNotResponding, "read", "cat"), "kill -CONT")
	})
}

func TestSDKTellsASlowReaderWhatItMissed(t *testing.T) {
	inEachClient(t, func(t *testing.T, d driver) {
		const total = 100_000_000
		d.do("open", "flood", fmt.Sprintf("stty -echo; : > ready; read x; head -c %d /dev/zero", total))
		d.AwaitFile("ready")
		d.do("stream", "flood")
		d.do("send", "flood", "")
		d.Wait("flood", "--until", "exit")
		var got, missed int
		_, err := fmt.Sscan(d.do("stream.rest"), &got, &missed)
		rig.Must(t, err)
		check.Equal(t, got+missed, total)
		check.Equal(t, missed > total/2, true) // so it read nothing ahead
	})
}

func TestSDKReachesAnotherHost(t *testing.T) {
	t.Parallel()
	for _, name := range clientNames {
		t.Run(name, func(t *testing.T) {
			near, far, network := twoMachines(t)
			d := newDriver(near, name, "far")
			d.fails(ctl.ServerNotRunning, "read", "遠い")
			d.do("open", "遠い", `echo "[$NEAR|$GIVEN]"; read x; exit 5`)
			check.Equal(t, d.do("wait", "遠い", `\[.*`), "[|値]")
			d.do("stream", "遠い")
			far.KillServer()
			d.do("send", "遠い", "")
			check.Equal(t, d.do("stream.rest"), "10 0 5")
			network.setDown(true)
			check.Match(t, d.fails(ctl.HostUnreachable, "read", "遠い"), "far")
		})
	}
}

func TestSDKSaysThatTheProgramIsMissing(t *testing.T) {
	t.Parallel()
	for _, name := range clientNames[1:] {
		r := rig.New(t)
		r.Env = append(r.Env, "MYTTY_BIN=/nowhere/mytty")
		check.Match(t, newDriver(r, name, "").fails(ctl.ServerNotRunning, "open", "sh"), "mytty program was not found; install it")
	}
}
