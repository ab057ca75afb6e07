package vt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// testData returns a path in the folder of recordings, which is not part of the repository.
func testData(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("MYTTY_TEST_DATA")
	if dir == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	return filepath.Join(dir, name)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// xtermScreens turns Alacritty's screen into xterm's, where the two differ.
var xtermScreens = map[string]func(alacritty string) string{
	// xterm ignores DECCOLM until mode 40 allows it. Alacritty always clears.
	"deccolm_reset": func(alacritty string) string {
		prompt := strings.TrimSpace(alacritty)
		return prompt + ` printf "\e[31;1;7;4;9mTEST asd\n"` + "\nTEST asd\n" +
			strings.Repeat(prompt+"\n", 25) + prompt + ` echo -e "\033[?3h"` + "\n" + alacritty
	},
	// In xterm EL 1 and EL 2 end a pending wrap, so the next letter stays on its row.
	"erase_in_line": func(alacritty string) string {
		return strings.ReplaceAll(alacritty, "\n\nb\n", "\n"+strings.Repeat(" ", 138)+"b\n")
	},
	// In xterm the clearing in mode 1049 ends a pending wrap, before DECSC saves the cursor.
	"saved_cursor_alt": func(alacritty string) string {
		return strings.Replace(alacritty, "\n│││", strings.Repeat(" ", 138)+"│\n││", 1)
	},
	// Alacritty lacks DECSCA, DECSED and DECSEL.
	"selective_erasure": func(string) string { return " B\n B" },
}

func TestAlacrittyScreens(t *testing.T) {
	paths, err := filepath.Glob(testData(t, "screens/*.raw"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no screens found: %v", err)
	}
	for _, path := range paths {
		path = strings.TrimSuffix(path, ".raw")
		name, size, _ := strings.Cut(filepath.Base(path), ".")
		t.Run(name, func(t *testing.T) {
			want := strings.TrimRight(readFile(t, path+".txt"), "\n")
			if correct, ok := xtermScreens[name]; ok {
				want = correct(want)
			}
			out, whole, split := readFile(t, path+".raw"), sized(size), sized(size)
			write(whole, out)
			writeBytewise(split, out)
			if got := whole.Snapshot().Text(false); got != want {
				t.Fatalf("got:\n%s\nwant:\n%s", got, want)
			}
			checkInvariants(t, whole)
			equal(t, observe(split), observe(whole))
		})
	}
}

func writeBytewise(term *Terminal, s string) {
	for i := range len(s) {
		write(term, s[i:i+1])
	}
}

func TestAgentRecordings(t *testing.T) {
	const approved = " working blocked:permission working done"
	for name, c := range map[string]struct{ app, states, message string }{
		"claude": {
			"claude-code",
			"idle working done working" + approved + " working" + approved +
				" working working blocked:permission idle working idle working error working done clear",
			"approve Bash: touch a.txt",
		},
		"codex": {
			"codex",
			"idle working done idle" + approved + " idle" + approved +
				" idle working blocked:permission working idle working idle working error idle working done idle clear",
			"",
		},
	} {
		t.Run(name, func(t *testing.T) {
			out := readFile(t, testData(t, "recordings/"+name+".raw"))
			whole, split := sized("100x30"), sized("100x30")
			var reports []Status
			for piece := range slices.Chunk([]byte(out), 997) {
				write(whole, string(piece))
				writeBytewise(split, string(piece))
				seen := observe(whole)
				equal(t, observe(split), seen)
				for _, e := range seen.Events {
					if e.Kind == StatusReport {
						reports = append(reports, e.Status)
					}
				}
			}
			var states []string
			for _, s := range reports {
				states = append(states, strings.TrimSuffix(s.State+":"+s.Kind, ":"))
			}
			equal(t, strings.Join(states, " "), c.states)
			equal(t, reports[slices.Index(states, "blocked:permission")], Status{State: "blocked", Kind: "permission", App: c.app, Message: c.message})
			equal(t, whole.InputModes(), InputModes{})
		})
	}
}
