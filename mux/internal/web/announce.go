package web

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
	"rsc.io/qr"
)

// Announce prints the link: for a person with a QR code, and for a program as one line of JSON.
func (g *Gateway) Announce(out *os.File) error {
	if !term.IsTerminal(int(out.Fd())) {
		return json.NewEncoder(out).Encode(struct {
			Type string `json:"type"`
			URL  string `json:"url"`
		}{"web", g.Link()})
	}
	code, err := qr.Encode(g.Link(), qr.L)
	if err != nil {
		return err
	}
	grant := "can run any command as you"
	if g.readOnly {
		grant = "can read every pane"
	}
	text := fmt.Sprintf("%s%s\nWhoever has this link %s, until you press Ctrl-C.\n", draw(code), g.Link(), grant)
	if isLoopback(g.address.Hostname()) {
		text += "It opens on this machine only. For a phone, see `mytty web --help`.\n"
	}
	_, err = out.WriteString(text)
	return err
}

// draw puts two modules in each cell, in black on white whatever the terminal's own colours.
func draw(code *qr.Code) string {
	const margin = 2
	blocks := map[[2]bool]string{{false, false}: " ", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}
	var picture strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		picture.WriteString("\x1b[38;5;16;48;5;231m")
		for x := -margin; x < code.Size+margin; x++ {
			picture.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		picture.WriteString("\x1b[m\n")
	}
	return picture.String()
}
