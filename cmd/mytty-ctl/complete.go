package main

// Completion follows the help: a placeholder in a usage line or in a flag's
// text picks the values, so a new command that takes a PANE needs nothing here.

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mytty-go/mytty/ctl"
)

// A source lists the values for a placeholder. It is given what has been typed of one.
type source func(typed string) []cobra.Completion

func oneOf(words string) source {
	return func(string) []cobra.Completion { return strings.Fields(words) }
}

// allowedBy offers the words that a request's field takes.
func allowedBy(request ctl.Message, field string) source {
	return func(string) []cobra.Completion { return ctl.Allowed(request, field) }
}

// after completes what follows the last separator, as in ctrl+up.
func after(separator, words string) source {
	return func(typed string) (values []cobra.Completion) {
		for word := range strings.FieldsSeq(words) {
			values = append(values, typed[:strings.LastIndex(typed, separator)+1]+word)
		}
		return values
	}
}

// sources are found by placeholder. A command or a family before it narrows the meaning.
func (a *app) sources() map[string]source {
	return map[string]source{
		"PANE":              a.paneNames,
		"session NAME":      a.paneNames,
		"session exec NAME": oneOf(""), // a new one
		"agent ID":          a.jobNames,
		"P":                 providerNames,
		"PROVIDER":          providerNames,
		"SIDE":              allowedBy(ctl.SplitRequest{}, "direction"),
		"PROJECT":           a.projectNames,
		"TAB":               a.tabNames,
		"EDGE":              allowedBy(ctl.ResizeRequest{}, "edge"),
		"LAYOUT":            allowedBy(ctl.LayoutTabRequest{}, "layout"),
		"resize COLSxROWS":  oneOf("auto"),
		"LEVEL":             allowedBy(ctl.SpawnRequest{}, "access"),
		"COLOR":             oneOf("default black red green yellow blue magenta cyan white"),
		"STYLES":            after(",", "plain bold dim italic underline blink reverse hidden strike overline"),
		"session WHAT":      allowedBy(ctl.SessionWaitRequest{}, "until"),
		"FORMAT":            allowedBy(ctl.ReadRequest{}, "format"),
		"ENCODING":          allowedBy(ctl.SessionReadRequest{}, "encoding"),
		"wait WHAT":         allowedBy(ctl.WaitRequest{}, "until"),
		"agent wait WHAT":   allowedBy(ctl.WaitAgentRequest{}, "until"),
		"signal NAME":       oneOf("INT TERM KILL HUP QUIT STOP TSTP CONT USR1 USR2 WINCH"),
		"session KEY":       oneOf(strings.Join(settingKeys, " ")),
		"session KEY VALUE": oneOf(strings.Join(settingKeys, " ")),
		"send-key LIST":     after(",", "shift control option command"),
		"send-key KEY": after("+", `escape tab enter space up down left right home end pageup pagedown
			insert backspace forward-delete f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12`),
	}
}

// prepareCompletion sets up the one command that a shell asks about, and returns the arguments for cobra.
// No other call pays for it.
func (a *app) prepareCompletion(root *cobra.Command, args []string) []string {
	args = append(joinSettings(args[:len(args)-1]), args[len(args)-1])
	line := args[1 : len(args)-1]
	cmd, _, _ := root.Find(line)
	if cmd.DisableFlagParsing {
		// Cobra finds --socket and a flag's value only by parsing, so let it, and pass over the text.
		cmd.DisableFlagParsing, cmd.FParseErrWhitelist.UnknownFlags = false, true
	}
	cmd.Flags().AddFlagSet(cmd.InheritedFlags())
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		var placeholder string
		placeholder, flag.Usage = pflag.UnquoteUsage(flag)
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return a.complete(cmd, placeholder, typed)
		}) // it exists, and has none yet
	})
	if strings.Contains(cmd.Use, "-- PROGRAM") && slices.Contains(line, "--") {
		return args
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, before []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return a.complete(cmd, placeholderAt(cmd.Use, len(before)), typed)
	}
	return args
}

// placeholderAt returns what a usage line calls its nth argument, if it has one.
func placeholderAt(use string, n int) string {
	for i, word := range strings.Fields(use)[1:] {
		word, repeats := strings.CutSuffix(strings.Trim(word, "[]()"), "...")
		if word == "|" || word == "flags" || strings.HasPrefix(word, "-") {
			break
		} else if i == n || repeats {
			return word
		}
	}
	return ""
}

func (a *app) complete(cmd *cobra.Command, placeholder, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	switch {
	case placeholder == "FILE", placeholder == "PATH", placeholder == "SHELL":
		return nil, cobra.ShellCompDirectiveDefault
	case placeholder == "DIR":
		return nil, cobra.ShellCompDirectiveFilterDirs
	case strings.Contains(placeholder, "|"):
		return strings.Split(placeholder, "|"), cobra.ShellCompDirectiveNoFileComp
	}
	sources, path := a.sources(), strings.Fields(cmd.CommandPath())[1:]
	for n := len(path); n >= 0; n-- {
		if values := sources[strings.Join(append(path[:n:n], placeholder), " ")]; values != nil {
			return values(typed), cobra.ShellCompDirectiveNoFileComp
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}
