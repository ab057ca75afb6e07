package mux

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// GBK contains GB2312. None of these keeps state between characters, so a log can be read from any of them.
var encodings = map[string]encoding.Encoding{
	"utf-8": unicode.UTF8, "gbk": simplifiedchinese.GBK, "gb2312": simplifiedchinese.GBK, "gb18030": simplifiedchinese.GB18030,
	"big5": traditionalchinese.Big5, "shift_jis": japanese.ShiftJIS, "euc-jp": japanese.EUCJP,
}

// formatFor takes a format whose encoding has been checked. With none named, it is the session's own.
func formatFor(r ctl.SessionFormat) pane.Format {
	bare := strings.NewReplacer("-", "", "_", "").Replace
	format := pane.Format{KeepANSI: r.KeepANSI}
	for name, enc := range encodings {
		if strings.EqualFold(bare(name), bare(r.Encoding)) {
			format.Encoding = enc
		}
	}
	return format
}

// encodeFor returns text as the program reads it, or names a character that it could not.
func encodeFor(enc encoding.Encoding, text string) ([]byte, error) {
	data, err := enc.NewEncoder().Bytes([]byte(text))
	if err == nil {
		return data, nil
	}
	i := strings.IndexFunc(text, func(r rune) bool {
		_, err := enc.NewEncoder().String(string(r))
		return err != nil
	})
	return nil, ctl.InputNotDelivered.Errorf("%v has no way to write %.1q, so nothing was sent", enc, text[max(i, 0):])
}

// nameOf returns a key of encodings, or "" for none. Of two names for one encoding, either will do.
func nameOf(enc encoding.Encoding) string {
	for name, known := range encodings {
		if known == enc {
			return name
		}
	}
	return ""
}
