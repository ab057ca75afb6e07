package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// codeBlocks returns a docs page's fenced blocks in one language.
func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile("../docs/" + page)
	rig.Must(t, err)
	for _, rest := range strings.Split(string(text), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

func TestProtocolPageClientsRun(t *testing.T) {
	t.Parallel()
	for language, c := range map[string]struct{ program, file string }{"python": {"python3", "client.py"}, "js": {"node", "client.mjs"}} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Ctl("session", "start")
			res := r.Run(rig.Need(t, c.program), r.Write(c.file, codeBlocks(t, "protocol.md", language)[0]))
			if res.Code != 0 || res.Stdout != "世界\r\nHello, 世界\r\n exit 3\n" || len(rig.Reply[ctl.List](r, "list").Panes) != 0 {
				t.Fatalf("got %+v", res)
			}
		})
	}
}

func TestProtocolHowToPagesRun(t *testing.T) {
	t.Parallel()
	for page, want := range map[string]string{"shell.md": "input\nHello, 世界\n", "sessions.md": "42\n>>> ", "testing.md": `"timedOut":false`} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			for _, program := range []string{"jq", "python3", "vim"} {
				rig.Need(t, program)
			}
			res := rig.New(t).Run("bash", "-euo", "pipefail", "-c", strings.Join(codeBlocks(t, page, "sh"), "\n"))
			if res.Code != 0 || !strings.Contains(res.Stdout, want) {
				t.Fatalf("got %+v", res)
			}
		})
	}
}
