package ctl

import "fmt"

// Code names a kind of failure. It is an error itself, for errors.Is.
type Code string

// The failure codes.
const (
	InvalidRequest        Code = "invalid-request"
	PaneNotFound          Code = "pane-not-found"
	ProjectNotFound       Code = "project-not-found"
	NewTabFailed          Code = "new-tab-failed"
	SplitFailed           Code = "split-failed"
	CloseIncomplete       Code = "close-incomplete"
	AlreadyParked         Code = "already-parked"
	InvalidCwd            Code = "invalid-cwd"
	InvalidLabel          Code = "invalid-label"
	InvalidModel          Code = "invalid-model"
	InvalidStatus         Code = "invalid-status"
	InvalidTask           Code = "invalid-task"
	InheritUnavailable    Code = "inherit-unavailable"
	InvalidWorktreeBranch Code = "invalid-worktree-branch"
	NotAGitRepository     Code = "not-a-git-repository"
	WorktreeCreateFailed  Code = "worktree-create-failed"
	MergeConflict         Code = "merge-conflict"
	FinishFailed          Code = "finish-failed"
	AgentBusy             Code = "agent-busy"
	SpawnFailed           Code = "spawn-failed"
	JobNotFound           Code = "job-not-found"
	JobLost               Code = "job-lost"
	IntegrationMissing    Code = "provider-integration-not-installed"
	IntegrationDeclined   Code = "integration-declined"
	ServerNotRunning      Code = "server-not-running"
	ServerNotResponding   Code = "server-not-responding"
	InvalidKey            Code = "invalid-key"
	InvalidPattern        Code = "invalid-pattern"
	NameTaken             Code = "name-taken"
	PaneExited            Code = "pane-exited"
	InputNotDelivered     Code = "input-not-delivered"
	AgentBlocked          Code = "agent-blocked"
	HumanTyping           Code = "human-typing"
	PaneBusy              Code = "pane-busy"
	ExpectationFailed     Code = "expectation-failed"
	LimitExceeded         Code = "limit-exceeded"
	VersionMismatch       Code = "version-mismatch"
	HostUnreachable       Code = "host-unreachable"
	InternalError         Code = "internal-error"
)

// Codes returns them all.
func Codes() []Code {
	return []Code{
		InvalidRequest, PaneNotFound, ProjectNotFound, NewTabFailed, SplitFailed, CloseIncomplete, AlreadyParked,
		InvalidCwd, InvalidLabel, InvalidModel, InvalidStatus, InvalidTask, InheritUnavailable, InvalidWorktreeBranch,
		NotAGitRepository, WorktreeCreateFailed, MergeConflict, FinishFailed, AgentBusy, SpawnFailed, JobNotFound,
		JobLost, IntegrationMissing, IntegrationDeclined, ServerNotRunning, ServerNotResponding, InvalidKey, InvalidPattern,
		NameTaken, PaneExited, InputNotDelivered, AgentBlocked, HumanTyping, PaneBusy, ExpectationFailed,
		LimitExceeded, VersionMismatch, HostUnreachable, InternalError,
	}
}

func (c Code) Error() string { return string(c) }

// Errorf returns an *Error with this code.
func (c Code) Errorf(format string, args ...any) error {
	return &Error{Code: c, Message: fmt.Sprintf(format, args...)}
}

// Error is a failed request. Message says what to do next.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (*Error) MessageType() string { return "failure" }
func (e *Error) Error() string     { return string(e.Code) + ": " + e.Message }
func (e *Error) Unwrap() error     { return e.Code }
