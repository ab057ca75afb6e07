package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/cmd/internal/schema"
)

func (a *app) schema() *cobra.Command {
	return action("schema", "Print the JSON Schema of every request and reply", 0, 0, func([]string) error {
		return json.NewEncoder(a.stdout).Encode(schema.Build())
	})
}
