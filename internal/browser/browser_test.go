package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFaultsAreNoticed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a page.html")
	html := `<!doctype html><button onclick="alert('hello'); new Image().src = 'other.png'; missing()">go</button>
		<script>onkeydown = event => document.title = event.key</script>`
	if err := os.WriteFile(file, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	p := Open(t, file)
	p.Press("k")
	if title := Evaluate[string](p, "document.title"); title != "k" || len(p.faults) > 0 {
		t.Fatalf("title %q, faults %q", title, p.faults)
	}
	p.Click("button")
	Evaluate[bool](p, "new Promise(done => Object.assign(new Image(), {onerror: () => done(true), src: 'other.png'}))")
	p.Load(file)
	p.mu.Lock()
	defer p.mu.Unlock()
	faults := strings.Join(p.faults, "\n")
	p.faults = nil
	for _, want := range []string{"dialog: hello", "request: file:", "missing is not defined"} {
		if !strings.Contains(faults, want) {
			t.Errorf("%q is not among\n%s", want, faults)
		}
	}
}
