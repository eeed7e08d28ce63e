package suite

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/reachsat/reachsat/frontends/source"
)

func decode(file *source.File, into *Suite) error {
	err := toml.NewDecoder(strings.NewReader(strings.ToValidUTF8(file.Text, "?"))).DisallowUnknownFields().Decode(into)
	if err == nil {
		return nil
	}
	cause := plainly(strings.TrimPrefix(err.Error(), "toml: "))
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := strict.Errors[0].Key()
		name := key[len(key)-1]
		return file.At(offsetOf(&strict.Errors[0], file.Text), "there is no key %q here%s", name, hintFor(name))
	} else if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		return file.At(offsetOf(located, file.Text), "%s", cause)
	} else if bad, ok := errors.AsType[*valueError](err); ok {
		if at := regexp.MustCompile(`(?m)= *(` + regexp.QuoteMeta(bad.text) + `)\s*(#|$)`).FindStringSubmatchIndex(file.Text); at != nil {
			return file.At(source.Offset(at[2]), "%v", bad)
		}
	}
	return file.Whole("%s", cause)
}

// hintFor says where a key belongs, or which one may be meant.
func hintFor(key string) string {
	keys := keysOf(reflect.TypeFor[Suite]())
	switch {
	case slices.Contains(keysOf(reflect.TypeFor[Tool]()), key):
		return "; it belongs under [[tool]]"
	case slices.Contains(keysOf(reflect.TypeFor[Table]()), key):
		return "; it belongs in expected = { ... }"
	case slices.Contains(keys, key):
		return "; it belongs above the first [[group]] or [[tool]]"
	}
	return source.Suggest(key, slices.Values(keys))
}

// plainly rewords the decoder's complaint about a type, which speaks of Go.
func plainly(cause string) string {
	match := regexp.MustCompile(`^cannot decode TOML ([\w ]+) into .*?(\S+)$`).FindStringSubmatch(cause)
	if match == nil {
		return cause
	}
	switch strings.TrimPrefix(match[2], "[]") {
	case "int", "uint16":
		return "expected a list of numbers, such as [1, 2]"
	case "string":
		if match[2] != "string" {
			return `expected a list of strings, such as ["program", "{model}"]`
		}
		return "expected a string"
	}
	return "the key takes no such " + match[1]
}

// offsetOf converts the position of an error, whose column counts bytes.
func offsetOf(err *toml.DecodeError, text string) source.Offset {
	line, column := err.Position()
	lines := strings.SplitAfterN(text, "\n", max(line, 1))
	return source.Offset(min(len(text), len(text)-len(lines[len(lines)-1])+max(column-1, 0)))
}

// blame places an error at a string of the suite's file. A value from elsewhere has no place.
func (s *Suite) blame(value string, err error) error {
	for _, quote := range []string{`"`, `'`} {
		if at := strings.Index(s.file.Text, quote+value+quote); at >= 0 {
			return s.file.At(source.Offset(at), "%v", err)
		}
	}
	return err
}

// refuse aborts planning because of a value.
func (s *Suite) refuse(value, format string, args ...any) {
	source.Abort(s.blame(value, fmt.Errorf(format, args...)))
}

// keysOf returns the keys that a type has in TOML, at any depth.
func keysOf(t reflect.Type) (keys []string) {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if key := field.Tag.Get("toml"); key != "" {
			keys = append(append(keys, key), keysOf(field.Type)...)
		} else if field.Anonymous {
			keys = append(keys, keysOf(field.Type)...)
		}
	}
	return keys
}
