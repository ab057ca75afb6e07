package web

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/ctl/ptytest"
	"github.com/mytty-go/mytty/e2e/internal/browser"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A caller speaks to the gateway with no browser.
type caller struct {
	t    *testing.T
	ctx  context.Context
	conn *websocket.Conn
}

type news struct {
	Workspace *struct {
		Panes []struct {
			Agent struct {
				Request int
				Since   string
			}
		}
	}
	Reply *struct{ Error string }
}

func parse(t *testing.T, link string) *url.URL {
	parsed, err := url.Parse(link)
	rig.Must(t, err)
	return parsed
}

// knock returns the status of a request for the WebSocket.
func knock(t *testing.T, address, host, origin string) (caller, int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	conn, response, err := websocket.Dial(ctx, "ws://"+address+"/socket", &websocket.DialOptions{Host: host, HTTPHeader: http.Header{"Origin": {origin}}})
	if response == nil {
		t.Fatal(err)
	}
	if conn != nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return caller{t, ctx, conn}, response.StatusCode
}

func enter(t *testing.T, link, secret string) caller {
	address := parse(t, link).Host
	c, _ := knock(t, address, address, "http://"+address)
	c.say(`{"secret":%q}`, secret)
	return c
}

func (c caller) say(format string, args ...any) {
	rig.Must(c.t, c.conn.Write(c.ctx, websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

func (c caller) hear(isWanted func(news) bool) news {
	for {
		var n news
		_, message, err := c.conn.Read(c.ctx)
		rig.Must(c.t, err)
		rig.Must(c.t, json.Unmarshal(message, &n))
		if isWanted(n) {
			return n
		}
	}
}

func isWorkspace(n news) bool { return n.Workspace != nil }
func isReply(n news) bool     { return n.Reply != nil }

// expectHangUp fails if anything is said first.
func (c caller) expectHangUp(want websocket.StatusCode) {
	c.t.Helper()
	_, message, err := c.conn.Read(c.ctx)
	check.Equal(c.t, string(message), "")
	check.Equal(c.t, websocket.CloseStatus(err), want)
	rig.Must(c.t, c.ctx.Err())
}

func TestOnlyThisRunsSecretGetsIn(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	a := openAgent(r, "a")
	link, other := browser.StartGateway(r).Link, browser.StartGateway(r).Link
	check.Match(t, link, `^http://127\.0\.0\.1:\d+/#`)
	address, secret := parse(t, link).Host, parse(t, link).Fragment
	bits, err := base64.RawURLEncoding.DecodeString(secret)
	rig.Must(t, err)
	check.Equal(t, len(bits), 32)

	silent, _ := knock(t, address, address, "http://"+address)
	for _, guess := range []string{"", secret[:len(secret)-1], secret + "A", parse(t, other).Fragment} {
		enter(t, link, guess).expectHangUp(4001)
	}
	hasty, _ := knock(t, address, address, "http://"+address)
	hasty.say(`{"type":{"pane":%q,"text":"x"}}`, a.id)
	hasty.expectHangUp(4001)
	enter(t, link, strings.Repeat("x", 2000)).expectHangUp(websocket.StatusMessageTooBig)
	silent.expectHangUp(-1)

	enter(t, link, secret).hear(isWorkspace)
	a.expectNoMoreKeys("")
	check.Equal(t, r.Run("grep", "-rqF", "-e", secret, r.Home).Code, 1)
}

// localAddress is for a gateway whose link is its --url.
func localAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(t, err)
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func TestHostAndOriginAreChecked(t *testing.T) {
	t.Parallel()
	r, address := rig.New(t), localAddress(t)
	link := browser.StartGateway(r, "--listen", address, "--url", "https://Box.example:443/mytty").Link
	check.Match(t, link, `^https://Box\.example/mytty/#`)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{address, "http://" + address, 101},
		{"localhost:9000", "http://localhost:9000", 101}, // a tunnel
		{"box.example", "https://box.example", 101},
		{address, "https://box.example", 101},
		{address, "", 403},
		{address, "null", 403},
		{address, "http://127.0.0.1:1", 403},
		{address, "https://other.example", 403},
		{"box.example", "https://box.example:8443", 403},
		{"box.example", "http://box.example", 403},
		{"other.example", "http://other.example", 403},
		{"127.0.0.1.other.example", "http://127.0.0.1.other.example", 403},
	} {
		if _, got := knock(t, address, c.host, c.origin); got != c.want {
			t.Errorf("Host %q and Origin %q gave %d", c.host, c.origin, got)
		}
	}
	for _, c := range []struct {
		method, host, path string
		want               int
	}{{"GET", address, "/", 200}, {"GET", "other.example", "/", 403}, {"POST", address, "/", 405}, {"GET", address, "/web.go", 404}} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, "http://"+address+c.path, nil)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		rig.Must(t, err)
		response.Body.Close()
		check.Equal(t, response.StatusCode, c.want)
		check.Match(t, response.Header.Get("Content-Security-Policy"), `^default-src 'none'; script-src 'self';.*frame-ancestors 'none'`)
	}
}

// certificate writes one for 127.0.0.1, and returns a client that trusts it.
func certificate(r *rig.Rig) *http.Client {
	server := httptest.NewTLSServer(nil)
	server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	rig.Must(r.T, err)
	r.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	r.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return server.Client()
}

func TestAnythingButLoopbackNeedsTLS(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	client := certificate(r)
	for flags, want := range map[string]string{
		"--listen 0.0.0.0:0": "needs TLS", "--listen :0": "needs TLS", "--listen [::]:0 --url https://box.example": "needs TLS",
		"--listen 7681": "HOST:PORT", "--cert cert.pem": "go together", "--cert key.pem --key cert.pem": "cannot use --cert",
		"--url http://box.example": "https://", "--url box.example": "such as", "--url https://box.example/#x": "such as", "--host box": "ssh -L",
	} {
		refused := r.Run("mytty", append([]string{"web"}, strings.Fields(flags)...)...)
		check.Equal(t, refused.Code, 1)
		check.Match(t, refused.Stdout+refused.Stderr, `\Amytty: .*`+want)
	}
	link := browser.StartGateway(r, "--cert", "cert.pem", "--key", "key.pem").Link
	check.Match(t, link, `^https://127\.0\.0\.1:`)
	response, err := client.Get(link)
	rig.Must(t, err)
	response.Body.Close()
	check.Equal(t, response.StatusCode, 200)
	check.Equal(t, response.TLS.Version, tls.VersionTLS13)
	response, err = http.Get(strings.Replace(link, "https", "http", 1))
	rig.Must(t, err)
	response.Body.Close()
	check.Equal(t, response.StatusCode, 400)
}

func TestReadOnlyIsTheGatewaysRule(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	a := openAgent(r, "a")
	a.ask("rm")
	link := browser.StartGateway(r, "--read-only").Link
	c := enter(t, link, parse(t, link).Fragment)
	shown := c.hear(isWorkspace).Workspace.Panes[0].Agent
	for _, ask := range []string{
		`"type":{"pane":%q,"keys":["y"]}`, `"followUp":{"pane":%q,"text":"y"}`,
		fmt.Sprintf(`"answer":{"pane":%%q,"op":"approve","request":%d,"since":%q}`, shown.Request, shown.Since),
	} {
		c.say("{"+ask+"}", a.id)
		check.Equal(t, c.hear(isReply).Reply.Error, "this link only watches")
	}
	c.say(`{"ping":true,"type":{"pane":%q,"keys":["y"]}}`, a.id)
	c.hear(isReply)
	a.expectNoMoreKeys("")
}

func TestMessagesAndConnectionsAreLimited(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	a := openAgent(r, "a")
	link := browser.StartGateway(r).Link
	secret := parse(t, link).Fragment
	var pages []caller
	for i := range 16 {
		pages = append(pages, enter(t, link, secret))
		pages[i].hear(isWorkspace)
	}
	enter(t, link, secret).expectHangUp(4002)
	_ = pages[0].conn.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":{"pane":%q,"text":%q}}`, a.id, strings.Repeat("x", 1<<20)))
	check.Eventually(t, func() error {
		c := enter(t, link, secret)
		_, _, err := c.conn.Read(c.ctx)
		return err
	})
	a.expectNoMoreKeys("")

	// The last of these is hung up on at once, and the first only once it has had its time.
	var strangers []net.Conn
	for range 129 {
		conn, err := net.Dial("tcp", parse(t, link).Host)
		rig.Must(t, err)
		defer conn.Close()
		strangers = append(strangers, conn)
	}
	_, _ = fmt.Fprint(strangers[128], "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
	for _, i := range []int{128, 0} {
		said, _ := io.ReadAll(strangers[i])
		check.Equal(t, string(said), "")
	}
	pages[1].say(`{"ping":true}`)
	check.Equal(t, pages[1].hear(isReply).Reply.Error, "")
}

func TestAnAnswerIsForTheRequestShownAndOnlyOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	a := openAgent(r, "a")
	a.ask("ls")
	link := browser.StartGateway(r).Link
	look := func() (caller, string) {
		c := enter(t, link, parse(t, link).Fragment)
		shown := c.hear(isWorkspace).Workspace.Panes[0].Agent
		return c, fmt.Sprintf(`{"answer":{"pane":%q,"op":"approve","request":%d,"since":%q}}`, a.id, shown.Request, shown.Since)
	}
	c, stale := look()
	a.work()
	a.ask("rm -rf")
	c.say("%s", stale)
	check.Match(t, c.hear(isReply).Reply.Error, "no longer open")

	// The agent shows no sign of the first key, so only the server can know that the second is one too many.
	c, approval := look()
	r.KillServer()
	c.say("%s", approval)
	c.say("%s", approval)
	replies := c.hear(isReply).Reply.Error + c.hear(isReply).Reply.Error
	check.Match(t, replies, "did not react")
	check.Match(t, replies, "no longer open")
	a.expectNoMoreKeys("y")
}

func TestAFollowUpNeverReachesAShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	shell := r.Open()
	link := browser.StartGateway(r).Link
	c := enter(t, link, parse(t, link).Fragment)
	c.say(`{"followUp":{"pane":%q,"text":"touch it"}}`, shell)
	check.Match(t, c.hear(isReply).Reply.Error, "no agent")
	check.Equal(t, rig.Reply[ctl.RunResult](r, "run", shell, "ls").Output, "")
}

func TestATerminalGetsTheLinkAndAQRCode(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	term := ptytest.Start(t, []string{rig.Bin + "/mytty", "web"}, ptytest.Options{Cols: 80, Rows: 24, Env: r.Env, Isolated: true, Timeout: time.Minute})
	term.Expect(`(?s)█▀▀▀▀▀█.*█▀▀▀▀▀█.*█▀▀▀▀▀█.*^http://127.0.0.1:\d+/#\S{43}$.*this machine only`)
	term.Press("ctrl+c")
	check.Equal(t, term.WaitExit(), 0)
}
