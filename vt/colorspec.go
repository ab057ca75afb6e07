package vt

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// parseColor reads a colour as X11 writes one: rgb:R/G/B, rgbi:R/G/B, #RGB or a name. It returns zero for anything else.
func parseColor(spec string) Color {
	spec = strings.ToLower(spec)
	form, channels, _ := strings.Cut(spec, ":")
	switch digits, isHex := strings.CutPrefix(spec, "#"); {
	case form == "rgb":
		return colorOf(strings.Split(channels, "/"), scaledChannel)
	case form == "rgbi":
		return colorOf(strings.Split(channels, "/"), intensity)
	case isHex && len(digits)%3 == 0:
		n := len(digits) / 3
		return colorOf([]string{digits[:n], digits[n : 2*n], digits[2*n:]}, leadingChannel)
	}
	return namedColor(strings.ReplaceAll(spec, " ", ""))
}

// colorOf takes each channel as a fraction from 0 to 1.
func colorOf(channels []string, read func(string) (float64, bool)) Color {
	if len(channels) != 3 {
		return 0
	}
	var levels [3]uint8
	for i, text := range channels {
		fraction, ok := read(text)
		if !ok {
			return 0
		}
		levels[i] = uint8(math.Round(fraction * 255))
	}
	return RGB(levels[0], levels[1], levels[2])
}

// scaledChannel reads one to four hex digits, of which all f is the brightest.
func scaledChannel(digits string) (float64, bool) {
	n, err := strconv.ParseUint(digits, 16, 16)
	return float64(n) / (math.Pow(16, float64(len(digits))) - 1), err == nil && len(digits) <= 4
}

// leadingChannel reads the older form, whose digits are the most significant ones.
func leadingChannel(digits string) (float64, bool) {
	if _, ok := scaledChannel(digits); !ok {
		return 0, false
	}
	return scaledChannel((digits + "0")[:2])
}

func intensity(text string) (float64, bool) {
	fraction, err := strconv.ParseFloat(text, 64)
	return fraction, err == nil && fraction >= 0 && fraction <= 1
}

// x11Names are those that the web's list has otherwise.
var x11Names = map[string]Color{"gray": 0xbebebe, "green": 0x00ff00, "maroon": 0xb03060, "purple": 0xa020f0}

func namedColor(name string) Color {
	name = strings.Replace(name, "grey", "gray", 1)
	if c, differs := x11Names[name]; differs {
		return rgbFlag | c
	}
	if c, isKnown := colornames.Map[name]; isKnown {
		return RGB(c.R, c.G, c.B)
	}
	digits, isGray := strings.CutPrefix(name, "gray")
	if percent, err := strconv.ParseUint(digits, 10, 8); isGray && err == nil && percent <= 100 {
		level := uint8((percent*255 + 49) / 100)
		return RGB(level, level, level)
	}
	return 0
}
