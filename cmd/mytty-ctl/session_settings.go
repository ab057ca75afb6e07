package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mytty-go/mytty/ctl"
)

// settings last for one call.
type settings struct {
	prose, color, keepANSI, newline, noDebug bool
	timeout                                  seconds
	encoding                                 string
	maxBytes                                 int

	defaults []string // KEY=VALUE
	show     string
}

var settingKeys = []string{"output-by-natural-language", "timeout", "newline", "keep-ansi", "encoding", "debug"}

const showAll = "all"

func (s *settings) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.keepANSI, "keep-ansi", false, "leave control sequences in the output")
	flags.BoolVar(&s.prose, "output-by-natural-language", false, "print text for people, not JSON")
	flags.BoolVar(&s.color, "color", false, "colour that text")
	flags.StringVar(&s.encoding, "encoding", "", "the program's `ENCODING`: utf-8, gbk, gb2312, gb18030, big5, shift_jis or euc-jp")
	flags.IntVar(&s.maxBytes, "max-bytes", 0, "past `N` bytes, leave out the middle of the output")
	flags.BoolVar(&s.noDebug, "no-debug", false, "leave out processes, windows and events")
	flags.StringArrayVar(&s.defaults, "default", nil, "set `KEY VALUE` for this call: "+strings.Join(settingKeys, ", "))
	flags.StringVar(&s.show, "show-config", "", "print this call's settings, or one `KEY`")
	flags.Lookup("show-config").NoOptDefVal = showAll
}

// joinSettings rewrites "--default KEY VALUE" and "--show-config KEY" as single words, which pflag can take.
func joinSettings(args []string) (joined []string) {
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case word == "--":
			return append(joined, args[i:]...)
		case word == "--default" && i+2 < len(args):
			joined, i = append(joined, word+"="+args[i+1]+"="+args[i+2]), i+2
		case word == "--show-config" && i+1 < len(args) && slices.Contains(settingKeys, args[i+1]):
			joined, i = append(joined, word+"="+args[i+1]), i+1
		default:
			joined = append(joined, word)
		}
	}
	return joined
}

// applyDefaults sets what no flag of its own has.
func (s *settings) applyDefaults(flags *pflag.FlagSet) error {
	for _, pair := range s.defaults {
		key, value, _ := strings.Cut(pair, "=")
		on := slices.Contains([]string{"on", "true", "yes", "1"}, strings.ToLower(value))
		valid := on || slices.Contains([]string{"off", "false", "no", "0"}, strings.ToLower(value))
		switch {
		case !slices.Contains(settingKeys, key):
			return fmt.Errorf("--default takes a key and a value; the keys are %s", strings.Join(settingKeys, ", "))
		case flags.Changed(key) || key == "debug" && flags.Changed("no-debug") || key == "timeout" && flags.Changed("timeout-seconds"):
		case key == "encoding":
			s.encoding = value
		case key == "timeout":
			if err := s.timeout.Set(value); err != nil {
				return fmt.Errorf("--default timeout: %w", err)
			}
		case !valid:
			return fmt.Errorf("--default %s takes on or off", key)
		case key == "debug":
			s.noDebug = !on
		default:
			*map[string]*bool{"newline": &s.newline, "keep-ansi": &s.keepANSI, "output-by-natural-language": &s.prose}[key] = on
		}
	}
	return nil
}

func (s *settings) describe() (string, error) {
	onOff := map[bool]string{true: "on", false: "off"}
	values := []string{onOff[s.prose], s.timeout.String(), onOff[s.newline], onOff[s.keepANSI], cmp.Or(s.encoding, "utf-8"), onOff[!s.noDebug]}
	var lines []string
	for i, key := range settingKeys {
		if s.show == showAll || s.show == key {
			lines = append(lines, key+" = "+values[i])
		}
	}
	if lines == nil {
		return "", fmt.Errorf("no setting %q; there are %s", s.show, strings.Join(settingKeys, ", "))
	}
	return strings.Join(lines, "\n"), nil
}

func (s *settings) format(full bool) ctl.SessionFormat {
	return ctl.SessionFormat{Encoding: s.encoding, KeepANSI: s.keepANSI, NoDebug: s.noDebug, Full: full, MaxBytes: s.maxBytes}
}

// configured runs a command with the settings applied. --show-config comes first, or alone if there is nothing to run.
func (s *sessions) configured(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := s.applyDefaults(cmd.Flags()); err != nil {
			return err
		}
		if s.show != "" {
			text, err := s.describe()
			if err = s.say(note{kind: "config", Content: text}, err); err != nil || cmd.HasSubCommands() && len(args) == 0 {
				return err
			}
		}
		return run(cmd, args)
	}
}
