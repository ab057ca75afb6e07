// Command mytty-ctl drives a mytty server. Each command makes one request and prints the reply.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/mytty-go/mytty/ctl"
)

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout}
	cmd, err := a.root().ExecuteC()
	if err == nil {
		return
	}
	if !errors.As(err, new(*ctl.Error)) {
		err = ctl.InvalidRequest.Errorf("%v; see `%s --help`", err, cmd.CommandPath())
	}
	fmt.Fprintln(os.Stderr, "mytty-ctl:", err)
	os.Exit(1)
}
