// Package spill keeps a pane's old output and its checkpoint out of memory, in a file with no name.
// Each piece is encrypted with a key that only memory holds, so nothing readable reaches the disk.
package spill

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/mytty-go/mytty/pane/internal/shared"
)

// The file is a ring of slots for the log's blocks, and then the checkpoint. Each piece is its size and its sealed
// bytes. A later version must read this. Blocks are not compressed, which would add a sixth to the cost of a flood.
const (
	// BlockSize is how much of the log goes into a slot. Block n starts at n times this offset.
	BlockSize = 64 << 10

	slotSize     = BlockSize + 64
	slots        = shared.LogLimit/BlockSize + 2
	checkpointAt = slots * slotSize
	sizeBytes    = 8
	// checkpointLabel is no block's number.
	checkpointLabel = -1
)

// A File may be read by many goroutines while one writes. It closes when it is collected.
type File struct {
	file *os.File
	aead cipher.AEAD
}

// NewKey returns one for Open.
func NewKey() []byte {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // which never fails
	return key
}

// Open takes an empty file, or one that was written with this key.
func Open(file *os.File, key []byte) (*File, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &File{file, aead}, err
}

// A Writer has the buffer for a run of writes.
type Writer struct {
	*File
	sealed []byte
}

// PutBlock stores block n, in place of one that the log no longer serves.
func (w *Writer) PutBlock(n int64, data []byte) error {
	return w.put(n%slots*slotSize, n, data)
}

// PutCheckpoint replaces the last. If it fails, that one may be lost too.
func (w *Writer) PutCheckpoint(data []byte) error {
	if err := w.file.Truncate(checkpointAt); err != nil {
		return err
	}
	return w.put(checkpointAt, checkpointLabel, data)
}

// put seals a piece together with its label, so that no other can be taken for it.
func (w *Writer) put(at, label int64, data []byte) error {
	size := len(data) + w.aead.Overhead()
	w.sealed = binary.LittleEndian.AppendUint64(slices.Grow(w.sealed[:0], sizeBytes+size), uint64(size))
	w.sealed = w.aead.Seal(w.sealed, nil, data, labelBytes(label))
	_, err := w.file.WriteAt(w.sealed, at)
	return err
}

func labelBytes(label int64) []byte { return binary.LittleEndian.AppendUint64(nil, uint64(label)) }

// Checkpoint returns the last that was put.
func (f *File) Checkpoint() ([]byte, error) {
	info, err := f.file.Stat()
	if err != nil {
		return nil, err
	}
	return f.get(checkpointAt, checkpointLabel, info.Size()-checkpointAt)
}

// Read returns the log between two offsets. If a block is lost, it returns only what follows that.
func (f *File) Read(from, to int64) (data []byte) {
	for from < to {
		n := from / BlockSize
		end := min((n+1)*BlockSize, to)
		if block, err := f.get(n%slots*slotSize, n, slotSize); err == nil {
			data = append(data, block[from-n*BlockSize:end-n*BlockSize]...)
		} else {
			data = data[:0]
		}
		from = end
	}
	return data
}

func (f *File) get(at, label, room int64) ([]byte, error) {
	var header [sizeBytes]byte
	if _, err := f.file.ReadAt(header[:], at); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(header[:])
	if size > uint64(room-sizeBytes) {
		return nil, errors.New("a piece claims more than its room")
	}
	sealed := make([]byte, size)
	if _, err := f.file.ReadAt(sealed, at+sizeBytes); err != nil {
		return nil, err
	}
	return f.aead.Open(sealed[:0], nil, sealed, labelBytes(label))
}
