//go:build manual

package main

import "github.com/mytty-go/mytty/cmd/internal/manual"

func init() { manual.Print(root(), "mytty-ctl") }
