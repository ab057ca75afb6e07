package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/browser"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// These run one at a time, since a browser is heavy.

const screenText = `[...document.querySelectorAll(".sheet > :not([hidden]) > .row")].map((row) => row.textContent).join("\n")`

func TestTheInboxOnAPhone(t *testing.T) {
	r := rig.New(t)
	first, second := openAgent(r, "first"), openAgent(r, "second")
	p := browser.Open(r, browser.Phone, browser.StartGateway(r).Link)
	p.Expect("Nothing needs you")
	check.Equal(t, p.Eval("location.hash"), "#/inbox")

	const markup = `<img src=x onerror="document.title='run'">`
	first.ask(markup + " \u202e削除")
	second.ask("rm -rf /")
	p.Await("document.title", `^\(2\) mytty$`)
	p.Expect(`(?s)first.*needs approval.*` + markup + ` <U\+202E>削除.*second`)
	p.Photograph("inbox")

	// The page taps again for us, at the very moment that the second card takes the place of the first.
	x, y := p.Place("Approve")
	p.Eval(fmt.Sprintf(`new MutationObserver((_, observer) => {
		if (document.querySelectorAll("article").length !== 1) return
		observer.disconnect()
		const under = document.elementFromPoint(%f, %f)
		under.click()
		window.tapped = under.closest("article").ariaLabel
		document.querySelector("article .main").click()
	}).observe(document.querySelector(".cards"), { childList: true })`, x, y))
	p.TapAt(x, y)
	p.TapAt(x, y)
	first.expectKeys("y")
	first.work()
	p.Await("window.tapped", "second")
	p.Tap("Deny")
	second.expectKeys("n")
	second.work()
	first.expectNoMoreKeys("y")

	first.finish()
	p.Expect(`(?s)first.*done`)
	p.Await("document.title", `^mytty$`)
	p.Tap("Dismiss")
	p.Expect("Nothing needs you")
	p.Tap("Projects")
	p.Expect(`(?s)default.*first.*done.*second.*running`)
}

func TestAPaneOnAPhone(t *testing.T) {
	r := rig.New(t)
	a := openAgent(r, "pane")
	a.finish()
	size := func() string {
		p := r.Pane(a.id)
		return fmt.Sprint(p.Cols, p.Rows)
	}
	before := size()
	p := browser.Open(r, browser.Phone, browser.StartGateway(r).Link)
	const overflows = `document.querySelector(".terminal").scrollWidth > innerWidth`
	r.Open("--name", "too wide to fit", "--size", "200x40")
	p.Tap("Projects", "too wide to fit")
	p.Await(overflows, "true")
	p.Tap("Inbox", "Open the pane")
	for i := range 600 {
		a.print(fmt.Sprint("line ", i, "\r\n"))
	}
	link := func(target, text string) string { return "\033]8;;" + target + "\007" + text + "\033]8;;\007 " }
	const bar = "\033[31m|\033[m\r\n"
	a.print("0123456789" + bar + "日本語ｱ👩‍💻é" + bar + "\033[1m┏━━✓━━▶━━┓\033[m" + bar + "<b>bold</b> " +
		link("https://example.com/a", "web") + link("javascript:alert(1)", "script") + link("file:///etc/passwd", "file") + "\033[48;5;202mend\033[m")
	p.Await(screenText, "<b>bold</b> web script file end")
	check.Equal(t, p.Eval(`[...document.querySelectorAll(".terminal a, .terminal b")].map((a) => a.href + " " + a.rel)`), "https://example.com/a noopener noreferrer")
	const bars = `[...document.querySelectorAll(".live span")].filter((s) => s.textContent === "|")`
	check.Equal(t, p.Eval(bars+`.map((s) => getComputedStyle(s).color).join() + new Set(`+bars+`.map((s) => s.offsetLeft)).size`), strings.Repeat(",rgb(240, 113, 107)", 3)[1:]+"1")
	p.Await(overflows, "false")
	p.Photograph("fitted")
	p.Tap("Fit to width")
	p.Await(overflows, "true")
	p.Photograph("true-size")

	p.Tap("History")
	p.Await(screenText, `(?s)\Aline [1-9]\d*\n.*line 599`)
	p.Tap("Earlier")
	p.Await(screenText, `\Aline 0\n`)
	p.Tap("Live", "Text")
	p.Compose("にほん", "日本")
	p.Tap("Escape", "Up", "Ctrl")
	p.Insert("A")
	a.expectKeys("\033\033[A\001")
	p.Tap("Tab")
	a.expectKeys("\033\033[A\001日本\t")
	p.Await(`document.activeElement.value`, `\A\z`)
	p.Insert("ls")
	p.Press("Enter")
	a.expectKeys("\033\033[A\001日本\tls\r")
	check.Equal(t, size(), before)
	check.Equal(t, r.Status().Clients, 0)
}

func TestAKeyboardAloneWorksTheDesktopPage(t *testing.T) {
	r := rig.New(t)
	a := openAgent(r, "pane")
	a.ask("make")
	r.Write("notes.txt", "")
	r.Open("--name", "vim", "--", rig.Need(t, "vim"), "-n", "-u", "NONE", "notes.txt")
	p := browser.Open(r, browser.Desktop, browser.StartGateway(r).Link)
	tabTo := func(label string) {
		p.Place(label)
		for range 20 {
			if p.Press("Tab"); strings.HasPrefix(p.Eval("document.activeElement.textContent"), label) && p.Eval("document.activeElement.tagName") != "BODY" {
				p.Press("Enter")
				return
			}
		}
		t.Fatal("Tab never reaches", label)
	}
	tabTo("Approve")
	a.expectKeys("y")
	a.work()
	tabTo("pane")
	p.Await("document.activeElement.ariaLabel", "^Keys go straight")
	a.print("\033[?1h\033[?2004hready")
	p.Await(screenText, "ready")
	p.Press("a", "Tab", "shift+Tab", "ctrl+c", "alt+b", "ArrowUp", "PageDown", "F1", "Backspace", "Enter")
	p.Compose("ni", "你")
	p.Eval(`(() => { const clipboardData = new DataTransfer(); clipboardData.setData("text", "one\ntwo")
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData })) })()`)
	a.expectKeys("ya\t\033[Z\003\033b\033OA\033[6~\033OP\x7f\r你\033[200~one\ntwo\033[201~")
	p.Press("F6")
	check.Match(t, p.Eval("document.activeElement.ariaLabel"), "^Text")
	check.Equal(t, p.Eval(`[...document.querySelectorAll("a, button, textarea, nav")].filter((e) => !/\w/.test(e.ariaLabel ?? e.textContent)).length`), "0")

	p.Tap("vim")
	p.Await(screenText, "notes.txt")
	p.Press("i")
	p.Compose("せかい", "世界")
	p.Press("Escape")
	p.Await(screenText, "^世界")
	p.Photograph("vim")
	p.Tap("Text")
	p.Insert(":w")
	p.Tap("Send")
	check.Eventually(t, func() error { return check.Same(r.Run("cat", "notes.txt").Stdout, "世界\n") })
}

func TestThePageSaysWhenItIsOfflineAndComesBack(t *testing.T) {
	r := rig.New(t)
	a := openAgent(r, "pane")
	proxy, address := httptest.NewUnstartedServer(nil), localAddress(t)
	proxy.Config.Handler = http.StripPrefix("/agents", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}))
	proxy.StartTLS()
	defer proxy.Close()
	flags := []string{"--listen", address, "--url", proxy.URL + "/agents"}
	gateway := browser.StartGateway(r, flags...)
	p := browser.Open(r, browser.Desktop, gateway.Link)
	p.Tap("pane")
	r.KillServer()
	a.print("after the kill")
	p.Await(screenText, "after the kill")
	p.Eval("(window.isOld = true) && location.reload()")
	p.Await("window.isOld", "^undefined$")
	p.Await(screenText, "after the kill")

	// As after a sleep, the link is open and says nothing.
	r.Pause(gateway.PID)
	p.Eval(`document.dispatchEvent(new Event("visibilitychange"))`)
	p.Expect("Offline")
	p.Tap("Text")
	p.Insert("kept")
	p.Tap("Send")
	p.Expect("not sent")
	p.Photograph("offline")
	a.ask("meanwhile")
	rig.Must(t, syscall.Kill(gateway.PID, syscall.SIGCONT))
	p.Await("document.title", `^\(1\) mytty$`)
	p.Tap("Send")
	a.expectKeys("kept\r")

	r.Run("mytty", "server", "stop")
	p.Expect("The server is away")
	r.Open("--name", "newcomer")
	p.Expect(`(?s)newcomer.*This pane has closed`)
	gateway.Stop()
	next := browser.StartGateway(r, append(flags, "--read-only")...)
	p.Expect("not valid any more")
	p.Eval(fmt.Sprintf("location = %q", next.Link))
	p.Expect("read-only")
	p.Tap("newcomer")
	p.Await(screenText, `\$`)
	check.Equal(t, p.Eval(`[...document.querySelectorAll("textarea, .keys")].some((e) => e.checkVisibility())`), "false")
}
