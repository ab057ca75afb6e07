package picture

// The weights of a box-drawing character's arms.
const (
	none   = '0'
	light  = '1'
	heavy  = '2'
	double = '3'
)

// boxArms gives, for each of U+2500 to U+257F, the weights of its left, right, upper and lower arm.
const boxArms = "" +
	"1100 2200 0011 0022 1100 2200 0011 0022 1100 2200 0011 0022 0101 0201 0102 0202 " + // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
	"1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 " + // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
	"0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 " + // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
	"1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 " + // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
	"1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 1100 2200 0011 0022 " + // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
	"3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 " + // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
	"0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 " + // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
	"0110 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021 " //   ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿

// Lines meet in the middle of one pixel, so that they are sharp.
const (
	hubX, hubY = cellWidth/2 - 0.5, cellHeight/2 - 0.5
	doubleGap  = 2 // from the hub to each half of a double line
)

func boxDrawing(r rune) shape {
	arms := boxArms[5*(r-0x2500):][:4]
	rising := stroke(1.2, point{0, cellHeight}, point{cellWidth, 0})
	falling := stroke(1.2, point{0, 0}, point{cellWidth, cellHeight})
	switch {
	case r >= '┄' && r <= '┇':
		return dashes(arms, 3)
	case r >= '┈' && r <= '┋':
		return dashes(arms, 4)
	case r >= '╌' && r <= '╏':
		return dashes(arms, 2)
	case r >= '╭' && r <= '╰':
		return rounded(arms)
	case r == '╱':
		return shape{rising}
	case r == '╲':
		return shape{falling}
	case r == '╳':
		return shape{rising, falling}
	case arms[0] == arms[1] && arms[2:] == "00":
		return straight(arms[0])
	}
	var s shape
	for i := range arms {
		s = append(s, arm(arms, i)...)
	}
	return s
}

func thickness(weight byte) float64 {
	if weight == heavy {
		return 3
	}
	return 1
}

// bar returns a line along one axis, at an offset from the hub on the other.
func bar(vertical bool, from, to, offset, width float64) polygon {
	if vertical {
		return box(hubX+offset-width/2, from, hubX+offset+width/2, to)
	}
	return box(from, hubY+offset-width/2, to, hubY+offset+width/2)
}

// straight returns a horizontal line in one piece, which lets SVG join a row of them.
func straight(weight byte) shape {
	if weight == double {
		return shape{bar(false, 0, cellWidth, -doubleGap, 1), bar(false, 0, cellWidth, doubleGap, 1)}
	}
	return shape{bar(false, 0, cellWidth, 0, thickness(weight))}
}

// arm returns arm i. How far it reaches past the hub depends on what it meets there.
func arm(arms string, i int) shape {
	vertical, hub, end := false, hubX, float64(cellWidth)
	before, after := arms[2], arms[3] // the arms across this one
	if i >= 2 {
		vertical, hub, end = true, hubY, cellHeight
		before, after = arms[0], arms[1]
	}
	line := func(offset, reach float64) polygon {
		if i%2 == 0 {
			return bar(vertical, 0, hub+reach+0.5, offset, thickness(arms[i]))
		}
		return bar(vertical, hub-reach-0.5, end, offset, thickness(arms[i]))
	}
	half := func(offset float64, near, far byte) polygon {
		switch {
		case near == double: // an inner corner
			return line(offset, -doubleGap)
		case far == double: // an outer one
			return line(offset, doubleGap)
		}
		return line(offset, 0)
	}
	switch ends := arms[i^1] == none; {
	case arms[i] == none:
		return nil
	case arms[i] == double:
		return shape{half(-doubleGap, before, after), half(doubleGap, after, before)}
	case ends && before == double && after == double:
		return shape{line(0, -doubleGap)}
	case ends && (before == double || after == double):
		return shape{line(0, doubleGap)}
	case before == heavy || after == heavy:
		return shape{line(0, 1)}
	}
	return shape{line(0, 0)}
}

func dashes(arms string, count int) shape {
	vertical, weight, length, gap := false, arms[0], cellWidth, 1
	if weight == none {
		vertical, weight, length, gap = true, arms[2], cellHeight, 2
	}
	if count == 2 {
		gap *= 2
	}
	s := make(shape, count)
	for i := range s {
		from, to := i*length/count+gap/2, (i+1)*length/count-(gap+1)/2
		s[i] = bar(vertical, float64(from), float64(to), 0, thickness(weight))
	}
	return s
}

func rounded(arms string) shape {
	const radius, steps = 3.5, 6
	dx, dy, edge := 1.0, 1.0, point{cellWidth, cellHeight}
	if arms[0] != none {
		dx, edge.x = -1, 0
	}
	if arms[2] != none {
		dy, edge.y = -1, 0
	}
	path := []point{{hubX, edge.y}}
	for i := range steps + 1 {
		p := around(point{}, radius, float64(i)/steps/4)
		path = append(path, point{hubX + dx*(radius-p.x), hubY + dy*(radius-p.y)})
	}
	return shape{stroke(1, append(path, point{edge.x, hubY})...)}
}
