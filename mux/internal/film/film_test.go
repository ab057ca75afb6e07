package film

import (
	"bytes"
	"errors"
	"image/gif"
	"slices"
	"testing"
	"time"
)

func TestFramesFollowTheRecording(t *testing.T) {
	data, err := GIF(t.Context(), "\ufeff"+`{"version":2,"width":4,"height":2}`+"\r\n\r\n"+
		`[0,"o","a"] [0.01,"o","b"] [0.5,"o",""] [1,"r","6x2"] [1,"o","c"] [600,"o","d"]`, false)
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(film.Delay, []int{100, 200, 200}) || film.Config.Width != 60 || film.Image[1].Rect.Dx() != 20 {
		t.Errorf("delays %v, width %d, second frame %v", film.Delay, film.Config.Width, film.Image[1].Rect)
	}
	for _, bad := range []string{"", `{"width":0,"height":2}`, `{"width":4,"height":2} [0,"r","9999x1"]`, `{"width":4,"height":2} [0,`} {
		if _, err := GIF(t.Context(), bad, false); !errors.Is(err, ErrCast) {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}

func TestACaptionNamesTheLatestKeys(t *testing.T) {
	var c caption
	c.add("old", 0)
	c.add("\x1b[Bls 語", 2*time.Second)
	c.add("\r\x03\x1b[<2;1;1M\x1b[<2;1;1m", 2*time.Second)
	for cols, want := range map[int]string{60: " down   ls 語   enter   ctrl+c   right-click ", 13: " right-click "} {
		if got := c.line(cols, 2*time.Second).Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if late := c.line(60, time.Minute); late != "" {
		t.Errorf("a minute later it is %q", late)
	}
}
