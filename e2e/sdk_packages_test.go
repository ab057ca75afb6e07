//go:build sdks

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// runPythonDocs runs the manual's examples, and the example's tests in parallel.
func runPythonDocs(r *rig.Rig) {
	for i, block := range codeBlocks(r.T.(*testing.T), "python.md", "python") {
		if strings.Contains(block, "def test_") {
			succeeds(r, "pytest", r.Write(fmt.Sprintf("test_%d.py", i), block), "--mytty-update")
			continue
		}
		file := r.Write(fmt.Sprintf("docs_%d.py", i), block)
		succeeds(r, "python3", "-W", "error", file)
		succeeds(r, "mypy", "--strict", file)
	}
	rig.Must(r.T, os.CopyFS(r.Dir+"/example", os.DirFS("../ctl/python/example")))
	check.Match(r.T, succeeds(r, "pytest", "-n", "3", "example"), "3 passed")
}

// withStandIn lets the manual's examples spawn "claude".
func withStandIn(r *rig.Rig) *rig.Rig {
	agent := r.Write("agent", "#!/bin/sh\nprintf '\\033]7501;state=working\\007Hello\\033]7501;state=done\\007'; exec cat\n")
	r.Write(r.Home+"/.config/mytty/agents/claude.toml", fmt.Sprintf("title = 'Stand-in'\nprogram = %q\n", agent))
	return r
}

func TestSDKInstalls(t *testing.T) {
	t.Parallel()
	for _, source := range []string{"wheel", "source archive", "git"} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			r := withStandIn(rig.New(t))
			from := map[string]string{"wheel": packagePath("-py3-none-any.whl"), "source archive": packagePath(".tar.gz")}[source]
			if source == "git" {
				rig.Must(t, os.CopyFS(r.Dir+"/repo/ctl/python", os.DirFS("../ctl/python")))
				succeeds(r, "sh", "-c", "cd repo && git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm all")
				from = "git+file://" + r.Dir + "/repo#subdirectory=ctl/python"
			}
			succeeds(r, "python3", "-m", "pip", "install", "--no-index", "--target", "site", from)
			r.Env = append(r.Env, "PYTHONPATH="+r.Dir+"/site")
			runPythonDocs(r)
		})
	}
	t.Run("npm", func(t *testing.T) {
		t.Parallel()
		r, tools := withStandIn(rig.New(t)), os.Getenv("MYTTY_TEST_NODE_TOOLS")
		r.Write("package.json", `{"type":"module"}`)
		succeeds(r, "npm", "install", "--offline", "--no-audit", packagePath(".tgz"))
		rig.Must(t, os.Symlink(tools+"/vitest", r.Dir+"/node_modules/vitest"))
		r.Env = append(r.Env, "PTYTEST_UPDATE=1")
		check := []string{"--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--typeRoots", tools + "/@types"}
		for i, block := range codeBlocks(t, "javascript.md", "js") {
			file := r.Write(fmt.Sprintf("docs%d.test.js", i), block)
			if strings.Contains(block, "vitest") {
				succeeds(r, tools+"/.bin/vitest", "run", file)
			} else {
				succeeds(r, "node", file)
			}
			check = append(check, r.Write(fmt.Sprintf("docs%d.ts", i), block))
		}
		wrong := "import { Client } from 'mytty'\nconst pane = new Client().pane('x')\n" +
			"// @ts-expect-error\npane.read({ format: 'html' })\n// @ts-expect-error\nconst n: number = (await pane.read()).text\n"
		succeeds(r, tools+"/.bin/tsc", append(check, r.Write("wrong.ts", wrong))...)
		r.Env = append(r.Env, "PTYTEST_UPDATE=")
		rig.Must(t, os.CopyFS(r.Dir+"/example", os.DirFS("../ctl/js/example")))
		succeeds(r, "node", "--test", "example/greet.test.js")
	})
}

// A runner has one test, which starts $SCRIPT, holds its screen to a snapshot, and then fails on its own if $FAIL is set.
type runner struct {
	file, source string
	argv         []string
}

const scriptTest = `
  const pane = await terminal(["sh", "-c", process.env.SCRIPT])
  await pane.expect("ready")
  await pane.expectSnapshot("saved/screen.txt")
  if (process.env.FAIL) throw new Error("on its own")
`

func inEachRunner(t *testing.T, test func(t *testing.T, r *rig.Rig, command func(env ...string) *rig.Rig, argv []string)) {
	t.Parallel()
	for name, each := range map[string]runner{
		"pytest": {"tests/test_a.py", "import os\ndef test_a(terminal):\n    pane = terminal(['sh', '-c', os.environ['SCRIPT']])\n    pane.expect('ready')\n" +
			"    pane.expect_snapshot('saved/screen.txt')\n    assert 'FAIL' not in os.environ\n", []string{"pytest", "tests"}},
		"node": {"tests/a.test.js", "import { test } from 'node:test'\nimport { withTerminal } from 'mytty/test'\ntest('a', withTerminal(async (terminal) => {" + scriptTest + "}))",
			[]string{"node", "--test", "tests/a.test.js"}},
		"vitest": {"tests/a.test.js", "import { test } from 'vitest'\nimport { fixtures } from 'mytty/test'\ntest.extend(fixtures)('a', async ({ terminal }) => {" + scriptTest + "}, 60000)",
			[]string{os.Getenv("MYTTY_TEST_NODE_TOOLS") + "/.bin/vitest", "run"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			installPython(r)
			installJS(r)
			r.Write(each.file, each.source)
			each.argv[0] = rig.Need(t, each.argv[0])
			test(t, r, func(env ...string) *rig.Rig {
				with := *r
				with.Env = append(env, r.Env...)
				return &with
			}, each.argv)
		})
	}
}

func TestSDKRunnersUpdateSnapshotsAndShowFailures(t *testing.T) {
	inEachRunner(t, func(t *testing.T, r *rig.Rig, with func(...string) *rig.Rig, argv []string) {
		const script = `SCRIPT=echo $((6*7))番; echo ready; exec cat`
		failure := func(env ...string) string {
			res := with(env...).Run(argv[0], argv[1:]...)
			check.Equal(t, res.Code, 1)
			return res.Stdout + res.Stderr
		}
		check.Match(t, failure(script), "PTYTEST_UPDATE=1")
		succeeds(with(script, "PTYTEST_UPDATE=1"), argv[0], argv[1:]...)
		check.Equal(t, r.Run("cat", "tests/saved/screen.txt").Stdout, "42番\nready\n")
		r.Write("tests/saved/screen.txt", "\ufeff42番\r\nready\r\n\r\n")
		succeeds(with(script, "PTYTEST_ARTIFACTS=artifacts"), argv[0], argv[1:]...)
		check.Equal(t, rig.Exists(r.Dir+"/artifacts"), false)

		check.Match(t, failure(script, "FAIL=1", "PTYTEST_ARTIFACTS=artifacts"), `(?s)screen of cat.*42番`)
		saved, _ := filepath.Glob(r.Dir + "/artifacts/*/1/*")
		check.Equal(t, len(saved), 3)
		check.Match(t, r.Run("cat", saved[0], saved[1]).Stdout, `(?s)42番.*"version".*42番`)
		check.Equal(t, rig.Exists(r.Socket) || rig.Exists(r.Home+"/.local/share/mytty"), false)
	})
}

func TestSDKRunnersLeaveNothingWhenKilled(t *testing.T) {
	inEachRunner(t, func(t *testing.T, r *rig.Rig, with func(...string) *rig.Rig, argv []string) {
		cmd := with(`SCRIPT=trap '' HUP; sleep 600 & echo $$ $! $PPID $MYTTY_CONTROL_SOCKET > part; mv part facts; wait`).Command(argv[0], argv[1:]...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		rig.Must(t, cmd.Start())
		r.AwaitFile("facts")
		rig.Must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		_ = cmd.Wait()
		facts := strings.Fields(r.Run("cat", "facts").Stdout)
		for _, number := range facts[:3] {
			pid, err := strconv.Atoi(number)
			rig.Must(t, err)
			check.Soon(t, "it ends", func() bool { return !check.Alive(pid) })
		}
		check.Equal(t, rig.Exists(filepath.Dir(facts[3])), false)
	})
}

func TestSDKCallsCanBeCancelled(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	installPython(r)
	installJS(r)
	check.Equal(t, succeeds(r, "node", r.Write("a.js", `import { Client } from "mytty"
		const client = await Client.isolated()
		const pane = await client.open(["cat"])
		const signal = AbortSignal.timeout(100)
		const calls = [pane.wait({ text: "never", signal }), client.events({ signal }).next(), (await pane.stream({ signal }))[Symbol.asyncIterator]().next()]
		console.log((await Promise.allSettled(calls)).map((call) => call.reason.name).join())
		await Promise.all(Array.from({ length: 300 }, () => pane.read()))
		await pane.signal("TERM")
		await pane.expect({ exitCode: 143 })`)), "TimeoutError,TimeoutError,TimeoutError\n")
	check.Equal(t, succeeds(r, "python3", "-W", "error", r.Write("a.py", `import asyncio, os, mytty
async def main():
    async with mytty.AsyncClient.isolated() as client:
        pane = await client.open(["sh", "-c", 'printf %s "$1" | od -An -tx1; exec cat', "sh", os.fsdecode(b"\x93\xfa")])
        try:
            await asyncio.wait_for(pane.wait(text="never"), 0.1)
        except asyncio.TimeoutError:
            await pane.expect("fa")
            print({content.text for content in await asyncio.gather(*(pane.read() for _ in range(300)))})
asyncio.run(main())
`)), "{' 93 fa'}\n")
}

// A call through ssh is closed just as ssh ends. The watcher chosen here reaps only when the loop runs, which makes the race certain.
func TestSDKLeavesReapingToAsyncio(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	installPython(r)
	r.Write("closing.py", `
import asyncio, os, sys
from mytty._async import system

async def main():
    link = await system.spawn(["head", "-c1"])
    await link.send(b"x")
    os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
    await link.close()
    print((await link.outcome())[0])

if sys.version_info < (3, 12):
    asyncio.set_child_watcher(asyncio.SafeChildWatcher())
asyncio.run(main())
`)
	res := r.Run(rig.Need(t, "python3"), "closing.py")
	check.Equal(t, res.Stderr+res.Stdout, "0\n")
}
