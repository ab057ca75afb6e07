package mux

import (
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/film"
	"github.com/mytty-go/mytty/vt"
	"github.com/mytty-go/mytty/vt/picture"
)

const maxSVGCells = 250_000

// Screenshot draws a pane. It uses our own colours, so the picture does not depend on who is attached.
func (w *Workspace) Screenshot(call Call, r ctl.ScreenshotRequest) (image ctl.Image, err error) {
	if err := ctl.CheckChoices(r); err != nil {
		return image, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return image, err
	}
	s.pane.AwaitAnswer(call)
	shown := s.pane.Glance()
	if r.Format == "svg" && shown.Cols*len(shown.Lines) > maxSVGCells {
		return image, ctl.LimitExceeded.Errorf("an SVG has %d cells at most; resize the pane", maxSVGCells)
	} else if r.Format == "svg" {
		return ctl.Image{Data: picture.SVG(shown, vt.DefaultHost())}, nil
	}
	image.Data, err = picture.PNG(shown, vt.DefaultHost())
	if errors.Is(err, picture.ErrTooLarge) {
		err = ctl.LimitExceeded.Errorf("%v; resize the pane", err)
	}
	return image, err
}

// animate draws a recording as a GIF.
func (w *Workspace) animate(call Call, r ctl.AnimateRequest) (image ctl.Image, err error) {
	image.Data, err = film.GIF(call, r.Cast, r.Keys)
	switch {
	case errors.Is(err, film.ErrCast):
		err = ctl.InvalidRequest.Errorf("%v", err)
	case errors.Is(err, picture.ErrTooLarge), errors.Is(err, picture.ErrTooLong):
		err = ctl.LimitExceeded.Errorf("%v", err)
	}
	return image, err
}
