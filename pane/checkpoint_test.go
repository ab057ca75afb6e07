package pane

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/vt"
)

func sampleCheckpoint() (at place, terminal []byte) {
	term := vt.New(20, 3, 100)
	_, _ = term.Write([]byte(strings.Repeat("\x1b[31mrow 世界\r\n", 10) + "\x1b[?2004h\x1b]2;unfinished"))
	terminal = term.AppendCheckpoint(nil)
	return place{Offset: 1 << 40, Mark: 3, Undecoded: []byte{0xe4, 0xb8}, Size: len(terminal)}, terminal
}

func TestASealedCheckpointOpens(t *testing.T) {
	want, terminal := sampleCheckpoint()
	at, term, err := openCheckpoint(sealCheckpoint(want, terminal))
	must(t, err)
	uncompressed, err := vt.Restore(terminal)
	must(t, err)
	if !reflect.DeepEqual(at, want) || !bytes.Equal(term.AppendCheckpoint(nil), uncompressed.AppendCheckpoint(nil)) {
		t.Errorf("it came back at %+v with\n%s", at, term.Snapshot().Text(false))
	}
}

func TestAnyDamageToACheckpointIsAnError(t *testing.T) {
	sealed := sealCheckpoint(sampleCheckpoint())
	refuse := func(what string, at int, data []byte) {
		t.Helper()
		if _, term, err := openCheckpoint(data); err == nil || term != nil {
			t.Fatalf("it opened with %s at byte %d", what, at)
		}
	}
	for i := range sealed {
		refuse("a cut", i, sealed[:i])
		for _, bits := range []byte{1, 0x10, 0x80, 0xff} {
			flipped := bytes.Clone(sealed)
			flipped[i] ^= bits
			refuse("a flip", i, flipped)
		}
	}
	refuse("more", len(sealed), append(bytes.Clone(sealed), 0))
	refuse("zeros", 0, make([]byte, len(sealed)))
}

func TestARightChecksumDoesNotVouchForTheRest(t *testing.T) {
	at, terminal := sampleCheckpoint()
	sealed := sealCheckpoint(at, terminal)
	for size := checkpointHeader; size < len(sealed); size++ {
		cut := bytes.Clone(sealed[:size])
		binary.LittleEndian.PutUint32(cut, crc32.Checksum(cut[4:], castagnoli))
		if _, _, err := openCheckpoint(cut); err == nil {
			t.Fatalf("its first %d bytes opened", size)
		}
	}
	if _, _, err := openCheckpoint(sealCheckpoint(at, []byte("no terminal"))); err == nil {
		t.Error("it opened with no terminal in it")
	}
}
