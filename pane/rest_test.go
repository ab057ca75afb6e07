package pane

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/mytty-go/mytty/vt"
)

// startScript runs a script in a pane of 20 columns and 3 rows.
func startScript(t *testing.T, script string, disk Disk) *Pane {
	p, err := Start(Options{
		Program: Program{Argv: []string{"sh", "-c", script}, Dir: t.TempDir(), Env: os.Environ()},
		Cols:    20, Rows: 3, Disk: disk,
		OnEvent: func(vt.Event) {}, OnExit: func(Exit, bool) {}, OnActivity: func() {},
	})
	must(t, err)
	t.Cleanup(func() { Close(p) })
	return p
}

// A testDisk opens its files with some flags.
type testDisk struct {
	dir    string
	flags  int
	isFull bool
}

func (d testDisk) HasRoom() bool { return !d.isFull }

func (d testDisk) NewFile() (*os.File, error) {
	return os.OpenFile(filepath.Join(d.dir, "file"), d.flags, 0o600)
}

func TestOutputThatNoDiskTakesStaysInMemory(t *testing.T) {
	for name, c := range map[string]struct {
		disk     Disk
		isOnDisk bool
	}{
		"a good one":      {testDisk{dir: t.TempDir(), flags: os.O_CREATE | os.O_RDWR}, true},
		"none":            {nil, false},
		"a full one":      {testDisk{dir: t.TempDir(), flags: os.O_CREATE | os.O_RDWR, isFull: true}, false},
		"no file is made": {testDisk{dir: t.TempDir(), flags: os.O_RDWR}, false},
		"writes fail":     {testDisk{dir: t.TempDir(), flags: os.O_CREATE | os.O_RDONLY}, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := startScript(t, "seq 30000", c.disk) // too little to rest by itself
			_, err := p.WaitExit(t.Context())
			must(t, err)
			end := p.Info().Printed
			before, _ := p.readLog(0, end, logLimit)
			p.putAway()
			after, from := p.readLog(0, end, logLimit)
			if from != 0 || !bytes.Equal(before, after) || !bytes.HasSuffix(after, []byte("\n30000\r\n")) {
				t.Errorf("of %d bytes it has %d, from %d", end, len(after), from)
			}
			if isOnDisk := p.log.Spilled.Load() > 0; isOnDisk != c.isOnDisk {
				t.Errorf("on disk: %t", isOnDisk)
			}
		})
	}
}
