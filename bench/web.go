package main

// The web gateway. What a person sees is timed in Chromium, and what a viewer costs with a bare WebSocket.

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"

	"github.com/mytty-go/mytty/ctl"
)

func (m *mytty) serveWeb() (link *url.URL, pid int, stop func()) {
	cmd := m.command(m.server, "web")
	stdout := must(cmd.StdoutPipe())
	check(cmd.Start())
	var first struct{ URL string }
	check(json.NewDecoder(stdout).Decode(&first))
	return must(url.Parse(first.URL)), cmd.Process.Pid, func() {
		check(cmd.Process.Signal(os.Interrupt))
		check(cmd.Wait())
	}
}

// webRequest times an agent's report until the frame after the one that draws its card.
func webRequest(s subject) []float64 {
	m, reports := s.(*mytty), s.place().gate()
	m.open("agent", "exec cat "+string(reports))
	agent := must(os.OpenFile(string(reports), os.O_WRONLY, 0))
	defer agent.Close()
	link, _, stop := m.serveWeb()
	defer stop()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(must(exec.LookPath("chromium"))), chromedp.Env("HOME="+m.dir),
		chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	page, _ := chromedp.NewContext(allocator)
	check(chromedp.Do(page, chromedp.Navigate(link.String())))
	eval := func(script string) float64 {
		return must(chromedp.Run(page, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise)))
	}
	var times []float64
	for range 15 {
		must(agent.WriteString("\x1b]7501;state=working\a"))
		time.Sleep(settling)
		eval(`window.shown = new Promise((resolve) => new MutationObserver(() => document.querySelector("article") &&
			requestAnimationFrame(() => setTimeout(() => resolve(Date.now())))).observe(document.querySelector(".cards"), { childList: true })); 0`)
		asked := time.Now().UnixMilli()
		must(agent.WriteString("\x1b]7501;state=blocked:kind=permission\a"))
		times = append(times, eval("shown")-float64(asked))
	}
	return []float64{median(times), eval(`performance.getEntries().reduce((sum, file) => sum + (file.transferSize ?? 0), 0) / 1000`)}
}

// watchOnWeb opens a pane and asks the gateway for its screens.
func (m *mytty) watchOnWeb(link *url.URL, script string) (conn *websocket.Conn, paneID string) {
	ctx := context.Background()
	var opened ctl.NewPane
	check(json.Unmarshal([]byte(m.ctl("new-tab", "--size", fmt.Sprint(cols, "x", rows), "--", "sh", "-c", script)), &opened))
	conn, _, err := websocket.Dial(ctx, "ws://"+link.Host+"/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://" + link.Host}}})
	check(err)
	conn.SetReadLimit(-1)
	check(conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"secret":%q}`, link.Fragment)))
	check(conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"watch":%q}`, opened.PaneID)))
	return conn, opened.PaneID
}

func webCost(colouredFile func() string) func(subject) []float64 {
	return func(s subject) (figures []float64) {
		m, ctx := s.(*mytty), context.Background()
		m.open("stays", "exec cat")
		link, pid, stop := m.serveWeb()
		defer stop()
		flood := "while :; do cat " + colouredFile() + "; done"
		for _, script := range []string{"exec yes", flood} {
			conn, paneID := m.watchOnWeb(link, script)
			const span = 5 * time.Second
			watching, cancel := context.WithTimeout(ctx, span)
			received := 0
			for {
				_, message, err := conn.Read(watching)
				if watching.Err() != nil {
					break
				}
				check(err)
				received += len(message)
				_ = conn.Write(watching, websocket.MessageText, []byte(`{"painted":true}`))
			}
			cancel()
			m.ctl("close-pane", paneID)
			figures = append(figures, float64(received)/1000/span.Seconds())
		}
		before := residentMB(pid)
		stalled, _ := m.watchOnWeb(link, flood)
		defer func() { _ = stalled.CloseNow() }()
		time.Sleep(20 * time.Second)
		return append(figures, residentMB(pid)-before, residentMB(pid))
	}
}
