package agentspec

import (
	"regexp"
	"slices"
	"strings"
)

// Teams is how the agent opens teammates through tmux, for `mytty teams`.
type Teams struct {
	Args []string `toml:"args"`
	Env  []string `toml:"env"`
	// NameFlag is followed by the name, among a teammate's arguments.
	NameFlag string `toml:"name_flag"`
	// A teammate's requests are shown by its lead, whose status then matches RelayedStatus.
	// Its screen has DialogText, in which {name} is the teammate's and a space is any.
	RelayedStatus *regexp.Regexp `toml:"relayed_status"`
	DialogText    string         `toml:"dialog_text"`
}

// TeammateName returns that of an agent started as argv, or "" if it is no teammate.
func (s *Spec) TeammateName(argv []string) string {
	i := slices.Index(argv, s.Teams.NameFlag)
	if s.Teams.NameFlag == "" || i < 0 || i == len(argv)-1 {
		return ""
	}
	return argv[i+1]
}

// TeammateDialog matches a lead's screen while it shows that teammate's request. It is nil if nothing would tell.
func (s *Spec) TeammateDialog(name string) *regexp.Regexp {
	words := strings.Fields(strings.ReplaceAll(s.Teams.DialogText, "{name}", name))
	if len(words) == 0 {
		return nil
	}
	pattern, _ := regexp.Compile(strings.Join(mapStrings(words, regexp.QuoteMeta), `\s+`)) // nil for a name that is not UTF-8
	return pattern
}
