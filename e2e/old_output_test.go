package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// namelessFiles returns the paths of a process's descriptors whose links have a word, and how many bytes those files take up.
func namelessFiles(pid int, word string) (paths []string, size int64) {
	all, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, path := range all {
		var file unix.Stat_t
		link, _ := os.Readlink(path)
		if strings.Contains(link, word) && strings.HasSuffix(link, "(deleted)") && unix.Stat(path, &file) == nil {
			paths = append(paths, path)
			size += file.Blocks * 512
		}
	}
	return paths, size
}

func needRoomForOldOutput(r *rig.Rig) {
	var system unix.Statfs_t
	rig.Must(r.T, unix.Statfs(r.Home, &system))
	if _, err := os.Stat("/proc/self/fd"); err != nil || system.Bavail*uint64(system.Bsize) < 2<<30 {
		r.T.Skip("needs /proc, and 2 GiB free")
	}
}

// checkLog compares what a stream from the start serves with the end of all that was printed.
func checkLog(r *rig.Rig, pane string, printed []byte) {
	r.T.Helper()
	stream, err := r.Client().Stream(r.T.Context(), ctl.StreamRequest{PaneID: pane, Offset: new(int64(0))})
	rig.Must(r.T, err)
	defer stream.Close()
	var served []byte
	_, err = stream.Each(func(out ctl.Output) error {
		if served = append(served, out.Data...); out.Offset+int64(len(out.Data)) >= int64(len(printed)) {
			return io.EOF
		}
		return nil
	})
	if want := printed[len(printed)-16<<20:]; !errors.Is(err, io.EOF) || !bytes.Equal(served, want) {
		r.T.Fatalf("it served %d bytes, which are not the last %d: %v", len(served), len(want), err)
	}
}

func TestOldOutputLeavesMemoryAndIsStillServed(t *testing.T) {
	var first, second bytes.Buffer
	for n := range 180_000 {
		fmt.Fprintf(&first, "%06d private %080x\r\n", n, n*n)
	}
	for n := range 5000 {
		fmt.Fprintf(&second, "later %080d\r\n", n)
	}
	eitherWay(t, func(t *testing.T, r *rig.Rig, replace func()) {
		needRoomForOldOutput(r)
		pane := r.Open("--size", "100x10", "--", "sh", "-c", `stty -echo -onlcr; cat "$0"; read x; cat "$1"; exec cat`,
			r.Write("first", first.String()), r.Write("second", second.String()))
		r.Wait(pane, "--text", "^179999 ")
		history, keeper := r.Read(pane, "--scrollback"), r.Status().KeeperPID
		awaitRest := func() {
			check.Soon(t, "shared memory to be given back", func() bool {
				_, size := namelessFiles(keeper, "memfd:")
				return size < 256<<10
			})
		}
		awaitRest()
		files, _ := namelessFiles(keeper, "/output")
		check.Equal(t, len(files), 1)
		onDisk, err := os.ReadFile(files[0])
		rig.Must(t, err)
		check.Equal(t, bytes.Contains(onDisk, []byte("private")), false)
		checkLog(r, pane, first.Bytes())

		replace()
		check.Equal(t, r.Read(pane, "--scrollback") == history, true)
		r.Ctl("send", pane, "", "--enter")
		r.Wait(pane, "--text", "^later 0+4999$")
		awaitRest()
		checkLog(r, pane, append(bytes.Clone(first.Bytes()), second.Bytes()...))
	})
}

func TestOldOutputGoesWithItsPane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	needRoomForOldOutput(r)
	r.Open()
	pane := r.Open("--", "sh", "-c", "seq 200000; exec cat")
	status := r.Status()
	awaitFiles := func(count int) {
		for _, pid := range []int{status.PID, status.KeeperPID} {
			check.Eventually(t, func() error {
				files, _ := namelessFiles(pid, "/output")
				return check.Same(len(files), count)
			})
		}
	}
	awaitFiles(1)
	r.Ctl("close-pane", pane)
	awaitFiles(0)
}

func TestALongReadArrivesWholeAfterAResize(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/config.toml", "history = 100000\n")
	var printed strings.Builder
	for n := range 20_000 {
		fmt.Fprintf(&printed, "%d \"text\":\"\\ <日本語> %s\n", n, strings.Repeat("é", n%40)+".")
	}
	pane := r.Open("--size", "80x10", "--", "sh", "-c", `cat "$0"; exec cat`, r.Write("printed", printed.String()))
	r.Wait(pane, "--text", "^19999 ")
	for _, size := range []string{"33x10", "21x7", "90x20"} {
		r.Ctl("resize", pane, size)
		if read := r.Read(pane, "--scrollback", "--join") + "\n"; read != printed.String() {
			t.Fatalf("at %s it read %d bytes, which are not the %d printed", size, len(read), printed.Len())
		}
	}
}
