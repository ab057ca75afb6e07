package picture

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"

	"github.com/mytty-go/mytty/vt"
)

// maxPixels bounds what an Animation holds, at a byte each. Only the part of a frame that changed counts.
const maxPixels = 400 << 20

// ErrTooLong is an Animation's answer to more change than it can hold.
var ErrTooLong = errors.New("too much changes for a GIF: the limit is that of about 1,000 whole screens of 80x24")

// An Animation is a GIF in the making.
type Animation struct {
	painter painter
	size    image.Point
	last    *image.RGBA
	spare   *image.RGBA
	gif     gif.GIF
	pixels  int
	owed    time.Duration // too little for the last frame's delay to count
}

// NewAnimation returns one for screens of up to this size. It fails as PNG does.
func NewAnimation(cols, rows int, host vt.Host) (*Animation, error) {
	if cols > maxCells/max(rows, 1) {
		return nil, ErrTooLarge
	}
	return &Animation{painter: newPainter(host, fontFolders), size: image.Pt(cols*cellWidth, rows*cellHeight)}, nil
}

// Add shows a screen for a while.
func (a *Animation) Add(screen vt.Snapshot, shown time.Duration) error {
	img := a.spare
	if img == nil {
		img = image.NewRGBA(image.Rectangle{Max: a.size})
	}
	if err := a.painter.paint(img, screen); err != nil {
		return err
	}
	changed := difference(a.last, img)
	a.last, a.spare = img, a.last
	a.pixels += changed.Dx() * changed.Dy()
	if a.pixels > maxPixels {
		return ErrTooLong
	}
	if !changed.Empty() {
		a.gif.Image = append(a.gif.Image, withPalette(img, changed))
		a.gif.Delay = append(a.gif.Delay, 0)
	}
	const tick, longest = 10 * time.Millisecond, 1<<16 - 1
	a.owed += shown
	delay := &a.gif.Delay[len(a.gif.Delay)-1]
	*delay = min(*delay+int(a.owed/tick), longest)
	a.owed %= tick
	return nil
}

// GIF returns the file, which loops.
func (a *Animation) GIF() ([]byte, error) {
	var b bytes.Buffer
	err := gif.EncodeAll(&b, &a.gif)
	return b.Bytes(), err
}

// difference returns the whole cells' worth of columns, and the rows, in which two pictures differ.
func difference(old, img *image.RGBA) (changed image.Rectangle) {
	if old == nil {
		return img.Rect
	}
	for y := range img.Rect.Dy() {
		if bytes.Equal(rowOf(old, y, 0, img.Rect.Dx()), rowOf(img, y, 0, img.Rect.Dx())) {
			continue
		}
		for x := 0; x < img.Rect.Dx(); x += cellWidth {
			if !bytes.Equal(rowOf(old, y, x, x+cellWidth), rowOf(img, y, x, x+cellWidth)) {
				changed = changed.Union(image.Rect(x, y, x+cellWidth, y+1))
			}
		}
	}
	return changed
}

func rowOf(img *image.RGBA, y, from, to int) []byte {
	return img.Pix[img.PixOffset(from, y):img.PixOffset(to, y)]
}

// withPalette returns a part of a picture in its commonest colours. The others are the edges of letters, and get the nearest.
func withPalette(img *image.RGBA, part image.Rectangle) *image.Paletted {
	const paletteSize = 256
	counts := map[color.RGBA]int{}
	eachRun(img, part, func(c color.RGBA, _, _, length int) { counts[c] += length })
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], bytes.Compare([]byte{a.R, a.G, a.B}, []byte{b.R, b.G, b.B}))
	})
	var palette color.Palette
	for _, c := range colors[:min(len(colors), paletteSize)] {
		palette = append(palette, c)
	}
	indexes := map[color.RGBA]uint8{}
	for _, c := range colors {
		indexes[c] = uint8(palette.Index(c))
	}
	out := image.NewPaletted(part, palette)
	eachRun(img, part, func(c color.RGBA, x, y, length int) {
		index := indexes[c]
		run := out.Pix[out.PixOffset(x, y):][:length]
		for i := range run {
			run[i] = index
		}
	})
	return out
}

// eachRun visits the stretches of a row that have one colour.
func eachRun(img *image.RGBA, part image.Rectangle, visit func(c color.RGBA, x, y, length int)) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; {
			c, length := img.RGBAAt(x, y), 1
			for x+length < part.Max.X && img.RGBAAt(x+length, y) == c {
				length++
			}
			visit(c, x, y, length)
			x += length
		}
	}
}
