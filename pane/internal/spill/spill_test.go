package spill

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func blockOf(n int64) []byte { return bytes.Repeat(fmt.Appendf(nil, "secret%09d\n", n), BlockSize/16) }

// filled has the blocks from 0 up to count, and a checkpoint.
func filled(t *testing.T, count int64) (*File, []byte) {
	key := NewKey()
	file := must[*os.File](t)(os.Create(filepath.Join(t.TempDir(), "spill")))
	w := Writer{File: must[*File](t)(Open(file, key))}
	for n := range count {
		must[int](t)(0, w.PutBlock(n, blockOf(n)))
	}
	must[int](t)(0, w.PutCheckpoint([]byte("an earlier and longer secret")))
	must[int](t)(0, w.PutCheckpoint([]byte("secret screen")))
	return w.File, key
}

func TestOnlyTheKeyReadsAFile(t *testing.T) {
	f, key := filled(t, 3)
	if bytes.Contains(must[[]byte](t)(os.ReadFile(f.file.Name())), []byte("secret")) {
		t.Error("the file has plain text")
	}
	again := must[*File](t)(Open(f.file, key))
	if got := again.Read(BlockSize-16, BlockSize+16); string(got) != "secret000000000\nsecret000000001\n" {
		t.Errorf("read %q", got)
	}
	if got := must[[]byte](t)(again.Checkpoint()); string(got) != "secret screen" {
		t.Errorf("the checkpoint is %q", got)
	}
	other := must[*File](t)(Open(f.file, NewKey()))
	if _, err := other.Checkpoint(); err == nil || len(other.Read(0, BlockSize)) > 0 {
		t.Error("another key read it")
	}
}

func TestAReadStartsAfterWhatIsLost(t *testing.T) {
	f, _ := filled(t, slots+1)
	if !bytes.Equal(f.Read(0, 2*BlockSize), blockOf(1)) {
		t.Error("a newer block was taken for the one that it replaced")
	}
	must[int](t)(f.file.WriteAt([]byte("damage"), 2*slotSize+20))
	if !bytes.Equal(f.Read(BlockSize, 4*BlockSize), blockOf(3)) {
		t.Error("a damaged block was not left out, with all before it")
	}
}
