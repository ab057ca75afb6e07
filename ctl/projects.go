package ctl

import "context"

// Project is a named set of tabs. Calls name one by its Name or its ProjectID, which is its panes' WindowID.
type Project struct {
	ProjectID string `json:"projectID"`
	Name      string `json:"name"`
	Directory string `json:"directory"` // empty for the default project
	Panes     int    `json:"panes"`
	Waiting   int    `json:"waiting"` // its agents that need an answer
}

// ListProjectsRequest asks for every project.
type ListProjectsRequest struct{}

// Projects is every project, the default one first.
type Projects struct {
	Projects []Project `json:"projects"`
}

// OpenProjectRequest finds a project, or makes it with one shell. With no Name it
// is that of Directory's repository or folder. Directory is the caller's by default.
type OpenProjectRequest struct {
	Name      string `json:"name,omitempty"`
	Directory string `json:"workingDirectory,omitempty"`
	// Show switches the client that shows the caller's pane, if the caller is in one.
	Show bool `json:"show,omitempty"`
	// First is what runs in place of that shell. With it, a project that is open already fails with NameTaken.
	First *Start `json:"first,omitempty"`
}

// BuildProjectRequest opens what a project file describes, as far as that is not open yet.
type BuildProjectRequest struct {
	File string `json:"file"`
	Show bool   `json:"show,omitempty"` // as for OpenProjectRequest
}

// OpenProject is a project that has at least one pane.
type OpenProject struct {
	Project Project `json:"project"`
	PaneID  string  `json:"paneID"`          // the pane that has the focus there
	Started int     `json:"started"`         // the programs that this request started
	Shown   bool    `json:"shown,omitempty"` // a client was switched to it
}

// RenameProjectRequest gives a project another name.
type RenameProjectRequest struct {
	Project string `json:"project"`
	Name    string `json:"name"`
}

// CloseProjectRequest closes every pane of a project. Any but the default one goes with its last pane.
type CloseProjectRequest struct {
	Project string `json:"project"`
}

func (ListProjectsRequest) MessageType() string  { return "listProjects" }
func (Projects) MessageType() string             { return "projects" }
func (OpenProjectRequest) MessageType() string   { return "openProject" }
func (BuildProjectRequest) MessageType() string  { return "buildProject" }
func (OpenProject) MessageType() string          { return "project" }
func (RenameProjectRequest) MessageType() string { return "renameProject" }
func (CloseProjectRequest) MessageType() string  { return "closeProject" }

// Projects returns every project.
func (c *Client) Projects(ctx context.Context) ([]Project, error) {
	reply, err := call[Projects](ctx, c, ListProjectsRequest{})
	return reply.Projects, err
}

// OpenProject finds or makes a project, starting the server if needed.
func (c *Client) OpenProject(ctx context.Context, request OpenProjectRequest) (OpenProject, error) {
	return call[OpenProject](ctx, c, request)
}

// RenameProject gives a project another name.
func (c *Client) RenameProject(ctx context.Context, project, name string) error {
	return c.do(ctx, RenameProjectRequest{project, name})
}

// CloseProject returns once the programs of a project's panes, and their descendants, are gone.
func (c *Client) CloseProject(ctx context.Context, project string) error {
	return c.do(ctx, CloseProjectRequest{project})
}
