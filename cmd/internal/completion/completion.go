// Package completion holds the shell scripts that ask cobra for completions.
//
// Cobra's own scripts do not keep a name as text: bash's leaves a shared prefix
// unquoted, zsh's splits a word at an escaped space, and fish's unquotes the
// line and then evaluates it. These speak the same protocol, and evaluate nothing.
package completion

import (
	"embed"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

//go:embed script.*
var scripts embed.FS

// Command returns the command that prints a script. It takes the place of cobra's.
func Command() *cobra.Command {
	return &cobra.Command{
		Use: "completion (bash|zsh|fish)", Short: "Print the completion script for a shell",
		ValidArgs: []string{"bash", "zsh", "fish"},
		RunE: func(cmd *cobra.Command, args []string) error {
			script, err := scripts.ReadFile("script." + strings.Join(args, " "))
			if err != nil {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			name := cmd.Root().Name()
			fill := strings.NewReplacer("PROGRAM", name, "FUNCTION", "_"+strings.ReplaceAll(name, "-", "_"))
			_, err = io.WriteString(cmd.OutOrStdout(), fill.Replace(string(script)))
			return err
		},
	}
}
