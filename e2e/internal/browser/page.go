package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A Device is a size, and whether it is worked by touch.
type Device struct {
	Name          string
	Width, Height int64
	IsPhone       bool
}

// The devices that the page is tested on.
var (
	Phone   = Device{"phone", 390, 844, true}
	Desktop = Device{"desktop", 1280, 800, false}
)

// A Page is one tab in a browser of its own. Any exception or breach of the content policy fails the test.
type Page struct {
	r      *rig.Rig
	ctx    context.Context
	device Device
}

// Open skips the test if there is no Chromium.
func Open(r *rig.Rig, device Device, link string) *Page {
	r.T.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(rig.Need(r.T, "chromium")), chromedp.UserDataDir(r.Home+"/"+device.Name), chromedp.NoInheritEnv, chromedp.Env(r.Env...),
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-crash-reporter", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// The certificates are the tests' own, and a headless browser has no mouse unless it is told so.
		chromedp.IgnoreCertErrors, chromedp.Flag("blink-settings", "primaryPointerType=4,availablePointerTypes=4"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	p := &Page{r: r, ctx: ctx, device: device}
	console, listened := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(listened)
		for message, err := range console {
			if err == nil && (message.IsException() || message.Source == "security") {
				r.T.Errorf("in the page: %s", message)
			}
		}
	}()
	r.T.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		release()
		<-listened
	})
	var traits []chromedp.EmulateViewportOption
	if device.IsPhone {
		traits = append(traits, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	p.do(chromedp.EmulateViewport(device.Width, device.Height, traits...), chromedp.Navigate(link))
	return p
}

func (p *Page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.r.T.Helper()
	rig.Must(p.r.T, chromedp.Do(p.ctx, steps...))
}

func call[Params, Result any](p *Page, command cdp.Command[Params, Result], params Params) {
	p.r.T.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	rig.Must(p.r.T, err)
}

// Eval returns the value of JavaScript, as text.
func (p *Page) Eval(script string) string {
	p.r.T.Helper()
	value, err := p.eval(script)
	rig.Must(p.r.T, err)
	return value
}

func (p *Page) eval(script string) (string, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")"))
}

// Await waits until the value of JavaScript matches a pattern.
func (p *Page) Await(script, pattern string) {
	p.r.T.Helper()
	check.Eventually(p.r.T, func() error {
		value, err := p.eval(script)
		if err != nil {
			return err
		}
		return check.Matches(value, pattern)
	})
}

// Expect waits for text that can be seen.
func (p *Page) Expect(pattern string) {
	p.r.T.Helper()
	p.Await("document.body.innerText", pattern)
}

// Place waits for a control that is shown and ready, by the start of its label, and returns its middle.
func (p *Page) Place(label string) (x, y float64) {
	p.r.T.Helper()
	script := fmt.Sprintf(`(() => {
		const all = [...document.querySelectorAll("a, button, label, textarea, [role=region]")]
		const found = all.find((e) => (e.ariaLabel ?? e.textContent).startsWith(%q) && e.checkVisibility())
		if (!found || found.matches(":disabled, .settling .settles")) return "no control " + %[1]q + " in: " + document.body.innerText
		found.scrollIntoView({ block: "nearest" })
		const box = found.getBoundingClientRect()
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2)
	})()`, label)
	check.Eventually(p.r.T, func() error {
		place, err := p.eval(script)
		if _, notThere := fmt.Sscan(place, &x, &y); notThere != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		return nil
	})
	return x, y
}

// TapAt touches or clicks whatever is there.
func (p *Page) TapAt(x, y float64) {
	p.r.T.Helper()
	if p.device.IsPhone {
		p.do(chromedp.TapXY(x, y))
	} else {
		p.do(chromedp.MouseClickXY(x, y))
	}
}

// Tap uses controls in turn.
func (p *Page) Tap(labels ...string) {
	p.r.T.Helper()
	for _, label := range labels {
		p.TapAt(p.Place(label))
	}
}

// Press presses keys, such as "a" or "ctrl+ArrowUp", by the names that a page hears.
func (p *Page) Press(chords ...string) {
	p.r.T.Helper()
	for _, chord := range chords {
		names := strings.Split(chord, "+")
		event := input.DispatchKeyEventParams{Type: "keyDown", Key: names[len(names)-1]}
		for _, modifier := range names[:len(names)-1] {
			event.Modifiers |= map[string]int64{"alt": 1, "ctrl": 2, "shift": 8}[modifier]
		}
		event.WindowsVirtualKeyCode = map[string]int64{"Tab": 9, "Enter": 13}[event.Key]
		if len(chord) == 1 {
			event.Text = chord
		} else if chord == "Enter" {
			event.Text = "\r"
		}
		call(p, input.DispatchKeyEvent, event)
		event.Type = "keyUp"
		call(p, input.DispatchKeyEvent, event)
	}
}

// Insert gives text with no key, as a phone's keyboard does.
func (p *Page) Insert(text string) { call(p, input.InsertText, input.InsertTextParams{Text: text}) }

// Compose spells a word in an input method, and converts it with Return.
func (p *Page) Compose(spelling, word string) {
	call(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: spelling, SelectionStart: 1, SelectionEnd: 1})
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", WindowsVirtualKeyCode: 229})
	p.Insert(word)
}

// Photograph saves the page, light and dark, in the folder that MYTTY_TEST_PICTURES names.
func (p *Page) Photograph(name string) {
	folder := os.Getenv("MYTTY_TEST_PICTURES")
	if folder == "" {
		return
	}
	p.Await(`document.querySelector(".settling")`, "^null$")
	for _, scheme := range []string{"dark", "light"} {
		call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		rig.Must(p.r.T, err)
		rig.Must(p.r.T, os.WriteFile(filepath.Join(folder, name+"-"+p.device.Name+"-"+scheme+".png"), picture, 0o644))
	}
}
