package main

import (
	"context"
	"errors"
	"io"
	"net"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// relay is what --host runs on the other machine. It joins its input and output to the socket.
func (a *app) relay() *cobra.Command {
	var start bool
	cmd := action("relay", "Carry one connection, for a client on another machine", 0, 0, func([]string) error {
		client := a.client()
		_, err := client.ServerStatus(context.Background())
		if start && errors.Is(err, ctl.ServerNotRunning) {
			err = client.StartServer(context.Background())
		}
		if failure := (*ctl.Error)(nil); errors.As(err, &failure) {
			return a.print(failure, nil) // the client reads it as its reply
		}
		conn, err := net.Dial("unix", client.Socket)
		if err != nil {
			return err
		}
		// Closing both ways tells the server that the client has gone, which ends its wait.
		go func() {
			_, _ = io.Copy(conn, a.stdin)
			conn.Close()
		}()
		_, _ = io.Copy(a.stdout, conn)
		return nil
	})
	cmd.Hidden = true
	cmd.Flags().BoolVar(&start, "start", false, "start the server if there is none")
	return cmd
}
