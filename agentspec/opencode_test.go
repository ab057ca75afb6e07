package agentspec

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The script stands in for OpenCode and for execFile, and prints each report in its place among the idles.
const failedTurn = `
import child from "node:child_process"
import { syncBuiltinESMExports } from "node:module"
child.execFile = (_, __, done) => ({ stdin: { on: () => ({ end: (input) => (console.log(JSON.parse(input).event), done()) }) } })
syncBuiltinESMExports()
const hooks = await (await import("./plugin.mjs")).Mytty()
const tell = async (type, more) => {
  await hooks.event({ event: { type, properties: { sessionID: "s", ...more } } })
  await new Promise(setImmediate)
}
for (const idles of [2, 1]) {
  await hooks["chat.message"]({ sessionID: "s" }, { message: { id: idles } })
  await tell("session.error", { error: { name: "APIError" } })
  for (let n = 0; n < idles; n++) {
    console.log("(idle)")
    await tell("session.idle")
  }
}
`

func TestOpenCodesFailedTurnEndsAtItsLastIdle(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip(err)
	}
	node := exec.Command("node", "--input-type=module", "-e", failedTurn)
	node.Dir = t.TempDir()
	node.Env = []string{"MYTTY_CTL_BIN=ctl"}
	if err := os.WriteFile(filepath.Join(node.Dir, "plugin.mjs"), []byte(builtInSpec(t, "opencode").Hooks.Plugin), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := node.CombinedOutput()
	if want := "ready\nprompt\n(idle)\n(idle)\nfailed\nprompt\n(idle)\nfailed\n"; err != nil || string(got) != want {
		t.Fatalf("%v\n%s", err, got)
	}
}
