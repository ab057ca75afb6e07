package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// app is what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	socket, host   string
}

func (a *app) root() *cobra.Command {
	root := group("mytty-ctl", "Drive mytty's panes and agents")
	root.Long = `Drive mytty's panes and agents.

Each command prints one JSON line. A failure prints "mytty-ctl: CODE: message" and exits 1.
PANE is a pane's id, its name, or pid:N. Start with "mytty-ctl guide".`
	root.Version, root.SilenceErrors, root.SilenceUsage = ctl.Version, true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetOut(a.stdout)
	root.PersistentFlags().StringVar(&a.socket, "socket", "", "the server's socket `PATH` (default $MYTTY_CONTROL_SOCKET)")
	root.PersistentFlags().StringVar(&a.host, "host", "", "use the server on `HOST`, through ssh")
	return root
}

// group returns a command that only holds others, and fails on a name that it does not hold.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		} else if close := cmd.SuggestionsFor(args[0]); len(close) > 0 {
			return fmt.Errorf("unknown command %q, perhaps %s", args[0], strings.Join(close, " or "))
		}
		return fmt.Errorf("unknown command %q", args[0])
	}
	cmd.AddCommand(commands...)
	return cmd
}

// choices returns the words that a request's field takes, as a usage line shows them.
func choices(request ctl.Message, field string) string {
	return strings.Join(ctl.Allowed(request, field), "|")
}

const many = math.MaxInt

// action returns a command that takes least to most arguments.
func action(use, short string, least, most int, run func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return run(args)
	}}
}

// command returns an action that sends the request that build makes, and prints the reply as it came.
func (a *app) command(use, short string, least, most int, build func(args []string) (ctl.Message, error)) *cobra.Command {
	return action(use, short, least, most, func(args []string) error {
		request, err := build(args)
		if err != nil {
			return err
		}
		return a.forward(request)
	})
}

func (a *app) forward(request ctl.Message) error {
	var reply json.RawMessage
	if err := a.client().Call(context.Background(), request, &reply); err != nil {
		return err
	}
	_, err := a.stdout.Write(append(reply, '\n'))
	return err
}

// print writes m as the server would, unless there is an error to return instead.
func (a *app) print(m ctl.Message, err error) error {
	if err != nil {
		return err
	}
	return ctl.NewConn(printer{Writer: a.stdout}).Send(m)
}

// printer is a connection that is only ever written to.
type printer struct {
	io.ReadCloser
	io.Writer
}

func (a *app) client() *ctl.Client {
	if a.host != "" {
		return ctl.Remote(a.host, a.socket)
	}
	return ctl.New(a.socket)
}

// takesText makes anything but a known flag an argument, even "- fix this" or "--verbose".
func takesText(cmd *cobra.Command) *cobra.Command {
	run := cmd.RunE
	cmd.DisableFlagParsing = true
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		cmd.Flags().AddFlagSet(cmd.InheritedFlags())
		var args []string
		for i := 0; i < len(words); i++ {
			name, value, hasValue := strings.Cut(words[i], "=")
			flag := cmd.Flags().Lookup(strings.TrimPrefix(name, "--"))
			if len(name) == 2 && name[0] == '-' {
				flag = cmd.Flags().ShorthandLookup(name[1:])
			}
			switch {
			case words[i] == "--" && i+1 < len(words):
				return run(cmd, append(args, words[i+1:]...))
			case flag == nil || !strings.HasPrefix(name, "-") || flag.Name == "help" && len(args) > 0:
				args = append(args, words[i])
				continue
			case flag.Name == "help":
				return cmd.Help()
			case hasValue:
			case flag.NoOptDefVal != "":
				value = flag.NoOptDefVal
			case i+1 == len(words):
				return fmt.Errorf("%s needs a value", name)
			default:
				i++
				value = words[i]
			}
			if err := cmd.Flags().Set(flag.Name, value); err != nil {
				return err
			}
		}
		return run(cmd, args)
	}
	return cmd
}

// seconds is a flag for a duration. It refuses what JSON cannot carry.
type seconds float64

func (s *seconds) String() string { return strconv.FormatFloat(float64(*s), 'g', -1, 64) }
func (*seconds) Type() string     { return "SECONDS" }

func (s *seconds) Set(text string) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 0 || math.IsNaN(n) || math.IsInf(n, 0) {
		return fmt.Errorf("give seconds, such as 30 or 0.5")
	}
	*s = seconds(n)
	return nil
}

// timeoutFlags adds a time limit, and returns where it is kept.
func timeoutFlags(cmd *cobra.Command, fallback float64) *float64 {
	(*seconds)(&fallback).addAsTimeout(cmd)
	return &fallback
}

func (s *seconds) addAsTimeout(cmd *cobra.Command) {
	cmd.Flags().Var(s, "timeout", "give up after this long")
	cmd.Flags().Var(s, "timeout-seconds", "the same as --timeout")
}
