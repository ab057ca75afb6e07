package e2e

import (
	"bufio"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// patient is a rig whose PATH holds only what a test puts in Dir, and so no real agent.
type patient struct{ *rig.Rig }

func newPatient(t *testing.T) patient {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "PATH="+r.Dir)
	return patient{r}
}

// finds checks a report for lines, whose columns are given one space apart, and for the exit code that goes with it.
func (p patient) finds(res rig.Result, lines ...string) {
	p.T.Helper()
	for _, line := range lines {
		check.Match(p.T, res.Stdout, "^"+strings.ReplaceAll(line, " ", " +"))
	}
	code := 0
	if strings.Contains("\n"+res.Stdout, "\nproblem") {
		code = 1
	}
	check.Equal(p.T, res.Code, code)
}

func (p patient) doctor(args ...string) rig.Result {
	return p.Run("mytty", append([]string{"doctor"}, args...)...)
}

func (p patient) files() (paths []string) {
	rig.Must(p.T, filepath.WalkDir(filepath.Dir(p.Home), func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

// listen stands in for a server that gives one reply, or with "" none.
func (p patient) listen(reply string) *net.UnixListener {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: p.Dir + "/other.sock"})
	rig.Must(p.T, err)
	p.T.Cleanup(func() { listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			lines := bufio.NewScanner(conn)
			for lines.Scan() {
				_, _ = fmt.Fprint(conn, reply)
			}
		}
	}()
	return listener
}

func TestDoctorPassesAndChangesNothing(t *testing.T) {
	p := newPatient(t)
	before := p.files()
	res := p.doctor()
	p.finds(res, "ok socket "+p.Socket, "ok server not running", "ok mytty-ctl "+rig.Bin, "ok skills no pointer", "ok config no ", "ok locale not set")
	check.Equal(t, res.Code, 0)
	check.Equal(t, p.files(), before)

	end := p.Wait(p.Open("--", rig.Bin+"/mytty", "doctor"), "--until", "exit")
	p.finds(rig.Result{Stdout: end.Content.Text, Code: *end.ExitCode},
		"ok server version "+ctl.Version, "ok terminal", "ok TERM xterm-256color", "ok colour 24-bit", "ok locale LANG=", "ok nesting", "ok terminfo")
}

func TestDoctorSocket(t *testing.T) {
	p := newPatient(t)
	file := p.Write("open/file", "")
	p.finds(p.doctor("--socket", "new/folder/s"), "ok socket "+p.Dir+"/new/folder/s")
	p.finds(p.doctor("--socket", strings.Repeat("x", 110)), "problem socket .*the limit is")
	p.finds(p.doctor("--socket", file), "problem socket .*is not a socket")
	p.finds(p.doctor("--socket", file+"/s"), "problem socket .*is not a folder")
	rig.Must(t, os.Chmod(p.Dir+"/open", 0o777))
	p.finds(p.doctor("--socket", "open/s"), "warning socket others can write")
	if os.Getuid() == 0 {
		rig.Must(t, os.Chown(p.Dir+"/open", 12345, -1))
		p.finds(p.doctor("--socket", "open/s"), "problem socket .*open belongs to user 12345")
		p.listen("")
		rig.Must(t, os.Chown(p.Dir+"/other.sock", 12345, -1))
		p.finds(p.doctor("--socket", "other.sock"), "problem socket .*sock belongs to user 12345")
	} else {
		rig.Must(t, os.Mkdir(p.Dir+"/closed", 0o500))
		p.finds(p.doctor("--socket", "closed/s"), "problem socket you cannot write")
	}
}

func TestDoctorServer(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ reply, want string }{
		"old":     {`{"version":"0.0.1","protocol":1}` + "\n", `warning server version 0\.0\.1 .*but this is ` + ctl.Version},
		"unsaved": {fmt.Sprintf(`{"version":%q,"protocol":%d,"warning":"the disk is full"}`+"\n", ctl.Version, ctl.Protocol), "warning server the disk is full"},
		"foreign": {"hello\n", "problem server cannot read"},
		"stuck":   {"", "problem server no answer"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPatient(t)
			listener := p.listen(c.reply)
			p.finds(p.doctor("--socket", "other.sock"), c.want)
			listener.SetUnlinkOnClose(false)
			rig.Must(t, listener.Close())
			p.finds(p.doctor("--socket", "other.sock"), "warning server the socket is stale")
		})
	}
}

func TestDoctorAnotherHost(t *testing.T) {
	p := newPatient(t)
	p.Write("ssh", "#!/bin/sh\nfor last; do :; done\nPATH="+rig.Bin+`:/usr/bin:/bin exec sh -c "$last"`)
	p.finds(p.doctor("--host", "box"), "ok server not running on box")
	p.Fails(ctl.ServerNotRunning, "list")
	p.Open()
	p.finds(p.doctor("--host", "box"), "ok server version "+ctl.Version+" on box")
	p.Write("ssh", "#!/bin/sh\necho 'No route to host' >&2; exit 255")
	p.finds(p.doctor("--host", "box"), "problem server .*No route to host")
}

func TestDoctorCtl(t *testing.T) {
	p := newPatient(t)
	alone := p.Home + "/mytty"
	check.Equal(t, p.Run("cp", rig.Bin+"/mytty", alone).Code, 0)
	p.finds(p.Run(alone, "doctor"), "problem mytty-ctl neither beside")
	p.Write("mytty-ctl", "#!/bin/sh\necho mytty-ctl version 0.0.1")
	p.finds(p.Run(alone, "doctor"), `warning mytty-ctl .* is version 0\.0\.1`)
	p.Write("mytty-ctl", "#!/bin/sh\nexit 2")
	p.finds(p.Run(alone, "doctor"), "problem mytty-ctl .* does not run")
}

func TestDoctorTerminal(t *testing.T) {
	p := newPatient(t)
	p.Env = append(p.Env, "TERM=dumb", "LANG=C.UTF-8", "LC_ALL=C", "STY=1.pts")
	p.finds(p.doctor(), "warning terminal", "warning TERM dumb", "warning colour", "warning locale LC_ALL=C,", "warning nesting inside screen")
	p.Write(p.Home+"/terminfo/x/xterm-256color", "damaged")
	p.Env = append(p.Env, "TERM=xterm-256color", "LC_ALL=ja_JP.utf8", "TMUX="+p.Dir+"/tmux,1,0", "TERMINFO="+p.Home+"/terminfo")
	p.finds(p.doctor(), "ok colour 256", "ok locale LC_ALL", "warning nesting inside tmux", "warning terminfo")
}

func TestDoctorFont(t *testing.T) {
	p := newPatient(t)
	if fonts, _ := filepath.Glob("/usr/share/fonts/*/noto/NotoSansCJK*"); fonts == nil && os.Getenv("MYTTY_TEST_ALL") == "" {
		t.Skip("Noto Sans CJK is not installed")
	}
	p.finds(p.doctor(), "ok font")
	// The system's fonts are covered only in a mount namespace of the command's own.
	hidden := p.Run(rig.Need(t, "unshare"), "--map-root-user", "--mount", "/bin/sh", "-c", `"$0" -t tmpfs none /usr/share/fonts && exec "$1" doctor`, rig.Need(t, "mount"), rig.Bin+"/mytty")
	if hidden.Stdout == "" {
		t.Skip("cannot hide the fonts: ", hidden.Stderr)
	}
	p.finds(hidden, "warning font none for CJK")
}

func TestDoctorAgents(t *testing.T) {
	p := newPatient(t)
	p.finds(p.doctor(), "warning claude claude is not on PATH")
	for _, program := range []string{"claude", "gemini", "mine"} {
		p.Write(program, "#!/bin/sh\n: >ran")
	}
	agents := p.Home + "/.config/mytty/agents/"
	p.Write(agents+"mine.toml", `program = "mine"
environment.home = ".mine"
hooks = { file = "plugin", style = "plugin", plugin = '"$MYTTY_CTL_BIN" hook mine' }`)
	p.Write(p.Home+"/.mine/plugin", `"$MYTTY_CTL_BIN" hook mine`)
	p.finds(p.doctor(), "ok claude "+p.Dir, "ok claude hooks not installed", "warning gemini hooks .*integration enable gemini", "ok mine hooks installed")

	p.Write(p.Home+"/.mine/plugin", `"$MYTTY_CTL_BIN" hook old`)
	p.Write(p.Home+"/.claude/settings.json", "{")
	p.Write(agents+"codex.toml", "\nprogramme = 'x'")
	p.finds(p.doctor(), "warning mine hooks .*integration repair mine", "problem claude hooks .*not valid JSON", "problem codex agents/codex.toml: line 2: unknown key programme")
	if _, err := os.Stat(p.Dir + "/ran"); err == nil {
		t.Error("an agent was run")
	}
}

func TestDoctorSkills(t *testing.T) {
	p := newPatient(t)
	p.Run("mytty", "skills", "install")
	p.finds(p.doctor(), "ok skills pointer in .*SKILL.md", "ok skills pointer in .*AGENTS.md")
	p.Write(p.Home+"/.claude/skills/mytty-panes/SKILL.md", "old")
	p.Write(p.Home+"/.codex/AGENTS.md", "<!-- mytty:begin -->")
	p.finds(p.doctor(), "warning skills .*SKILL.md is out of date", "warning skills .*AGENTS.md: .*not one pair")
}

func TestDoctorConfig(t *testing.T) {
	p := newPatient(t)
	for text, want := range map[string]string{
		"prefix = 'C-a'":             "ok config " + p.Home,
		"\nmouse = yes":              "problem config config.toml line 2: ",
		"[theme]\n\nacent = 'red'":   "warning config config.toml line 3: unknown key theme.acent",
		"[keys]\nzomo = 'z'":         "warning config .*keys.zomo",
		"[keys]\nzoom = 'ctrl+nope'": "problem config config.toml line 2: .*nope",
		"shell = 'nosh'":             `problem config the shell "nosh"`,
	} {
		p.Write(p.Home+"/.config/mytty/config.toml", text)
		p.finds(p.doctor(), want)
	}
}
