package source

// maxWarnings keeps reading linear, since locating a warning scans the text before it.
const maxWarnings = 20

// Warnings collects the first warnings about a file and counts the rest.
type Warnings struct {
	File    *File
	kept    []*Diagnostic
	omitted int
}

// Add records a warning about the text at an offset.
func (w *Warnings) Add(at Offset, format string, args ...any) {
	if len(w.kept) == maxWarnings {
		w.omitted++
		return
	}
	w.kept = append(w.kept, w.File.At(at, format, args...))
}

// List returns the warnings. If some were left out, the last one says how many.
func (w *Warnings) List() []*Diagnostic {
	if w.omitted == 0 {
		return w.kept
	}
	return append(w.kept[:maxWarnings:maxWarnings], w.File.Whole("further warnings not shown: %d", w.omitted))
}

// Whole describes something that no one position in the file is at fault for.
func (f *File) Whole(format string, args ...any) *Diagnostic {
	return &Diagnostic{File: f.Name, Message: message(format, args...)}
}
