package e2e

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestMCPRunsCommandsInAShell(t *testing.T) {
	t.Parallel()
	needLinux(t)
	c := connectMCP(rig.New(t))
	check.Equal(t, c.text(`shell_run {"command":"cd /usr; X=1; echo 日本語; false"}`, false), `{"activity":"prompt","exitCode":1,"cwd":"/usr"}`+"\n日本語")
	c.want(`shell_run {"command":"read -p 'Sure? ' a; echo $X$a"}`, `\A{"activity":"input".*\nSure\? \z`)
	check.Match(t, c.text(`shell_run {"command":"ls"}`, true), `^pane-busy: [^-]*read -p[^-]*\z`)
	c.want(`shell_run {"input":"y"}`, `"exitCode":0.*\n1y\z`)
	c.want(`shell_run {}`, `"exitCode":0.*\z`)
	c.want(`shell_run {"command":"seq 100000 199999"}`, `\n100000\n(?s).*left out.*\n199999\z`)
	c.want(`pane_read {"pane":"shell","lines":2}`, `}\n199999\n\$\z`)
	c.want(`pane_read {"pane":"shell","scrollback":true}`, `left out.*\n1\d{5}\n`)
	c.want(`pane_read {"pane":"shell","scrollback":true,"from_byte":0}`, `\n1\d{5}\n+\[Bytes`)
	c.want(`pane_read {"pane":"`+repeating(c.Rig, "READY\n"+strings.Repeat("more\n", 100))+`","wait_text":"READY"}`, `"timedOut":false`)

	for _, call := range []string{
		`pane_read {"pane":"shell","only_new":true}`, `pane_read {"pane":"shell","only_new":true,"wait_port":1}`, `pane_read {"pane":"shell","context":1}`,
		`shell_run {"command":"a","input":"b"}`, `shell_run {"input":"b"}`, `pane_open {"command":"a","argv":["b"]}`,
		`pane_input {"pane":"shell","mouse":{"action":"click"}}`, `agent_spawn {"provider":"claude","task":""}`,
	} {
		if advice := c.text(call, true); strings.Contains(advice, "--") {
			t.Errorf("%s names a flag: %s", call, advice)
		}
	}

	c.want(`session_exec {"name":"s","command":"cd /usr && test -t 0 && pwd; cat","pty":true,"until_input":true}`, `"reason":"input".*\n/usr\z`)
	c.want(`session_send {"pane":"s","idle_seconds":0.05}`, `"reason":"idle_timeout".*\z`)
}

func TestMCPAnswersAMalformedLineAndGoesOn(t *testing.T) {
	t.Parallel()
	cmd := rig.New(t).Command("mytty", "mcp")
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	rig.Must(t, cmd.Start())
	replies := bufio.NewReader(stdout)
	for _, c := range [][2]string{
		{`{"jsonrpc":`, `"id":null,"error":{"code":-32700`}, {"\r\n[5]", `"code":-32600`}, {`{"a":1}`, `"code":-32600`},
		{`{"jsonrpc":"2.0","id":7,"method":"ping"}` + "\r", `"id":7,"result"`},
	} {
		_, err := io.WriteString(stdin, c[0]+"\n")
		rig.Must(t, err)
		reply, err := replies.ReadString('\n')
		rig.Must(t, err)
		check.Match(t, reply, c[1])
	}
	stdin.Close()
	rig.Must(t, cmd.Wait())
}
