package main

import (
	"os"
	"testing"

	"github.com/mytty-go/mytty/ctl/ptytest"
)

// TestMain lets the test binary stand in for the app, so there is nothing to build first.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_THE_APP") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestTodoList(t *testing.T) {
	term := ptytest.Start(t, []string{os.Args[0]}, ptytest.Options{Cols: 40, Rows: 10, Env: []string{"RUN_THE_APP=1"}, Isolated: true})
	term.Expect("Add:")

	term.Type("お茶を買う")
	term.Press("enter", "down", "tab")
	term.Expect(`\[x\] Write tests`)
	if !term.StyleOf("Write tests").Reverse {
		t.Error("the selected item is not highlighted")
	}

	term.Click("お茶")
	term.Resize(24, 8)
	term.Golden("testdata/list.txt")

	term.Press("ctrl+c")
	if code := term.WaitExit(); code != 0 {
		t.Errorf("the app exited with %d", code)
	}
}
