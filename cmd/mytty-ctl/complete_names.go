package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// The shell is frozen while a completion runs.
const (
	localPatience  = time.Second
	remotePatience = 2 * time.Second
)

// peek makes a request that starts no server and asks the user nothing. On any failure, reply stays empty.
func (a *app) peek(request ctl.Message, reply any) {
	client, patience := a.client(), localPatience
	if a.host != "" {
		client.SSHArgs, patience = []string{"-o", "BatchMode=yes"}, remotePatience
		// The ssh for a jump host gets no options, but does get these.
		_ = os.Setenv("SSH_ASKPASS", "false")
		_ = os.Setenv("SSH_ASKPASS_REQUIRE", "force")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = client.Call(ctx, request, reply)
}

// offer gives a thing by its name. It gives the id where the name would not
// work as an argument, or where it is the id that is being typed.
func offer(typed, name, id, description string) cobra.Completion {
	if name == "" || name[0] == '-' || name != strings.TrimSpace(name) || !strings.HasPrefix(name, typed) && strings.HasPrefix(id, typed) {
		name = id
	}
	return cobra.CompletionWithDesc(name, strings.Join(strings.FieldsFunc(description, unicode.IsControl), " "))
}

func (a *app) paneNames(typed string) (values []cobra.Completion) {
	var list ctl.List
	a.peek(ctl.ListRequest{}, &list)
	for _, p := range list.Panes {
		title := p.Title
		if title == p.Name && strings.HasPrefix(p.Name, typed) {
			title = p.Command // the name is already shown
		}
		values = append(values, offer(typed, p.Name, p.PaneID, cmp.Or(strings.TrimSpace(title), "pane")))
	}
	return values
}

// tabNames offers each tab by its named panes, or by its id if it has none or that is being typed.
func (a *app) tabNames(typed string) (values []cobra.Completion) {
	var list ctl.List
	a.peek(ctl.ListRequest{}, &list)
	hasNamedPane := map[string]bool{}
	for _, p := range list.Panes {
		hasNamedPane[p.TabID] = hasNamedPane[p.TabID] || p.Name != ""
	}
	for _, p := range list.Panes {
		if p.Name != "" || !hasNamedPane[p.TabID] {
			values = append(values, offer(typed, p.Name, p.TabID, cmp.Or(strings.TrimSpace(p.TabTitle), "tab")))
		}
	}
	return slices.Compact(values)
}

func (a *app) projectNames(typed string) (values []cobra.Completion) {
	var list ctl.Projects
	a.peek(ctl.ListProjectsRequest{}, &list)
	for _, p := range list.Projects {
		values = append(values, offer(typed, p.Name, p.ProjectID, cmp.Or(p.Directory, "project")))
	}
	return values
}

func (a *app) jobNames(typed string) (values []cobra.Completion) {
	var list ctl.Jobs
	a.peek(ctl.ListAgentsRequest{}, &list)
	uses := map[string]int{}
	for _, job := range list.Jobs {
		if job.Label != nil {
			uses[*job.Label]++
		}
	}
	for _, job := range list.Jobs {
		name, description := "", job.Provider+", "+string(job.State)
		if job.Label != nil && uses[*job.Label] == 1 {
			name = *job.Label
		} else if job.Label != nil {
			description = *job.Label + ", " + description
		}
		values = append(values, offer(typed, name, string(job.JobID), description))
	}
	return values
}

// providerNames needs no server, as a spawn is often what starts one.
func providerNames(string) []cobra.Completion {
	config := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(config) {
		config = filepath.Join(os.Getenv("HOME"), ".config")
	}
	names := slices.Clone(builtInProviders)
	files, _ := os.ReadDir(filepath.Join(config, "mytty", "agents")) // most users have no such folder
	for _, file := range files {
		if name, ok := strings.CutSuffix(strings.ToLower(file.Name()), ".toml"); ok && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
