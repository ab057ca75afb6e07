package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/mux/teach"
)

func skillsCommand() *cobra.Command {
	return group("skills", "Teach agents to use mytty when a request mentions it",
		leaf("show", "Print what install would write, and write nothing", func(cmd *cobra.Command) error {
			for _, p := range teach.Pointers() {
				status := "not installed"
				if teach.Installed(p) {
					status = "installed"
				}
				cmd.Printf("==> %s (%s)\n%s\n", p.Path, status, p.Text)
			}
			return nil
		}),
		leaf("install", "Write short pointers to the guide where agents look", func(cmd *cobra.Command) error {
			return errors.Join(teach.WriteGuide(), setPointers(cmd, true, "wrote"))
		}),
		leaf("remove", "Remove those pointers", func(cmd *cobra.Command) error {
			return setPointers(cmd, false, "removed from")
		}),
	)
}

func setPointers(cmd *cobra.Command, install bool, verb string) (failures error) {
	for _, p := range teach.Pointers() {
		switch changed, err := teach.Set(p, install); {
		case err != nil:
			failures = errors.Join(failures, err)
		case changed:
			cmd.Println(verb, p.Path)
		default:
			cmd.Println("no change to", p.Path)
		}
	}
	return failures
}
