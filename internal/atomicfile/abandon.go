package atomicfile

import (
	"os"
	"sync"
)

// unfinished is global because an exit is: it cuts off every write, whoever began it.
var unfinished = temporaries{files: map[string]*os.File{}}

type temporaries struct {
	mu    sync.Mutex
	files map[string]*os.File // by path
}

func (t *temporaries) create(path string) (*os.File, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		t.files[path] = file
	}
	return file, err
}

func (t *temporaries) forget(path string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.files, path)
}

// Abandon is for a process that is about to exit. It removes the temporary files of the writes in progress.
// After it, no write to a regular file begins or returns.
func Abandon() {
	unfinished.mu.Lock()
	for path, file := range unfinished.files {
		file.Close() // Windows removes no open file
		os.Remove(path)
	}
}
