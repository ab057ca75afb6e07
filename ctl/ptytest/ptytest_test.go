package ptytest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
)

// recorder is a test whose failure is kept instead of reported.
type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func failureOf(t *testing.T, script string, steps func(*ptytest.Terminal)) string {
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		steps(ptytest.Start(r, []string{"sh", "-c", script}, ptytest.Options{Isolated: true, Timeout: time.Minute}))
	}()
	<-done
	return r.message
}

func TestAFailureShowsTheScreen(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		steps func(*ptytest.Terminal)
		want  []string
	}{
		"expect": {func(term *ptytest.Terminal) { term.Expect("three") }, []string{"`three`", "exited with 0", "0|one", "1|two"}},
		"gone":   {func(term *ptytest.Terminal) { term.WaitExit(); term.ExpectGone("two") }, []string{"still matches", "1|two"}},
		"diff":   {func(term *ptytest.Terminal) { term.ExpectScreen("one\ntoo") }, []string{"0|one", "-  1|too\n+  1|two"}},
		"input":  {func(term *ptytest.Terminal) { term.WaitExit(); term.Type("x") }, []string{"pane-exited", "one\ntwo"}},
		"golden": {func(term *ptytest.Terminal) { term.Golden("absent.txt") }, []string{"absent.txt", "PTYTEST_UPDATE=1"}},
	} {
		message := failureOf(t, "echo one; echo two", c.steps)
		for _, want := range c.want {
			if !strings.Contains(message, want) {
				t.Errorf("%s: the failure lacks %q:\n%s", name, want, message)
			}
		}
	}
}

func TestAFailureSaysWhatWentWrong(t *testing.T) {
	t.Parallel()
	const twoStyles = `printf '\033[1mup\033[mper'`
	blank := filepath.Join(t.TempDir(), "blank.txt")
	if err := os.WriteFile(blank, []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		script string
		steps  func(*ptytest.Terminal)
		want   string
	}{
		{"echo 'panic: boom'; seq 40; exit 2", func(term *ptytest.Terminal) { term.Expect("Name:") }, `(?s)now that the command has exited with 2.*panic: boom`},
		{twoStyles, func(term *ptytest.Terminal) { term.WaitExit(); term.StyleOf("upper") }, "more than one style"},
		{twoStyles, func(term *ptytest.Terminal) { term.ExpectStyled("upper", ptytest.Look{Style: "bold"}) }, "<bold>up</>per"},
		{"exit 3", func(term *ptytest.Terminal) { term.ExpectExit(0) }, "exited with 3, not 0"},
		{"true", func(term *ptytest.Terminal) { term.ExpectTitle("x") }, `the title is ""`},
		{"false", func(term *ptytest.Terminal) { term.Golden(blank) }, "is blank"},
	} {
		if message := failureOf(t, c.script, c.steps); !regexp.MustCompile(c.want).MatchString(message) {
			t.Errorf("the failure lacks %q:\n%s", c.want, message)
		}
	}
}

func TestGoldenWaitsForTheDrawingAndAMissLeavesArtifacts(t *testing.T) {
	t.Setenv("PTYTEST_UPDATE", "1")
	dir := t.TempDir()
	script := `sleep 0.8; printf '\033[?1000h\033]0;app\a\033[32m[ok]\033[m pid %s' $$; exec cat -v`
	r := &recorder{TB: t}
	term := ptytest.Start(r, []string{"sh", "-c", script}, ptytest.Options{Isolated: true, Artifacts: dir, Timeout: time.Minute})
	done := make(chan struct{})
	go func() {
		defer close(done)
		term.GoldenWith(filepath.Join(dir, "golden.txt"), ptytest.GoldenOptions{Styles: true, Mask: `\d+`})
		term.ExpectLiteral("[ok]")
		term.ExpectTitle("^app$")
		term.RightClick("pid")
		term.DoubleClick("pid")
		term.ExpectStyled("ok", ptytest.Look{FG: "green"})
		term.ExpectThat(ctl.ExpectRequest{Text: "ok", FG: "red", TimeoutSeconds: new(0.0)})
	}()
	<-done
	golden, _ := os.ReadFile(filepath.Join(dir, "golden.txt"))
	files, _ := os.ReadDir(dir)
	if string(golden) != "<fg=green>[ok]</> pid [masked]\n" || len(files) != 4 || !strings.Contains(r.message, "not drawn as fg=red") {
		t.Errorf("wrote %q and %v, and said: %s", golden, files, r.message)
	}
}

func TestNothingIsLeftBehind(t *testing.T) {
	t.Parallel()
	var term *ptytest.Terminal
	t.Run("inner", func(t *testing.T) {
		term = ptytest.Start(t, []string{"sh", "-c", `printf '\033[1mup\033[m'; exec cat`}, ptytest.Options{Isolated: true})
		term.Expect("up")
		if got := string(term.Output()); got != "\x1b[1mup\x1b[m" || !term.StyleOf("up").Bold {
			t.Errorf("output %q", got)
		}
	})
	if _, err := os.Stat(term.Client.Socket); err == nil {
		t.Error("the socket is still there")
	}
	// The process is dead at once, and collected a moment later.
	for syscall.Kill(term.PID, 0) == nil {
		runtime.Gosched()
	}
}

func TestGoldenWritesOnRequest(t *testing.T) {
	t.Setenv("PTYTEST_UPDATE", "1")
	path := filepath.Join(t.TempDir(), "new", "screen.txt")
	term := ptytest.Start(t, []string{"echo", "日本語"}, ptytest.Options{Isolated: true})
	term.Golden(path)
	if data, _ := os.ReadFile(path); string(data) != "日本語\n" {
		t.Errorf("wrote %q", data)
	}
}

func TestWorksFromAnotherModule(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	// Our own requirements stand in for `go get`, so that nothing is fetched.
	const module = "github.com/mytty-go/mytty"
	dir := t.TempDir()
	for name, content := range map[string]string{
		"go.mod": strings.Replace(read("go.mod"), module, "example.com/app", 1) + fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, root),
		"go.sum": read("go.sum"),
		"app_test.go": `package app
import ("testing"; "` + module + `/ctl/ptytest")
func TestGreeting(t *testing.T) {
	term := ptytest.Start(t, []string{"sh", "-c", "read name; echo Hello, $name"}, ptytest.Options{Isolated: true})
	term.Type("world\r")
	term.Expect("Hello, world")
}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "test", "-v", ".")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestGreeting") {
		t.Fatalf("%v\n%s", err, out)
	}
}
