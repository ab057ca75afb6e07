package shell

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestWhatIsTypedMeansTheCommand(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "\t", "\n", "'", `"`, `\`, "%s", "!x", "$x", "`", "日本語", "\x1b", "\xff", "-", "#", strings.Repeat("long", 200)})
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "body"), "")
		command := "cat <<'END'\n" + body + "\nEND"
		typed := WithSentinel(command, "s-1")
		want := "\x1b]133;C;sentinel=s-1\a" + body + "\n\x1b]133;D;0;sentinel=s-1;cwd=/\a"
		for line := range strings.Lines(typed) {
			if len(line) > 1023 || !isPlainASCII(strings.TrimSuffix(line, "\n")) {
				t.Fatalf("a terminal would change %q", line)
			}
		}
		if rapid.Bool().Draw(t, "marked") {
			typed, want = ForPrompt(Bash, command, rapid.Bool().Draw(t, "pastes")), body+"\n"
		}
		cmd := exec.Command("sh", "-c", "cd /; "+typed)
		if got, err := cmd.Output(); err != nil || string(got) != want {
			t.Fatalf("%q gave %q, %v", typed, got, err)
		}
	})
}

func TestOnlyInteractiveShellsAreKnown(t *testing.T) {
	for line, want := range map[string]Kind{
		"/bin/bash": Bash, "-zsh": Zsh, "fish -l": Fish, "dash -i": POSIX, "bash --rcfile x -i": Bash,
		"bash -c ls": None, "bash script": None, "python3": None, "bash --posix": None,
	} {
		if got := KindOf(strings.Fields(line)); got != want {
			t.Errorf("%s is %q, want %q", line, got, want)
		}
	}
}
