package vt

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// A codec writes a checkpoint or reads one. Each method takes a pointer and
// works in either direction, so one list of fields serves for both.
//
// Fields have no names: they are known by their place in a record. Reading
// leaves alone the fields that a record is too short for, and skips those past
// the last that it knows, so a record may grow at its end.
type codec struct {
	reading bool
	data    []byte // what has been written, or what is left of the record being read
	err     error
}

// recordHeader is the size of a record's length. It is fixed, to be filled in afterwards.
const recordHeader = 4

func damaged(what string) error { return fmt.Errorf("damaged checkpoint: bad %s", what) }

// fail ends the reading: every later field is absent.
func (c *codec) fail(what string) {
	if c.err == nil {
		c.err = damaged(what)
	}
	c.data = nil
}

func (c *codec) absent() bool { return c.reading && len(c.data) == 0 }

// take returns the next n bytes, which still belong to the caller of Restore.
func (c *codec) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.fail("length")
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// record holds the fields that body names. If it is absent, body does not run.
func (c *codec) record(body func()) {
	if !c.reading {
		start := len(c.data)
		c.data = binary.LittleEndian.AppendUint32(c.data, 0)
		body()
		binary.LittleEndian.PutUint32(c.data[start:], uint32(len(c.data)-start-recordHeader))
		return
	}
	if c.absent() {
		return
	}
	header := c.take(recordHeader)
	if c.err != nil {
		return
	}
	fields := c.take(int(binary.LittleEndian.Uint32(header)))
	after := c.data
	c.data = fields
	body()
	if c.err == nil {
		c.data = after
	}
}

type integer interface {
	~int | ~int32 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func codeNumber[T integer](c *codec, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	if c.absent() {
		return
	}
	n, size := binary.Varint(c.data)
	if fits := int64(T(n)) == n; size <= 0 || !fits {
		c.fail("number")
		return
	}
	*v = T(n)
	c.data = c.data[size:]
}

func (c *codec) flag(v *bool) {
	n := 0
	if *v {
		n = 1
	}
	codeNumber(c, &n)
	if n != 0 && n != 1 {
		c.fail("flag")
	}
	if c.reading {
		*v = n == 1
	}
}

// view reads a run of bytes without copying it.
func (c *codec) view() []byte {
	size := 0
	codeNumber(c, &size)
	return c.take(size)
}

func (c *codec) bytes(v *[]byte) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(len(*v)))
		c.data = append(c.data, *v...)
	} else if !c.absent() {
		*v = bytes.Clone(c.view())
	}
}

func codeText[T ~string](c *codec, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(len(*v)))
		c.data = append(c.data, *v...)
	} else if !c.absent() {
		*v = T(c.view())
	}
}

// codeList holds up to limit items. An item that may gain fields must be a record.
func codeList[T any](c *codec, list *[]T, limit int, item func(*codec, *T)) {
	c.record(func() {
		if !c.reading {
			for i := range *list {
				item(c, &(*list)[i])
			}
			return
		}
		*list = nil
		for !c.absent() {
			if len(*list) == limit {
				c.fail("list")
				return
			}
			*list = append(*list, *new(T))
			item(c, &(*list)[len(*list)-1])
		}
	})
}

// codeOptional holds a record that may be nil.
func codeOptional[T any](c *codec, v **T, body func(*codec, *T)) {
	present := *v != nil
	c.flag(&present)
	if !present {
		return
	}
	if c.reading {
		*v = new(T)
	}
	c.record(func() { body(c, *v) })
}

// codeBits holds up to limit flags, eight to a byte.
func codeBits(c *codec, flags *[]bool, limit int) {
	if c.absent() {
		return
	}
	count := len(*flags)
	codeNumber(c, &count)
	if !c.reading {
		packed := make([]byte, (count+7)/8)
		for i, on := range *flags {
			if on {
				packed[i/8] |= 1 << (i % 8)
			}
		}
		c.data = append(c.data, packed...)
		return
	}
	if !within(count, 0, min(limit, 8*len(c.data))) {
		c.fail("number of flags")
		return
	}
	packed := c.take((count + 7) / 8)
	read := make([]bool, count)
	for i := range read {
		read[i] = packed[i/8]&(1<<(i%8)) != 0
	}
	*flags = read
}
