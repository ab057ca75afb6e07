package ctl

import "context"

// IntegrationAction is something done with global hooks. Its value is the request's type.
type IntegrationAction string

// The actions. A change waits for a person's yes in an attached TUI.
const (
	IntegrationList    IntegrationAction = "integrationList"
	IntegrationEnable  IntegrationAction = "integrationEnable"
	IntegrationDisable IntegrationAction = "integrationDisable"
	IntegrationRepair  IntegrationAction = "integrationRepair"
)

// IntegrationRequest does Action for a provider. A repair without one mends all that need it.
type IntegrationRequest struct {
	Action   IntegrationAction `json:"-"`
	Provider string            `json:"provider,omitempty"`
}

// Integrations is the state of every provider's global hooks.
type Integrations struct {
	Integrations []Integration `json:"integrations"`
}

// Integration is the state of the hooks that an agent started by hand would run.
type Integration struct {
	Provider string `json:"provider"`
	Status   string `json:"status"` // installed, not-installed or needs-repair
	File     string `json:"file"`
	Problem  string `json:"problem,omitempty"`
}

func (r IntegrationRequest) MessageType() string { return string(r.Action) }
func (Integrations) MessageType() string         { return "integrationStatuses" }

// Integration lists or changes global hooks, and returns how they then stand.
func (c *Client) Integration(ctx context.Context, request IntegrationRequest) ([]Integration, error) {
	reply, err := call[Integrations](ctx, c, request)
	return reply.Integrations, err
}
