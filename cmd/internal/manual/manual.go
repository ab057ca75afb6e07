// Package manual turns a command tree into one man page. Only a build with the
// tag "manual" links it: that program prints its page and does nothing else.
package manual

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Print writes root's page to standard output, and exits.
func Print(root *cobra.Command, sibling string) {
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	root.InitDefaultCompletionCmd()
	var p page
	p.line(`.TH %s 1 "" "mytty %s" "User Commands"`, strings.ToUpper(root.Name()), root.Version)
	// Neither a flag nor a command may be hyphenated.
	p.line(".nh\n.ad l\n.SH NAME\n%s \\- %s", escape(root.Name()), escape(strings.ToLower(root.Short[:1])+root.Short[1:]))
	p.line(".SH SYNOPSIS\n\\fB%s\\fR [\\fIOPTIONS\\fR] [\\fICOMMAND\\fR]", escape(root.Name()))
	p.line(".SH DESCRIPTION")
	p.describe(root)
	p.line(".SH OPTIONS")
	p.flags(root)
	p.line(".SH COMMANDS")
	p.commands(root)
	p.line(".SH SEE ALSO\n\\fB%s\\fR(1)\n.PP\nThe full manual is in \\fIshare/doc/mytty\\fR, beside the folder that holds this program.", escape(sibling))
	if _, err := os.Stdout.WriteString(p.String()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { p.WriteString(fmt.Sprintf(format, args...) + "\n") }

// commands lists parent's own commands, and then each family in a section of its own.
func (p *page) commands(parent *cobra.Command) {
	var families []*cobra.Command
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() && cmd.HasAvailableSubCommands() {
			families = append(families, cmd)
		} else if cmd.IsAvailableCommand() {
			args := strings.Replace(strings.TrimPrefix(cmd.Use, cmd.Name()), " [flags]", "", 1)
			p.line(".PP\n\\fB%s\\fR%s\n.RS 4", escape(cmd.CommandPath()), placeholder.ReplaceAllString(escape(args), `\fI$0\fR`))
			p.describe(cmd)
			p.flags(cmd)
			p.line(".RE")
		}
	}
	for _, family := range families {
		p.line(".SH %s COMMANDS", escape(strings.ToUpper(family.Name())))
		p.describe(family)
		p.flags(family)
		p.commands(family)
	}
}

var placeholder = regexp.MustCompile(`\b[A-Z][A-Zx]*\b`)

// describe writes a command's help. An indented paragraph keeps its layout.
func (p *page) describe(cmd *cobra.Command) {
	text := strings.Trim(cmp.Or(cmd.Long, cmd.Short+".")+"\n\n"+cmd.Example, "\n")
	for i, paragraph := range strings.Split(text, "\n\n") {
		if i > 0 {
			p.line(".PP")
		}
		// \& keeps a line that starts with a dot from being a request.
		paragraph = `\&` + strings.ReplaceAll(escape(strings.Trim(paragraph, "\n")), "\n", "\n\\&")
		if strings.HasPrefix(paragraph, `\& `) || strings.HasPrefix(paragraph, "\\&\t") {
			paragraph = ".nf\n" + paragraph + "\n.fi"
		}
		p.line("%s", paragraph)
	}
}

func (p *page) flags(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		name := `\fB` + escape("--"+flag.Name) + `\fR`
		if flag.Shorthand != "" {
			name = `\fB\-` + flag.Shorthand + `\fR, ` + name
		}
		value, usage := pflag.UnquoteUsage(flag)
		if value != "" && flag.NoOptDefVal != "" {
			name += `[=\fI` + escape(value) + `\fR]`
		} else if value != "" {
			name += ` \fI` + escape(value) + `\fR`
		}
		switch flag.DefValue {
		case "", "0", "false", "[]":
		default:
			usage += " (default " + flag.DefValue + ")"
		}
		p.line(".TP 4\n%s\n\\&%s", name, escape(usage))
	})
}

// escape keeps what a reader would copy from becoming typographic dashes and quotes.
var escape = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "^", `\(ha`, "~", `\(ti`).Replace
