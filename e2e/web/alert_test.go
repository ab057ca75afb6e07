package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func setCommand(r *rig.Rig, script string, away int) {
	r.Write(r.Home+"/.config/mytty/config.toml", fmt.Sprintf("[notifications]\ncommand = ['sh', '-c', %q]\naway_seconds = %d\n", script, away))
}

type alert struct{ Kind, State, PaneID, Project, Agent, Request, Summary string }

func expectAlerts(r *rig.Rig, want ...string) (all []alert) {
	r.T.Helper()
	check.Eventually(r.T, func() error {
		var summaries []string
		all = nil
		for line := range strings.Lines(r.Run("cat", r.Home+"/told").Stdout) {
			var a alert
			_ = json.Unmarshal([]byte(line), &a)
			all, summaries = append(all, a), append(summaries, a.Summary)
		}
		return check.Same(summaries, want)
	})
	return all
}

func TestTheCommandIsToldOfAWaitAndAnEnd(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	setCommand(r, "cat >> told", 60)
	a := openAgent(r, "移行")
	const request = `"; touch ran; $(touch ran) '`
	a.ask(request)
	summary := "default/移行 needs approval: " + request
	check.Equal(t, expectAlerts(r, summary)[0], alert{"approval-requested", "waiting-approval", a.id, "default", "移行", request, summary})
	a.work()
	a.finish()
	expectAlerts(r, summary, "default/移行 is done")
	check.Equal(t, rig.Exists(r.Home+"/ran"), false)
}

func TestTheCommandWaitsUntilThePersonHasLeft(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	setCommand(r, "cat >> told", 3600)
	waits, answered, seen, unseen := openAgent(r, "waits"), openAgent(r, "answered"), openAgent(r, "seen"), openAgent(r, "unseen")
	attach := func() *ptytest.Terminal {
		term := ptytest.Start(t, []string{rig.Bin + "/mytty"}, ptytest.Options{Cols: 100, Rows: 24, Env: r.Env, Isolated: true, Timeout: time.Minute})
		term.Expect("0:waits")
		return term
	}
	term := attach()
	answered.ask("soon answered")
	seen.finish()
	waits.ask("still open")
	answered.work()
	term.Press("x")
	waits.expectKeys("x")
	unseen.finish()
	check.Equal(t, rig.Exists(r.Home+"/told"), false)
	term.Press("ctrl+b", "d")
	told := []string{"default/waits needs approval: still open", "default/unseen is done"}
	expectAlerts(r, told...)

	attach()
	answered.ask("across a restart")
	r.Run("mytty", "server", "restart")
	setCommand(r, "cat >> told", 1)
	expectAlerts(r, append(told, "default/answered needs approval: across a restart")...)
}

func TestACommandThatHangsOrFailsShowsInDoctor(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	setCommand(r, "sleep 600 & echo $! > part; mv part ../work/pid; wait", 0)
	a := openAgent(r, "a")
	a.ask("one")
	r.AwaitFile("pid")
	a.work() // so the server answers meanwhile
	expectDoctor := func(pattern string) {
		t.Helper()
		check.Eventually(t, func() error { return check.Matches(r.Run("mytty", "doctor").Stdout, pattern) })
	}
	expectDoctor(`warning +server +the notification command failed.*killed after 10s`)
	pid, err := strconv.Atoi(strings.TrimSpace(r.Run("cat", "pid").Stdout))
	rig.Must(t, err)
	check.Soon(t, "its child ends", func() bool { return !check.Alive(pid) })

	setCommand(r, "test -e works || { echo no route >&2; exit 7; }", 0)
	a.ask("two")
	expectDoctor(`exit status 7: no route`)
	r.Write(r.Home+"/works", "")
	a.finish()
	expectDoctor(`ok +server`)

	r.Write(r.Home+"/.config/mytty/config.toml", "[notifications]\ncommand = ['~/missing']\n")
	expectDoctor(`problem +config +the notification command "` + r.Home + `/missing" cannot be run`)
}

func TestTheDocumentedRecipesDeliver(t *testing.T) {
	t.Parallel()
	rig.Need(t, "curl")
	rig.Need(t, "jq")
	page, err := os.ReadFile("../../docs/web.md")
	rig.Must(t, err)
	recipes := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	wanted := []string{`@/etc/passwd <!channel> & "語"`, `@/etc/passwd &lt;!channel&gt; &amp; \"語\""}`}
	check.Equal(t, len(recipes), len(wanted))
	for i, recipe := range recipes {
		bodies := make(chan string, 1)
		service := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
			body, _ := io.ReadAll(request.Body)
			bodies <- string(body)
		}))
		defer service.Close()
		r := rig.New(t)
		r.Write(r.Home+"/.config/mytty/config.toml", regexp.MustCompile(`https://[^/]+`).ReplaceAllString(recipe[1], service.URL))
		openAgent(r, "a").ask(`@/etc/passwd <!channel> & "語"`)
		check.Soon(t, "it arrives", func() bool { return len(bodies) > 0 })
		check.Match(t, <-bodies, `default/a needs approval: `+regexp.QuoteMeta(wanted[i]))
	}
}
