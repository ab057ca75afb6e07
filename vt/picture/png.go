package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/vector"

	"github.com/mytty-go/mytty/vt"
)

const (
	maxCells = 100_000 // 80 MB of pixels
	overhang = 3       // how far a slanted or tall letter may leave its cell
)

// ErrTooLarge is PNG's answer to a screen of more than 100,000 cells.
var ErrTooLarge = errors.New("screen too large for a PNG: the limit is 100000 cells, such as 500x200")

// PNG draws the screen as a PNG image. Text is in Go Mono, then in whichever
// installed font has the character, and otherwise an empty box.
func PNG(screen vt.Snapshot, host vt.Host) ([]byte, error) {
	return drawPNG(screen, host, fontFolders)
}

func drawPNG(screen vt.Snapshot, host vt.Host, folders func() []string) ([]byte, error) {
	if screen.Cols > maxCells/max(len(screen.Lines), 1) {
		return nil, ErrTooLarge
	}
	width, height := size(screen)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	if err := newPainter(host, folders).paint(img, screen); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		return nil, err
	}
	return b.Bytes(), nil
}

// A painter draws each different character once, however many screens it paints.
type painter struct {
	host    vt.Host
	folders func() []string
	masks   map[character]*image.Alpha
}

func newPainter(host vt.Host, folders func() []string) painter {
	return painter{host: host, folders: folders, masks: map[character]*image.Alpha{}}
}

func (p painter) paint(img *image.RGBA, screen vt.Snapshot) error {
	if err := p.addMasks(screen); err != nil {
		return err
	}
	host, masks := p.host, p.masks
	fill := func(r image.Rectangle, c color.RGBA) { draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src) }
	stamp := func(mask *image.Alpha, x, y int, c color.RGBA) {
		if mask != nil {
			draw.DrawMask(img, mask.Rect.Add(image.Pt(x, y)), image.NewUniform(c), image.Point{}, mask, mask.Rect.Min, draw.Over)
		}
	}
	// Backgrounds go first, so that none cuts off a neighbour's overhang.
	fill(img.Rect, rgba(host.BG))
	for y, cells := range rows(screen, host) {
		for _, c := range cells {
			fill(image.Rect(c.x, y, c.x+c.width, y+cellHeight), c.bg)
		}
	}
	decorations := map[figure]*image.Alpha{}
	for y, cells := range rows(screen, host) {
		for _, c := range cells {
			stamp(masks[c.character()], c.x, y, c.ink())
			for f, ink := range c.decorations() {
				if decorations[f] == nil {
					decorations[f] = rasterize(f.shape(), cellWidth)
				}
				for x := c.x; x < c.x+c.width; x += cellWidth {
					stamp(decorations[f], x, y, ink)
				}
			}
			stamp(rasterize(c.cursor, c.width), c.x, y, c.cursorInk)
		}
	}
	return nil
}

func (p painter) addMasks(screen vt.Snapshot) error {
	host, masks := p.host, p.masks
	var letters []character
	for _, cells := range rows(screen, host) {
		for _, c := range cells {
			ch := c.character()
			if _, seen := masks[ch]; seen {
				continue
			}
			s := c.figure().shape()
			if masks[ch] = rasterize(s, c.width); s == nil {
				letters = append(letters, ch)
			}
		}
	}
	if len(letters) == 0 {
		return nil
	}
	return typeset(letters, p.folders, func(ch character, s shape) { masks[ch] = rasterize(s, ch.width) })
}

// rasterize returns how much of each pixel s covers, or nil for an empty shape.
func rasterize(s shape, width int) *image.Alpha {
	if len(s) == 0 {
		return nil
	}
	mask := image.NewAlpha(image.Rect(0, 0, width, cellHeight).Inset(-overhang))
	z := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, corners := range s {
		z.MoveTo(float32(corners[0].x+overhang), float32(corners[0].y+overhang))
		for _, p := range corners[1:] {
			z.LineTo(float32(p.x+overhang), float32(p.y+overhang))
		}
		z.ClosePath()
	}
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
