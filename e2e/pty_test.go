package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// createPTY runs a script on a PTY of the rig's real server.
func createPTY(r *rig.Rig, script string) *ctl.PTY {
	r.T.Helper()
	r.Ctl("session", "start")
	pty, err := r.Client().CreatePTY(r.T.Context(), ctl.PTYOptions{Argv: []string{"sh", "-c", script}})
	rig.Must(r.T, err)
	return pty
}

func TestPTYRawBytesArriveExactly(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	sent := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(sent)
	// It takes everything before it prints, since the noise holds queries whose answers would join the input.
	pty := createPTY(r, fmt.Sprintf("stty raw -echo; printf ready; head -c %d > got; cat got", len(sent)))
	r.Wait(pty.PaneID, "--text", "ready")
	rig.Must(t, pty.Send(t.Context(), sent))
	var got []byte
	code, err := pty.Wait(t.Context(), func(out ctl.Output) { got = append(got, out.Data...) })
	rig.Must(t, err)
	if code != 0 || !bytes.Equal(got, append([]byte("ready"), sent...)) {
		t.Fatalf("exit %d, and %d bytes that are not the %d sent", code, len(got), len(sent))
	}
}

func TestPTYSlowReaderIsToldWhatItMissed(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const printed = 30_000_000
	pty := createPTY(r, fmt.Sprintf("stty raw -echo; printf .; head -c 1 >/dev/null; yes %s | head -c %d", strings.Repeat("x", 70), printed-1))
	var got, missed int64
	_, err := pty.Wait(t.Context(), func(out ctl.Output) {
		if got == 0 { // read nothing more until the program has run to its end
			rig.Must(t, pty.Send(t.Context(), []byte("g")))
			r.Wait(pty.PaneID, "--until", "exit")
		}
		if missed += out.Missed; out.Offset != got+missed {
			t.Fatalf("offset %d after %d read and %d missed", out.Offset, got, missed)
		}
		got += int64(len(out.Data))
	})
	rig.Must(t, err)
	if missed == 0 || got < 16<<20 || got+missed != printed {
		t.Fatalf("read %d and missed %d of %d", got, missed, printed)
	}
}

func TestPTYReconnectsFromAnOffset(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	first := createPTY(r, "stty -echo; echo 1; read x; seq 2 5; read x; echo 6; exit 4")
	var got strings.Builder
	ctx, drop := context.WithCancel(t.Context())
	_, err := first.Wait(ctx, func(out ctl.Output) {
		got.Write(out.Data)
		drop()
	})
	if drop(); !errors.Is(err, context.Canceled) {
		t.Fatalf("a dropped wait returned %v", err)
	}
	rig.Must(t, first.Send(t.Context(), []byte("\n")))
	r.Wait(first.PaneID, "--text", "^5$")

	again, err := r.Client().ConnectPTY(t.Context(), first.PID)
	rig.Must(t, err)
	again.Offset = first.Offset
	rig.Must(t, again.Send(t.Context(), []byte("\n")))
	code, err := again.Wait(t.Context(), func(out ctl.Output) { got.Write(out.Data) })
	rig.Must(t, err)
	if want := "1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n"; code != 4 || got.String() != want {
		t.Fatalf("exit %d with %q, want 4 with %q", code, got.String(), want)
	}
	if killed, err := r.Client().KillPTY(t.Context(), first.PID); killed || err != nil {
		t.Fatalf("killing an ended PTY gave %v, %v", killed, err)
	}
	if _, err := r.Client().ConnectPTY(t.Context(), os.Getpid()); !errors.Is(err, ctl.PaneNotFound) {
		t.Fatalf("connecting to a process that is no PTY gave %v", err)
	}
}

func TestPTYAsAnotherUser(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Ctl("session", "start")
	if os.Geteuid() != 0 {
		_, err := r.Client().CreatePTY(t.Context(), ctl.PTYOptions{User: "root"})
		if !errors.Is(err, ctl.InvalidRequest) || !strings.Contains(err.Error(), "runs as root") {
			t.Fatalf("got %v", err)
		}
		return
	}
	nobody, err := user.Lookup("nobody")
	rig.Must(t, err)
	pty, err := r.Client().CreatePTY(t.Context(), ctl.PTYOptions{User: "nobody", Argv: []string{"sh", "-c", `id -u; echo $USER > "$(tty)"`}})
	rig.Must(t, err)
	if got := r.Wait(pty.PaneID, "--until", "exit").Content.Text; got != nobody.Uid+"\nnobody" {
		t.Fatalf("the screen shows %q", got)
	}

	// A server of that user's own cannot go the other way.
	home, err := os.MkdirTemp("/tmp", "mytty")
	rig.Must(t, err)
	defer os.RemoveAll(home)
	uid, _ := strconv.Atoi(nobody.Uid)
	rig.Must(t, os.Chown(home, uid, -1))
	if res := r.Run("cp", filepath.Join(rig.Bin, "mytty"), filepath.Join(rig.Bin, "mytty-ctl"), home); res.Code != 0 {
		t.Fatal(res.Stderr)
	}
	cmd := r.Command("sh", "-c", "./mytty-ctl new-tab --user root; ./mytty server stop")
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "MYTTY_CONTROL_SOCKET=" + home + "/s"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	if res := rig.Finish(cmd); !strings.Contains(res.Stderr, "only a server that runs as root") {
		t.Fatalf("got %+v", res)
	}
}
