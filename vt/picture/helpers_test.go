package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/vt"
)

const hideCursor = "\x1b[?25l"

var (
	host       = vt.DefaultHost()
	foreground = rgba(host.FG)
	background = rgba(host.BG)
)

// screenOf returns the screen after output, with no cursor unless output shows it.
func screenOf(cols, rows int, output string) vt.Snapshot {
	term := vt.New(cols, rows, 0)
	_, _ = term.Write([]byte(hideCursor + strings.ReplaceAll(output, "\n", "\r\n")))
	return term.Snapshot()
}

// render draws output using only the fonts under folders.
func render(t *testing.T, cols, rows int, output string, folders ...string) *image.RGBA {
	t.Helper()
	data, err := drawPNG(screenOf(cols, rows, output), host, func() []string { return folders })
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

// inked returns the bounds of what is not background.
func inked(img *image.RGBA) image.Rectangle {
	var bounds image.Rectangle
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) != background {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func count(img *image.RGBA, c color.RGBA) (n int) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) == c {
				n++
			}
		}
	}
	return n
}

// art returns an area as text: # for the foreground, . for the background and + for the rest.
func art(img *image.RGBA, area image.Rectangle) string {
	var b strings.Builder
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			switch img.RGBAAt(x, y) {
			case foreground:
				b.WriteByte('#')
			case background:
				b.WriteByte('.')
			default:
				b.WriteByte('+')
			}
		}
	}
	return b.String()
}

func skipWithout(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("MYTTY_TEST_ALL") != "" {
		t.Fatal("missing", what)
	}
	t.Skip("missing", what)
}
