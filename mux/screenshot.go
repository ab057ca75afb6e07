package mux

import (
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
	"github.com/mytty-go/mytty/vt/picture"
)

// Screenshot draws a pane. It uses our own colours, so the picture does not depend on who is attached.
func (w *Workspace) Screenshot(call Call, r ctl.ScreenshotRequest) (image ctl.Image, err error) {
	if r.Format != "png" && r.Format != "svg" {
		return image, ctl.InvalidRequest.Errorf("cannot draw %q; name a file that ends in .png or .svg", r.Format)
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return image, err
	}
	s.pane.AwaitAnswer(call)
	if r.Format == "svg" {
		return ctl.Image{Data: picture.SVG(s.pane.Snapshot(), vt.DefaultHost())}, nil
	}
	if image.Data, err = picture.PNG(s.pane.Snapshot(), vt.DefaultHost()); errors.Is(err, picture.ErrTooLarge) {
		err = ctl.LimitExceeded.Errorf("%v; resize the pane or use .svg", err)
	}
	return image, err
}
