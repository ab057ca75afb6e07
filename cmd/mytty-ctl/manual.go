//go:build manual

package main

import "github.com/mytty-go/mytty/cmd/internal/manual"

func init() {
	root, _ := new(app).commands("")
	manual.Print(root, "mytty")
}
