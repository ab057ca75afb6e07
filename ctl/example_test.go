package ctl_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

func printOutput(out ctl.Output) { fmt.Printf("%s", bytes.ReplaceAll(out.Data, []byte("\r"), nil)) }

func ExampleClient_CreatePTY() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{
		Argv: []string{"sh", "-c", "stty size; pwd; echo $GREETING"},
		Cols: 120, Rows: 30, Directory: "/", Env: []string{"GREETING=你好"},
	})
	check(err)
	_, err = pty.Wait(ctx, printOutput)
	check(err)
	check(pty.Close(ctx))
	// Output:
	// 30 120
	// /
	// 你好
}

func ExampleClient_CreatePTY_lifetime() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{Lifetime: 100 * time.Millisecond})
	check(err)
	fmt.Println(pty.Wait(ctx, nil))
	check(pty.Close(ctx))
	// Output: 137 <nil>
}

func ExamplePTY_Send() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{Argv: []string{"tr", "a-z", "A-Z"}})
	check(err)
	check(pty.Send(ctx, []byte("hello\n\x04"))) // a line, then Ctrl-D
	_, err = pty.Wait(ctx, printOutput)
	check(err)
	check(pty.Close(ctx))
	// Output:
	// hello
	// HELLO
}

func ExamplePTY_Resize() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{Argv: []string{"sh", "-c", "read line; stty size"}})
	check(err)
	check(pty.Resize(ctx, 150, 40))
	check(pty.Send(ctx, []byte("\n")))
	_, err = pty.Wait(ctx, printOutput)
	check(err)
	check(pty.Close(ctx))
	// Output: 40 150
}

// A shell keeps its output and exit code, so it may end before Wait begins.
func ExamplePTY_Wait() {
	ctx, client := context.Background(), ctl.New("")
	shell, err := client.CreatePTY(ctx, ctl.PTYOptions{Env: []string{"ABC=123"}})
	check(err)
	check(shell.Send(ctx, []byte("echo $ABC\nexit 7\n")))
	var output []byte
	code, err := shell.Wait(ctx, func(out ctl.Output) { output = append(output, out.Data...) })
	check(err)
	fmt.Println(code, bytes.Contains(output, []byte("123\r\n")))
	check(shell.Close(ctx))
	// Output: 7 true
}

func ExampleClient_ConnectPTY() {
	ctx, client := context.Background(), ctl.New("")
	created, err := client.CreatePTY(ctx, ctl.PTYOptions{Argv: []string{"sh", "-c", "echo before; read line; echo after"}})
	check(err)
	_, err = client.Expect(ctx, ctl.ExpectRequest{PaneID: created.PaneID, Text: "before", TimeoutSeconds: new(60.0)})
	check(err)
	check(created.Send(ctx, nil)) // returns once the program has paused

	// Any process that knows the pid can do this. It sees output from now on.
	pty, err := client.ConnectPTY(ctx, created.PID)
	check(err)
	check(pty.Send(ctx, []byte("go\n")))
	_, err = pty.Wait(ctx, printOutput)
	check(err)
	check(pty.Close(ctx))
	// Output:
	// go
	// after
}

func ExampleClient_KillPTY() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{})
	check(err)
	fmt.Println(client.KillPTY(ctx, pty.PID))
	fmt.Println(pty.Wait(ctx, nil))
	check(pty.Close(ctx))
	fmt.Println(client.KillPTY(ctx, pty.PID))
	// Output:
	// true <nil>
	// 137 <nil>
	// false <nil>
}

func ExampleClient_List() {
	ctx, client := context.Background(), ctl.New("")
	pty, err := client.CreatePTY(ctx, ctl.PTYOptions{Argv: []string{"cat"}})
	check(err)
	panes, err := client.List(ctx)
	check(err)
	pane := panes[slices.IndexFunc(panes, func(p ctl.Pane) bool { return p.PID == pty.PID })]
	fmt.Println(pane.Command, pane.Cols, pane.Rows)
	check(pty.Close(ctx))
	// Output: cat 80 24
}

func ExampleClient_SessionSend() {
	ctx, client := context.Background(), ctl.New("")
	prompt := ctl.SessionWait{Trigger: `> $`}
	_, err := client.SessionExec(ctx, ctl.SessionExecRequest{
		Name: "calc", Command: `while printf '> ' && read -r sum; do echo $(($sum)); done`, SessionWait: prompt,
	})
	check(err)
	result, err := client.SessionSend(ctx, ctl.SessionSendRequest{PaneID: "calc", Text: "6*7", SessionWait: prompt})
	check(err)
	fmt.Printf("%q\n", result.Output)
	check(client.ClosePane(ctx, "calc"))
	// Output: "42\n> "
}

func ExampleCode() {
	_, err := ctl.New("").Read(context.Background(), ctl.ReadRequest{PaneID: "no-such-pane"})
	fmt.Println(errors.Is(err, ctl.PaneNotFound))
	// Output: true
}
