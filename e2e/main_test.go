// Package e2e tests the built binaries as their users would.
package e2e

import (
	"os"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
