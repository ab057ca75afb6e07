package ctl

import "slices"

// RequestKind is what clients, the server and the docs must agree on about one request.
type RequestKind struct {
	// Request and Reply are blank values of its types. Their MessageType is their name on the wire.
	Request, Reply Message
	// Choices are its fields that take one of a few words.
	Choices []Choice

	// Repeatable says that sending it twice does no more than sending it once.
	Repeatable bool
	// Waits says that it is dropped when its client leaves. Any other is carried out.
	Waits bool
	// StartsServer says that a client starts a server for it, if none runs.
	StartsServer bool
	// InheritsEnv says that it needs the caller's environment.
	InheritsEnv bool

	defaultSeconds float64 // of its time limit, if it has one
}

var (
	direction = Choice{Field: "direction", Values: []string{"left", "right", "up", "down", "auto"}, Optional: true}
	sides     = []string{"left", "right", "up", "down"}
	turnEnd   = Choice{Field: "until", Noun: "condition", Values: []string{"input"}, Optional: true}
	encoding  = Choice{Field: "encoding", Values: []string{"utf-8", "gbk", "gb2312", "gb18030", "big5", "shift_jis", "euc-jp"}, Optional: true, AnySpelling: true}
)

// requestKinds is the one table of requests. Routes, allowed values, completions and MCP's enums come from it.
var requestKinds = []RequestKind{
	// The server.
	{Request: ServerStatusRequest{}, Reply: ServerStatus{}, Repeatable: true},
	{Request: StopServerRequest{}, Reply: OK{}},
	{Request: RestartServerRequest{}, Reply: OK{}},
	{Request: ListRequest{}, Reply: List{}, Repeatable: true},
	{Request: EventsRequest{}, Reply: Events{}, Repeatable: true, Waits: true, defaultSeconds: 30},

	// Opening, naming and ending panes.
	{Request: NewTabRequest{}, Reply: NewPane{}, InheritsEnv: true, StartsServer: true},
	{Request: SplitRequest{}, Reply: NewPane{}, InheritsEnv: true, Choices: []Choice{direction}},
	{Request: RespawnRequest{}, Reply: NewPane{}, InheritsEnv: true},
	{Request: RenameRequest{}, Reply: OK{}},
	{Request: StatusRequest{}, Reply: OK{}},
	{Request: KeepPaneRequest{}, Reply: OK{}, Choices: []Choice{{Field: "when", Noun: "time to keep a pane", Values: []string{"always", "failed", "never"}}}},
	{Request: SignalRequest{}, Reply: OK{}},
	{Request: KillRequest{}, Reply: OK{}},
	{Request: ClosePaneRequest{}, Reply: OK{}},

	// The layout.
	{Request: FocusRequest{}, Reply: OK{}, Repeatable: true, Choices: []Choice{{Field: "toward", Noun: "side", Values: sides, Optional: true}}},
	{Request: ResizeRequest{}, Reply: OK{}, Choices: []Choice{{Field: "edge", Values: sides, Optional: true}}},
	{Request: ZoomRequest{}, Reply: OK{}, Repeatable: true},
	{Request: SwapRequest{}, Reply: OK{}},
	{Request: MoveRequest{}, Reply: OK{}, Choices: []Choice{direction}},
	{Request: ParkRequest{}, Reply: OK{}},

	// Tabs.
	{Request: ListTabsRequest{}, Reply: Tabs{}, Repeatable: true},
	{Request: RenameTabRequest{}, Reply: OK{}, Repeatable: true},
	{Request: MoveTabRequest{}, Reply: OK{}, Repeatable: true},
	{Request: LayoutTabRequest{}, Reply: OK{}, Repeatable: true, Choices: []Choice{
		{Field: "layout", Values: []string{"even-horizontal", "even-vertical", "main-horizontal", "main-vertical", "tiled", "equalize"}},
	}},
	{Request: RotateTabRequest{}, Reply: OK{}},
	{Request: CloseTabRequest{}, Reply: OK{}},

	// Projects.
	{Request: ListProjectsRequest{}, Reply: Projects{}, Repeatable: true},
	{Request: OpenProjectRequest{}, Reply: OpenProject{}, Repeatable: true, InheritsEnv: true, StartsServer: true},
	{Request: BuildProjectRequest{}, Reply: OpenProject{}, Repeatable: true, InheritsEnv: true, StartsServer: true},
	{Request: RenameProjectRequest{}, Reply: OK{}},
	{Request: CloseProjectRequest{}, Reply: OK{}},

	// Commands in a shell. A run is repeatable by its key.
	{Request: RunRequest{}, Reply: RunResult{}, Repeatable: true, Waits: true, defaultSeconds: 120, InheritsEnv: true},
	{Request: CommandsRequest{}, Reply: Commands{}, Repeatable: true},

	// Input.
	{Request: SendRequest{}, Reply: OK{}},
	{Request: SendKeyRequest{}, Reply: OK{}},
	{Request: MouseRequest{}, Reply: OK{}, Choices: []Choice{
		{Field: "action", Noun: "mouse action", Values: []string{"click", "scroll-up", "scroll-down", "drag", "right-click", "double-click"}},
	}},

	// Output.
	{Request: ReadRequest{}, Reply: ReadReply{}, Repeatable: true, Choices: []Choice{
		{Field: "format", Values: []string{"text", "ansi", "cells"}, Optional: true},
	}},
	{Request: WaitRequest{}, Reply: WaitResult{}, Repeatable: true, Waits: true, defaultSeconds: 120, Choices: []Choice{
		{Field: "until", Noun: "condition", Values: []string{"exit", "idle", "attention", "prompt", "input"}, Optional: true},
	}},
	{Request: ExpectRequest{}, Reply: WaitResult{}, Repeatable: true, Waits: true, defaultSeconds: 5},
	{Request: SnapshotRequest{}, Reply: Snapshot{}, Repeatable: true, Waits: true, defaultSeconds: 5},
	{Request: AnimateRequest{}, Reply: Image{}, Repeatable: true, Waits: true},
	{Request: ScreenshotRequest{}, Reply: Image{}, Repeatable: true, Choices: []Choice{
		{Field: "format", Noun: "kind of picture file", Values: []string{"png", "svg"}},
	}},
	{Request: StreamRequest{}, Reply: StreamStart{}, Repeatable: true, Waits: true},

	// Sessions.
	{Request: SessionExecRequest{}, Reply: SessionResult{}, Waits: true, defaultSeconds: 120, InheritsEnv: true, StartsServer: true, Choices: []Choice{encoding, turnEnd}},
	{Request: SessionSendRequest{}, Reply: SessionResult{}, Waits: true, defaultSeconds: 120, Choices: []Choice{encoding, turnEnd}},
	{Request: SessionWaitRequest{}, Reply: SessionResult{}, Waits: true, defaultSeconds: 120, Choices: []Choice{encoding, turnEnd}},
	{Request: SessionReadRequest{}, Reply: SessionResult{}, Choices: []Choice{encoding}},
	{Request: SessionEventsRequest{}, Reply: SessionEvents{}, Repeatable: true},
	{Request: SessionListRequest{}, Reply: Sessions{}, Repeatable: true},
	{Request: CloseWindowRequest{}, Reply: OK{}},
	{Request: StopSessionsRequest{}, Reply: SessionsStopped{}},

	// Workers.
	{Request: SpawnRequest{}, Reply: SpawnReply{}, InheritsEnv: true, StartsServer: true, Choices: []Choice{
		direction,
		{Field: "access", Values: []string{"review", "workspace-write", "inherit"}, Optional: true},
	}},
	{Request: ResumeAgentRequest{}, Reply: SpawnReply{}, InheritsEnv: true, StartsServer: true},
	{Request: WaitAgentRequest{}, Reply: AgentWaitResult{}, Repeatable: true, Waits: true, defaultSeconds: 120, Choices: []Choice{
		{Field: "until", Noun: "condition", Values: []string{"running", "attention", "completed", "settled"}},
	}},
	{Request: NextAgentRequest{}, Reply: AgentNext{}, Repeatable: true, Waits: true, defaultSeconds: 120}, // by its key
	{Request: AgentResultRequest{}, Reply: AgentResult{}, Repeatable: true, Choices: []Choice{
		{Field: "part", Values: []string{"answer", "screen"}, Optional: true},
	}},
	{Request: ListAgentsRequest{}, Reply: Jobs{}, Repeatable: true},
	{Request: SendAgentRequest{}, Reply: OK{}},
	{Request: AnswerAgentRequest{}, Reply: OK{}},
	{Request: AgentActionRequest{Action: Approve}, Reply: OK{}},
	{Request: AgentActionRequest{Action: Deny}, Reply: OK{}},
	{Request: AgentActionRequest{Action: Interrupt}, Reply: OK{}},
	{Request: AgentActionRequest{Action: FocusAgent}, Reply: OK{}, Repeatable: true},
	{Request: AgentActionRequest{Action: ParkAgent}, Reply: OK{}},
	{Request: AgentActionRequest{Action: CloseAgent}, Reply: OK{}},
	{Request: CloseAgentsRequest{}, Reply: AgentsClosed{}},
	{Request: HookRequest{}, Reply: OK{}, Repeatable: true},
	{Request: TeamsCommandRequest{}, Reply: TeamsCommand{}, Repeatable: true, InheritsEnv: true, StartsServer: true},

	// Workers' worktrees.
	{Request: AgentDiffRequest{}, Reply: AgentDiff{}, Repeatable: true, Waits: true, InheritsEnv: true},
	{Request: UpdateAgentRequest{}, Reply: AgentUpdated{}, InheritsEnv: true},
	{Request: FinishAgentsRequest{}, Reply: AgentsFinished{}, InheritsEnv: true, Choices: []Choice{
		{Field: "how", Noun: "way to finish", Values: []string{FinishMerge, FinishSquash, FinishKeep, FinishDiscard}},
	}},
	{Request: PruneAgentsRequest{}, Reply: AgentsPruned{}, InheritsEnv: true, StartsServer: true},

	// Global hooks.
	{Request: IntegrationRequest{Action: IntegrationList}, Reply: Integrations{}, Repeatable: true, Waits: true, InheritsEnv: true},
	{Request: IntegrationRequest{Action: IntegrationEnable}, Reply: Integrations{}, Waits: true, InheritsEnv: true},
	{Request: IntegrationRequest{Action: IntegrationDisable}, Reply: Integrations{}, Waits: true, InheritsEnv: true},
	{Request: IntegrationRequest{Action: IntegrationRepair}, Reply: Integrations{}, Waits: true, InheritsEnv: true},
}

// RequestKinds returns every request that a server of this version takes from a program.
func RequestKinds() []RequestKind { return slices.Clone(requestKinds) }

// kindOf returns a request's entry in the table, or a blank one.
func kindOf(request Message) RequestKind {
	name := request.MessageType()
	for _, kind := range requestKinds {
		if kind.Request.MessageType() == name {
			return kind
		}
	}
	return RequestKind{}
}
