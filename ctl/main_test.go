package ctl_test

import (
	"context"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/server"
)

// TestMain gives the examples a private server, where ctl.New("") finds it, and a home of their own.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("/tmp", "ctl")
	check(err)
	defer os.RemoveAll(dir)
	socket, path := filepath.Join(dir, "s"), os.Getenv("PATH")
	os.Clearenv()
	for name, value := range map[string]string{"MYTTY_CONTROL_SOCKET": socket, "HOME": dir, "SHELL": "/bin/sh", "PATH": path} {
		check(os.Setenv(name, value))
	}
	s, err := server.Listen(mux.Options{Socket: socket, ConfigDir: dir, DataDir: dir, Log: slog.Default()})
	check(err)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		m.Run() // its status is what the test binary exits with
	}()
	s.Serve(ctx)
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
