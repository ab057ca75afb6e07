// Package tomlfile reads a TOML file that a person wrote, and says on which line a thing in it is wrong.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 1 << 20

// A File has been read and decoded.
type File struct {
	// Unknown has a message for each key that nothing took.
	Unknown []string

	name string
	text []byte
}

// Decode reads the file at path into v.
func Decode(path string, v any) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	f := &File{name: filepath.Base(path)}
	f.text, err = io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(f.text) > maxBytes {
		return nil, fmt.Errorf("%s is over %d MiB", f.name, maxBytes>>20)
	}
	f.text = bytes.ReplaceAll(f.text, []byte("\r\n"), []byte("\n")) // which the decoder would keep in a string of several lines
	err = toml.NewDecoder(bytes.NewReader(f.text)).DisallowUnknownFields().EnableUnmarshalerInterface().Decode(v)
	if unknown := (*toml.StrictMissingError)(nil); errors.As(err, &unknown) {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			f.Unknown = append(f.Unknown, fmt.Sprintf("%s line %d: unknown key %s", f.name, line, strings.Join(e.Key(), ".")))
		}
		return f, nil
	}
	if bad := (*toml.DecodeError)(nil); errors.As(err, &bad) {
		line, _ := bad.Position()
		reason := strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(reason, "cannot decode") { // the rest names Go types
			reason = "this value is of the wrong kind; text goes in quotes, and numbers, true and false do not"
		}
		return nil, fmt.Errorf("%s line %d: %s", f.name, line, reason)
	}
	return f, err
}

// Place returns the file's name and the line of a key such as "tabs.0.name", or if that is not there of the table that lacks it.
func (f *File) Place(key string) string {
	offsets := offsetsIn(f.text)
	key = "." + key
	for key != "" && offsets[key] == 0 {
		key = key[:strings.LastIndexByte(key, '.')]
	}
	return fmt.Sprintf("%s line %d", f.name, 1+bytes.Count(f.text[:offsets[key]], []byte("\n")))
}
