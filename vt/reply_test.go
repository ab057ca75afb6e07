package vt

import "testing"

func TestReplies(t *testing.T) {
	const da1 = "\x1b[?62;22;52c"
	for name, c := range map[string]struct{ in, want string }{
		"DA1":                        {"\x1b[c\x1b[0c\x1bZ", da1 + da1 + da1},
		"DA2":                        {"\x1b[>c", "\x1b[>1;277;0c"},
		"DA3":                        {"\x1b[=c", "\x1bP!|00000000\x1b\\"},
		"an echoed reply is not met": {da1 + "\x1b[>1;277;0c\x1b[0n\x1b[1;1R", ""},
		"XTVERSION":                  {"\x1b[>0q", "\x1bP>|mytty(0)\x1b\\"},
		"status":                     {"\x1b[5n", "\x1b[0n"},
		"the cursor when asked":      {"\n世\x1b[6nx\x1b[6n", "\x1b[2;3R\x1b[2;4R"},
		"the cursor about to wrap":   {"0123456789\x1b[6n", "\x1b[1;10R"},
		"the cursor in origin mode":  {"\x1b[2;4r\x1b[?69h\x1b[3;9s\x1b[?6h\nx\x1b[6n", "\x1b[2;2R"},
		"DECXCPR":                    {"\x1b[?6n", "\x1b[?1;1R"},
		"a private mode":             {"\x1b[?2004$p\x1b[?2004h\x1b[?2004$p", "\x1b[?2004;2$y\x1b[?2004;1$y"},
		"an ANSI mode":               {"\x1b[4h\x1b[4$p", "\x1b[4;1$y"},
		"unknown modes":              {"\x1b[8$p\x1b[1000$p\x1b[?9999$p", "\x1b[8;0$y\x1b[1000;0$y\x1b[?9999;0$y"},
		"mouse modes":                {"\x1b[?1002h\x1b[?1002$p\x1b[?1016$p", "\x1b[?1002;1$y\x1b[?1016;2$y"},
		"the alternate screen":       {"\x1b[?1049h\x1b[?1049$p", "\x1b[?1049;1$y"},
		"inside a frame":             {"\x1b[?2026h\x1b[?2026$p\x1b[?2026l\x1b[?2026$p", "\x1b[?2026;1$y\x1b[?2026;2$y"},
		"clustering is permanent":    {"\x1b[?2027l\x1b[?2027$p", "\x1b[?2027;3$y"},
		"size in cells":              {"\x1b[18t\x1b[19t", "\x1b[8;4;10t\x1b[9;4;10t"},
		"size in pixels":             {"\x1b[14t\x1b[15t\x1b[16t", "\x1b[4;80;100t\x1b[5;80;100t\x1b[6;20;10t"},
		"never the title":            {"\x1b]2;x\a\x1b[21t\x1b[20t", ""},
		"only its own copy":          {"\x1b]52;c;?\a\x1b]52;c;aGk=\a\x1b]52;c;?\a\x1b]52;p;?\a", "\x1b]52;c;\a\x1b]52;c;aGk=\a\x1b]52;p;\a"},
		"text colour, with BEL":      {"\x1b]10;?\a", "\x1b]10;rgb:d8d8/d8d8/d8d8\a"},
		"background, with ST":        {"\x1b]11;?\x1b\\", "\x1b]11;rgb:1818/1818/1818\x1b\\"},
		"colours in a row":           {"\x1b]11;?;?;?\a", "\x1b]11;rgb:1818/1818/1818\a\x1b]12;rgb:d8d8/d8d8/d8d8\a"},
		"the colour cube and greys":  {"\x1b]4;67;?;256;?;255;?\a", "\x1b]4;67;rgb:5f5f/8787/afaf\a\x1b]4;255;rgb:eeee/eeee/eeee\a"},
		"the colour scheme":          {"\x1b[?996n", "\x1b[?997;1n"},
		"kitty flags":                {"\x1b[?u\x1b[>5u\x1b[?u", "\x1b[?0u\x1b[?5u"},
		"modifyOtherKeys":            {"\x1b[>4;2m\x1b[?4m", "\x1b[>4;2m"},
		"DECRQSS for the pen":        {"\x1b[1;4:3;31m\x1bP$qm\x1b\\", "\x1bP1$r0;1;4:3;31m\x1b\\"},
		"DECRQSS for margins":        {"\x1b[2;3r\x1bP$qr\x1b\\\x1bP$qs\x1b\\", "\x1bP1$r2;3r\x1b\\\x1bP1$r1;10s\x1b\\"},
		"DECRQSS for the cursor":     {"\x1b[5 q\x1bP$q q\x1b\\", "\x1bP1$r5 q\x1b\\"},
		"DECRQSS echoes nothing":     {"\x1bP$qrm -rf\x1b\\", "\x1bP0$r\x1b\\"},
		"XTGETTCAP":                  {"\x1bP+q436f;7878\x1b\\", "\x1bP1+r436f=323536\x1b\\\x1bP0+r7878\x1b\\"},
		"XTGETTCAP echoes only hex":  {"\x1bP+qls\x1b\\", "\x1bP0+r\x1b\\"},
		"RIS loses none":             {"\x1b[5n\x1bc", "\x1b[0n"},
		"background, cursor and DA1": {"\x1b]11;?\a\x1b[6n\x1b[c", "\x1b]11;rgb:1818/1818/1818\a\x1b[1;1R" + da1},
		"status support before DA1": {
			"\x1b]7501;?\a\x1b[c", "\x1b]7501;?:states=idle,working,done,blocked,error:kinds=permission,question,auth\a" + da1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, "10x4", c.in, func(t *testing.T, term *Terminal) {
				equal(t, string(term.TakeReplies()), c.want)
				equal(t, string(term.TakeReplies()), "")
			})
		})
	}
}

func lightHost() Host {
	return Host{BG: RGB(255, 254, 253), FG: RGB(0, 0, 0), Palette: [16]Color{1: RGB(1, 2, 3)}, CellWidth: 7, CellHeight: 15, Version: "1.2"}
}

func TestRepliesDescribeTheHost(t *testing.T) {
	term := sized("10x4")
	term.SetHost(lightHost())
	write(term, "\x1b]11;?\a\x1b]4;1;?\a\x1b[16t\x1b[?996n\x1b[>q")
	equal(t, string(term.TakeReplies()),
		"\x1b]11;rgb:ffff/fefe/fdfd\a\x1b]4;1;rgb:0101/0202/0303\a\x1b[6;15;7t\x1b[?997;2n\x1bP>|mytty(1.2)\x1b\\")
}

func TestAChangeOfSchemeIsReportedOnce(t *testing.T) {
	term := sized("10x4")
	write(term, "\x1b[?2031h")
	term.SetHost(lightHost())
	term.SetHost(lightHost())
	equal(t, string(term.TakeReplies()), "\x1b[?997;2n")
}

func TestSizeIsReportedInBandWhileAskedFor(t *testing.T) {
	term := sized("10x4")
	write(term, "\x1b[?2048h")
	term.Resize(5, 2)
	term.Resize(5, 2)
	write(term, "\x1b[?2048l")
	term.Resize(6, 3)
	equal(t, string(term.TakeReplies()), "\x1b[48;4;10;80;100t\x1b[48;2;5;40;50t")
}

func TestResolve(t *testing.T) {
	fallback := RGB(9, 9, 9)
	for c, want := range map[Color]Color{
		0: fallback, RGB(0, 0, 0): RGB(0, 0, 0), Indexed(1): RGB(1, 2, 3),
		Indexed(16): RGB(0, 0, 0), Indexed(231): RGB(255, 255, 255), Indexed(232): RGB(8, 8, 8),
	} {
		equal(t, lightHost().Resolve(c, fallback), want)
	}
}
