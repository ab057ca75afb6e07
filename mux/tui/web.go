package tui

import (
	"context"
	"os"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/web"
)

// WebOptions are the flags of `mytty web`.
type WebOptions web.Options

// ServeWeb shows the workspace in a browser instead. It prints the link to out, and returns when ctx ends.
func ServeWeb(ctx context.Context, client *ctl.Client, out *os.File, opts WebOptions) error {
	gateway, err := web.Listen(client, web.Options(opts))
	if err != nil {
		return err
	}
	if err := gateway.Announce(out); err != nil {
		return err
	}
	return gateway.Serve(ctx)
}
