// Package browser lets tests use a local page in headless Chromium. Only tests import it.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience ends a test that waits for an element which never comes.
const patience = 3 * time.Minute

// Page is a tab that shows a local file. Its methods end the test when they fail.
type Page struct {
	t   testing.TB
	ctx context.Context

	mu     sync.Mutex
	faults []string
}

// Open starts Chromium on a file, or skips the test if there is none on PATH.
// The test fails if a page has a script error, opens a dialog or asks for anything but itself.
func Open(t testing.TB, file string) *Page {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	// The defaults are headless, with a fresh profile, and without first run, sync or background networking.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	p := &Page{t: t}
	ctx, stopWaiting := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(p.observe))
	p.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopWaiting()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, fault := range p.faults {
			t.Error(fault)
		}
	})
	p.Resize(1280, 800)
	p.Load(file)
	return p
}

func (p *Page) observe(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		p.faults = append(p.faults, fmt.Sprint("script error: ", &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			p.faults = append(p.faults, "browser error: "+e.Entry.Text)
		}
	case *page.EventJavascriptDialogOpening:
		p.faults = append(p.faults, "dialog: "+e.Message)
		go func() { // an open dialog would block the test, which has failed already
			_, _ = chromedp.Call(p.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		}()
	case *network.EventRequestWillBeSent:
		address := e.Request.URL
		itself := address == e.DocumentURL && strings.HasPrefix(address, "file:")
		if !itself && !strings.HasPrefix(address, "data:") && !strings.HasPrefix(address, "blob:") {
			p.faults = append(p.faults, "request: "+address)
		}
	}
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Load shows another file, which is much quicker than another Open.
func (p *Page) Load(file string) {
	p.t.Helper()
	path, err := filepath.Abs(file)
	p.must(err)
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	p.must(chromedp.Do(p.ctx, chromedp.Navigate(address.String())))
}

// Click clicks the first element that a CSS selector finds, once it is visible.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.Click(chromedp.CSS(selector))))
}

// Press types keys. Package github.com/chromedp/chromedp/kb names the special ones.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.KeyEvent(keys)))
}

// Resize sets the size of the window, in CSS pixels.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.EmulateViewport(width, height)))
}

// Prefer sets a media feature, such as prefers-color-scheme to dark, in place of the last one.
func (p *Page) Prefer(feature, value string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: feature, Value: value}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	p.must(err)
}

// Evaluate returns the value of a JavaScript expression. It waits for a promise.
func Evaluate[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}
