package source

// Class is a set of bytes, tabulated for the inner loop of a scanner.
type Class [256]bool

// NewClass returns the bytes that pass a test.
func NewClass(belongs func(byte) bool) *Class {
	var c Class
	for b := range c {
		c[b] = belongs(byte(b))
	}
	return &c
}

// Prefix returns the longest start of a text that lies in the class.
func (c *Class) Prefix(text string) string {
	n := 0
	for n < len(text) && c[text[n]] {
		n++
	}
	return text[:n]
}

// Spells reports whether a text is made of one or more bytes of the class.
func (c *Class) Spells(text string) bool { return text != "" && len(c.Prefix(text)) == len(text) }

var wordBytes = NewClass(IsWordByte)

// Word returns the ASCII letters, digits and underscores at the start of a text.
func Word(text string) string { return wordBytes.Prefix(text) }

// IsWordByte reports whether b is an ASCII letter, a digit or an underscore.
func IsWordByte(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || IsDigit(b) || b == '_' }
