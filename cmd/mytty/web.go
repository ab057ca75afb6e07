package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/tui"
)

func webCommand(client func() *ctl.Client) *cobra.Command {
	var opts tui.WebOptions
	cmd := leaf("web", "Serve a page for watching and answering agents from a browser or a phone", func(cmd *cobra.Command) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return tui.ServeWeb(ctx, client(), os.Stdout, opts)
	})
	cmd.Long = cmd.Short + `.

It prints a link with a fresh secret, and serves until it is interrupted. Whoever has the link has a shell.
From another device, come through ssh -L; through an HTTPS proxy, whose address is --url; or directly, with --cert and --key.`
	flags := cmd.Flags()
	flags.StringVar(&opts.Listen, "listen", "127.0.0.1:0", "listen on `HOST:PORT`; any but loopback needs TLS")
	flags.BoolVar(&opts.ReadOnly, "read-only", false, "only watch: take no answer and no key")
	flags.StringVar(&opts.Cert, "cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	flags.StringVar(&opts.Key, "key", "", "the PEM `FILE` with its key")
	flags.StringVar(&opts.URL, "url", "", "the page's `ADDRESS` as a browser sees it, if that is not --listen")
	return cmd
}
