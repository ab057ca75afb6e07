package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// TestSessionRunsPTYAgentsExamples takes the commands from that tool's manual.
func TestSessionRunsPTYAgentsExamples(t *testing.T) {
	t.Parallel()
	data := os.Getenv("MYTTY_TEST_DATA")
	if data == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	manual, err := os.ReadFile(filepath.Join(data, "background", "pty-agent.zh.txt"))
	rig.Must(t, err)
	r := rig.New(t)
	r.Write("bin/python", "#!/bin/sh\nexec "+rig.Need(t, "python3")+` "$@"`)
	r.Write("server.py", "import time\nfor i in range(300): print('ERROR' if i == 7 else 'line', i)\ntime.sleep(600)")
	r.Write("worker.py", "import os\nos.abort()")
	turn(r, "ended", "exec", "myid", "-c", "seq 20")

	// Examples end the rows of a table, or are lines of their own.
	examples := regexp.MustCompile(`(?m)(?:\t|^app\.py )((?:exec|send|read|events|kill) [a-z][^\t\n]*)$`).FindAllStringSubmatch(string(manual), -1)
	wants := []string{`>>> "`, `"output":"1\n>>> "`, `"output":"11\n12`, "process_exit", `"idle_timeout"`, `"output":"line 280\n`, `line 299\n"`, `"output":"ERROR 7"`, `"ok"`, "SIGABRT", "process_crash"}
	if len(examples) != len(wants) {
		t.Fatalf("found %d examples, want %d", len(examples), len(wants))
	}
	for i, example := range examples {
		res := r.Run("sh", "-c", `PATH="$PWD/bin:$PATH"; mytty-ctl session `+example[1])
		if res.Code != 0 || !json.Valid([]byte(res.Stdout)) || !strings.Contains(res.Stdout, wants[i]) {
			t.Errorf("%s\ngave %.600s%s\nwant %s", example[1], res.Stdout, res.Stderr, wants[i])
		}
	}
}

func TestSessionFindsAndClosesItsOwnWindows(t *testing.T) {
	t.Parallel()
	rig.Need(t, "xmessage")
	r := rig.New(t)
	r.Env = append(r.Env, "DISPLAY="+rig.Display(r))
	windows := turn(r, "gui_detected", "exec", "first", "-c", "xmessage -title Oops hello; echo closed; cat").Debug.GUIWindows
	if len(windows) != 1 || windows[0].Title != "Oops" {
		t.Fatalf("windows %+v", windows)
	}
	handle := windows[0].Handle

	// Another session neither sees that window nor may close it.
	if other := turn(r, "matched", "exec", "second", "-c", "echo up; read x; xmessage later", "-t", "up"); len(other.Debug.GUIWindows) != 0 {
		t.Fatalf("windows %+v", other.Debug.GUIWindows)
	}
	sessionFails(r, ctl.InvalidRequest, "closewin", "second", fmt.Sprint(handle))
	later := turn(r, "gui_detected", "send", "second", "go").Debug
	if len(later.GUIWindows) != 1 || !strings.Contains(fmt.Sprint(later.PendingEvents), "gui_window") {
		t.Fatalf("debug %+v", later)
	}

	r.Ctl("session", "closewin", "first", fmt.Sprintf("0x%X", handle))
	r.Wait("first", "--text", "^closed$")
	r.Ctl("session", "closewin", "second", fmt.Sprint(later.GUIWindows[0].Handle))
	r.Wait("second", "--until", "exit")
}
