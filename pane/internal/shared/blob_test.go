package shared

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	// The command line may still choose others. One check of a log writes tens of megabytes.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// noise returns the same bytes each time, none of them NUL.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for i := range data {
		data[i] = max(data[i], 1)
	}
	return data
}

func TestABlobGivesBackItsData(t *testing.T) {
	for _, size := range []int{0, 1, 4096 - blobHeader, 4096, 1 << 20} {
		want := noise(size)
		file, err := NewBlob(want)
		must(t, err)
		defer file.Close()
		var got []byte
		must(t, ReadBlob(file, func(data []byte) error {
			got = bytes.Clone(data)
			return nil
		}))
		if !bytes.Equal(got, want) {
			t.Errorf("%d bytes came back as %d others", size, len(got))
		}
	}
}

func TestABlobPassesOnItsUsersError(t *testing.T) {
	file, err := NewBlob([]byte("data"))
	must(t, err)
	defer file.Close()
	want := errors.New("refused")
	if err := ReadBlob(file, func([]byte) error { return want }); !errors.Is(err, want) {
		t.Errorf("got %v", err)
	}
}

func TestABlobWithAWrongLengthIsAnError(t *testing.T) {
	for _, length := range []int64{-1, 1 << 20, 1<<63 - 1} {
		file, memory, err := create(blobHeader + 4)
		must(t, err)
		defer file.Close()
		counter(memory, 0).Store(length)
		unmap(memory)
		if ReadBlob(file, func([]byte) error { return nil }) == nil {
			t.Errorf("a length of %d is accepted", length)
		}
	}
}
