package picture

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/vt"
)

type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func parse(t rapid.TB, screen vt.Snapshot) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal(SVG(screen, host), &root); err != nil {
		t.Fatal(err)
	}
	return root
}

// all returns the elements of a name, or every one for "".
func (e element) all(name string) (found []element) {
	if name == "" || e.XMLName.Local == name {
		found = append(found, e)
	}
	for _, child := range e.Children {
		found = append(found, child.all(name)...)
	}
	return found
}

// describe returns each element of a name as its text and attributes.
func (e element) describe(name string) (lines []string) {
	for _, found := range e.all(name) {
		line := found.Text
		for _, a := range found.Attrs {
			line += "|" + a.Name.Local + "=" + a.Value
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSVGElements(t *testing.T) {
	for _, c := range []struct {
		name, output, element string
		want                  []string
	}{
		{"every letter has a place", "a b界\x1b[1;3;31mc", "tspan", []string{
			"a |x=0 10|fill=#d8d8d8",
			"b|x=20|fill=#d8d8d8",
			"界|x=40|text-anchor=middle|fill=#d8d8d8",
			"c|x=50|fill=#d75f5f|font-weight=bold|font-style=italic",
		}},
		{"hidden text is left out", "\x1b[8msecret", "tspan", nil},
		{"lines can be copied", "├─", "tspan", []string{"├─|x=0|fill-opacity=0"}},
		{"a row of lines is one shape", "\n ───", "path", []string{"|fill=#d8d8d8|d=M10 29H40V30H10Z"}},
		{"a gap parts lines", "─ ─", "path", []string{"|fill=#d8d8d8|d=M0 9H10V10H0ZM20 9H30V10H20Z"}},
		{"underline", "\x1b[4;58:5:1ma界", "path", []string{"|fill=#d75f5f|d=M0 17H30V18H0Z"}},
		{"bar cursor", "a\x1b[?25h\x1b[6 q", "path", []string{"|fill=#d8d8d8|d=M10 0H12V20H10Z"}},
		{"backgrounds and block cursor", "\x1b[41ma界\x1b[m\x1b[?25h", "rect", []string{
			"|width=80|height=40|fill=#181818",
			"|x=0|y=0|width=30|height=20|fill=#d75f5f",
			"|x=30|y=0|width=10|height=20|fill=#d8d8d8",
		}},
	} {
		if got := parse(t, screenOf(8, 2, c.output)).describe(c.element); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSVGTextStaysText(t *testing.T) {
	const text = `  <script>a&b"]]></script>   │ 你好 link`
	root := parse(t, screenOf(60, 1, strings.Replace(text, "link", "\x1b]8;;https://example.com\x1b\\link", 1)))
	var got string
	for _, span := range root.all("tspan") {
		got += span.Text
	}
	if got != text {
		t.Errorf("text is %q, want %q", got, text)
	}
	if all := strings.Join(root.describe(""), ""); strings.Contains(all, "example.com") {
		t.Errorf("the link is kept: %s", all)
	}
}

func TestSVGIsAlwaysPlainXML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"<a>", "&", "\uffff", "\xff", "\x1b[4:3m", "╬"})))
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		screen := screenOf(20, 4, text)
		screen.Lines = append(slices.Clone(screen.Lines), vt.Line(text))
		for _, e := range parse(t, screen).all("") {
			if !slices.Contains([]string{"svg", "g", "rect", "text", "tspan", "path"}, e.XMLName.Local) {
				t.Fatalf("has a %s element", e.XMLName.Local)
			}
		}
	})
}

func TestSVGGeometryLooksLikePNG(t *testing.T) {
	if _, err := exec.LookPath("rsvg-convert"); err != nil {
		t.Skip(err)
	}
	output := "\x1b[4:3m  \x1b[4:2;9;53;32m  \x1b[0;33;44m⣿⠋●○❯──══██\x1b[m"
	for r := rune(0x2500); r < 0x25a0; r++ {
		output += string(r)
	}
	convert := exec.Command("rsvg-convert")
	convert.Stdin = bytes.NewReader(SVG(screenOf(20, 9, output), host))
	data, err := convert.Output()
	if err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(bytes.NewReader(data))
	want := render(t, 20, 9, output)
	if err != nil || got.Bounds() != want.Rect {
		t.Fatalf("not a picture of %v: %v", want.Rect, err)
	}
	const smoothing = 80 // rasterizers differ on sloping edges
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			_, green, _, _ := got.At(x, y).RGBA()
			if diff := int(green>>8) - int(want.RGBAAt(x, y).G); max(diff, -diff) > smoothing {
				t.Fatalf("pixel %d,%d is %v in SVG and %v in PNG", x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}
