package source

import "strconv"

// Number converts decimal text, found at an offset, to a number from least to most.
// The error calls the number what.
func Number[N ~int32 | ~int64](f *File, at Offset, text, what string, least, most N) (N, error) {
	if len(text) == 1 && IsDigit(text[0]) && least <= N(text[0]-'0') && N(text[0]-'0') <= most { // as most are
		return N(text[0] - '0'), nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < int64(least) || n > int64(most) {
		return 0, f.At(at, "%s must be a whole number from %d to %d, not %q", what, least, most, Clip(text))
	}
	return N(n), nil
}
