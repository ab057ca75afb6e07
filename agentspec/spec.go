// Package agentspec describes each agent CLI as data: how to launch it, spot
// it, read its hooks and press its keys. Its functions are pure.
//
// The built-in providers are the files in providers/. A user's file of the
// same form adds a provider, or overrides the keys that it sets.
package agentspec

import "regexp"

// Spec is one provider. In its strings, {words in braces} are placeholders.
type Spec struct {
	Name    string `toml:"name"` // in spawn and in jobs
	ID      string `toml:"id"`   // in list, events and integration
	Title   string `toml:"title"`
	Program string `toml:"program"`

	Launch      Launch            `toml:"launch"`
	Access      map[string]Access `toml:"access"`
	Inherit     Inherit           `toml:"inherit"`
	Detect      Detect            `toml:"detect"`
	Environment Environment       `toml:"environment"`
	Input       Input             `toml:"input"`
	Hooks       Hooks             `toml:"hooks"`
	Usage       Usage             `toml:"usage"`
	Teams       Teams             `toml:"teams"`
}

// Launch is the command line: Args, the access, Model, the hooks, then Task.
type Launch struct {
	Args  []string `toml:"args"`
	Model []string `toml:"model"` // with {model}
	Task  []string `toml:"task"`  // with {task}
	// To resume a conversation, ResumeCommand goes before Args, and Resume replaces Task.
	ResumeCommand []string `toml:"resume_command"`
	Resume        []string `toml:"resume"` // with {session}, and {task} unless that must be typed once it is ready
	// NoteFromHooks leaves out the worker's rule to report each phase, for a CLI that would
	// ask approval for that call or fail it. The note then tells of its latest tool call.
	NoteFromHooks bool `toml:"note_from_hooks"`
}

// Access is what a level of permission adds to a launch.
type Access struct {
	Args []string `toml:"args"`
	Env  []string `toml:"env"`
	// Caveat says what this level does not confine, for the reply to a spawn.
	Caveat string `toml:"caveat"`
}

// Inherit says how to give a worker the permissions of its lead. A flag maps
// to the number of values that it takes, or to -1 for any number.
type Inherit struct {
	ModeFlags  map[string]int `toml:"mode_flags"`  // replaced when the current mode is known
	Flags      map[string]int `toml:"flags"`       // always passed on
	SkipValues []string       `toml:"skip_values"` // prefixes of values that are not
	ModeArgs   []string       `toml:"mode_args"`   // with {mode}, as a hook reports it
	ReadOnly   []string       `toml:"read_only"`   // flags or values that mean read-only

	// ModeNames gives ModeArgs' name for each mode that hooks spell another way.
	ModeNames map[string]string `toml:"mode_names"`
	// ModeKeys are the keys that change the mode at its prompt, named as for send-key.
	ModeKeys []string `toml:"mode_keys"`

	// Transcript finds the lead's own record of its mode, under its home folder.
	Transcript       string `toml:"transcript"` // a glob with {session}
	TranscriptFormat string `toml:"transcript_format"`
	SessionVariable  string `toml:"session_variable"`
}

// Detect recognises a running agent.
type Detect struct {
	Programs []string `toml:"programs"` // names of the executable or script, besides Program
	Paths    []string `toml:"paths"`    // parts of its path
	// StatusApp is the name in its OSC 7501 reports. Setting it says that it sends them.
	StatusApp string `toml:"status_app"`
	// RestingStatus matches the message of a "working" report that is only about tasks in the background.
	RestingStatus *regexp.Regexp `toml:"resting_status"`
	// Parts of the terminal's title, for an agent that sends no status. With hooks, they tell only what those leave out.
	WorkingTitle string `toml:"working_title"`
	IdleTitle    string `toml:"idle_title"`
	// UnmarkedIsIdle says that once it has set a title, any that tells of neither work nor a dialog is idle.
	UnmarkedIsIdle bool `toml:"unmarked_is_idle"`
}

// Environment is the agent's use of variables.
type Environment struct {
	Home         string `toml:"home"`          // its folder, from the user's home or {config}
	HomeVariable string `toml:"home_variable"` // replaces Home when set
	HomeSuffix   string `toml:"home_suffix"`   // goes after HomeVariable's value
	// Where Marker is set, the variables that match Adds are the agent's and not the user's.
	Marker string   `toml:"marker"`
	Adds   []string `toml:"adds"`
	// LauncherAdds match those that a launcher sets as it becomes the agent, which thus seems started with them.
	LauncherAdds []string `toml:"launcher_adds"`
}

// Input is how the agent takes text and answers. Keys are named as for send-key.
type Input struct {
	Approve   []string `toml:"approve"`
	Deny      []string `toml:"deny"`
	Interrupt []string `toml:"interrupt"`
	// Clear empties a prompt box that an interrupt may have filled again.
	Clear []string `toml:"clear"`
	// ClearFiller is pasted before those keys, if they would do harm to an empty box.
	ClearFiller string `toml:"clear_filler"`
	// NewConversation matches the commands that start one. They are no run, and end the old one.
	NewConversation *regexp.Regexp `toml:"new_conversation"`
	// It may say that it is ready too soon. It takes its first prompt once
	// the screen matches ReadyText, and ReadyDelayMS have passed since it said so.
	ReadyText    *regexp.Regexp `toml:"ready_text"`
	ReadyDelayMS int            `toml:"ready_delay_ms"`
	// ClearDelayMS is how long after it reports an interrupt or a denial its prompt is back.
	ClearDelayMS int `toml:"clear_delay_ms"`
	// A dialog is reported before it takes keys. It does so DialogDelayMS after
	// the terminal's title holds DialogTitle and the screen matches DialogText.
	DialogTitle   string         `toml:"dialog_title"`
	DialogText    *regexp.Regexp `toml:"dialog_text"`
	DialogDelayMS int            `toml:"dialog_delay_ms"`
	// PasteLeavesDialog says that Return after a paste goes to the prompt, even if a dialog has just opened.
	PasteLeavesDialog bool `toml:"paste_leaves_dialog"`
	// QuestionMenu says that a question is a menu, where Return would pick an entry.
	QuestionMenu bool     `toml:"question_menu"`
	Menu         MenuKeys `toml:"menu"`
	// A space goes before text that starts with ! or /. Text that matches
	// Commands would still be run, and gets Escape instead.
	Commands *regexp.Regexp `toml:"commands"`
	Escape   string         `toml:"escape"`
	// A longer paste is cut into several.
	PasteLines int `toml:"paste_lines"`
	PasteRunes int `toml:"paste_runes"`
	// SubmitDelayMS is the pause that it needs between a paste and Return.
	SubmitDelayMS int `toml:"submit_delay_ms"`
	// RepeatReturn says that when it is slow it takes Return for part of the paste, so one that starts no run is pressed again.
	RepeatReturn bool `toml:"repeat_return"`
}

// MenuKeys is how questions are answered, for an agent whose hooks list their options.
type MenuKeys struct {
	// Numbered says that an option's number picks it, and that the number after the last takes text.
	Numbered bool `toml:"numbered"`
	// Next leaves a question that takes several options. Submit ends a menu that has such a one, or several questions.
	Next   []string `toml:"next"`
	Submit []string `toml:"submit"`
}

// Hooks is how the agent reports on itself by running a command.
type Hooks struct {
	File    string `toml:"file"`  // for global hooks, in the agent's home
	Style   string `toml:"style"` // of that file: grouped, flat or plugin
	Timeout int    `toml:"timeout"`
	Plugin  string `toml:"plugin"` // the whole file, in the plugin style
	// Optional leaves it out of the list of integrations until the agent's home exists.
	Optional bool `toml:"optional"`

	// For one launch: files written to a folder {dir}, which may hold {hooks}
	// or only its {events}, and the arguments or variables that name it.
	LaunchFiles map[string]string `toml:"launch_files"`
	LaunchArgs  []string          `toml:"launch_args"`
	LaunchEnv   []string          `toml:"launch_env"`
	// LaunchEnvNeedsFirst says that the rest of LaunchEnv only adds to its first entry, and so is left out with that.
	LaunchEnvNeedsFirst bool `toml:"launch_env_needs_first"`
	// LaunchEnvHides are the files, or $VARIABLES that name one, which LaunchEnv would
	// keep the agent from reading. If one exists, the launch goes without LaunchEnv.
	LaunchEnvHides []string `toml:"launch_env_hides"`
	// LaunchConfigFlag instead passes each hook, and trust in it, as a TOML override.
	LaunchConfigFlag string `toml:"launch_config_flag"`

	Events []HookEvent `toml:"events"`
	Fields HookFields  `toml:"fields"`
	// OutcomeFromTranscript says that the hook at a turn's end also runs after
	// an error, and that its answer holds all that the model said in the turn.
	OutcomeFromTranscript bool `toml:"outcome_from_transcript"`
	// PassiveTasks are the types of background task that do not keep a run going.
	PassiveTasks []string `toml:"passive_tasks"`
	// BusyTasks, if set, are the only types that do.
	BusyTasks []string `toml:"busy_tasks"`
	// OwnPrompts matches the prompts that the agent gives itself, as when a background task ends.
	OwnPrompts *regexp.Regexp `toml:"own_prompts"`
	// DialogWaits says that a dialog does not open until the hook that tells of it has returned.
	DialogWaits bool `toml:"dialog_waits"`
	// QueuesPrompts says that a prompt sent during a turn is reported at once, but waits for a tool to end or for
	// a turn of its own; and that a turn does not end until the hook that tells of that has returned.
	QueuesPrompts bool `toml:"queues_prompts"`
	// AnyShell says that hooks run in the user's shell, which need not read what sh does.
	AnyShell bool `toml:"any_shell"`
	// ReportKeys says that a hook follows each approval, denial and interrupt, so none is assumed from its key.
	ReportKeys bool `toml:"report_keys"`
}

// HookEvent maps one of the agent's events to a Moment. The first that fits is used.
type HookEvent struct {
	Name   string            `toml:"name"`
	When   map[string]string `toml:"when"` // fields that must have these values
	Moment Moment            `toml:"moment"`
}

// HookFields says where a payload keeps each fact, as a dotted path, or for text the first of several joined by |.
type HookFields struct {
	Event      string `toml:"event"`
	Session    string `toml:"session"`
	Turn       string `toml:"turn"`
	Mode       string `toml:"mode"`
	Transcript string `toml:"transcript"`
	Tool       string `toml:"tool"`
	Detail     string `toml:"detail"` // what the tool is to do
	Answer     string `toml:"answer"`
	Prompt     string `toml:"prompt"` // with this, a send is confirmed by its own text
	// Questions is a list of objects with a "question", "options" that each have a "label", and "multiSelect".
	Questions string `toml:"questions"`
	Tasks     string `toml:"tasks"` // a list of objects with a "type"
}

// The levels of access that every provider may define.
const (
	Review         = "review"
	WorkspaceWrite = "workspace-write"
)
