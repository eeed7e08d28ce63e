package markup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

func dump(d *markup.Document) (string, error) {
	var children strings.Builder
	text, err := d.Content(func(e markup.Element) error {
		inside, err := dump(d)
		fmt.Fprintf(&children, "%s%v(%s)", e.Name, e.Attributes, inside)
		return err
	})
	return children.String() + text, err
}

func TestContent(t *testing.T) {
	for text, want := range map[string]string{
		`<a x = 'p>"' n:y="&lt;&#65;&#x42;"><n:b z="1"/>t</a >`:                 `a[{x p>"} {y <AB}](b[{z 1}]()t)`,
		`<a>1<!-- <b> -->2<![CDATA[<&>]]><?c <d>?>&amp;</a>`:                    `a[](12<&>&)`,
		`<?xml version="1.0"?><!DOCTYPE a SYSTEM "b>" [<!ENTITY c "<d>">]><a/>`: `a[]()`,
		`<!DOCTYPE a [<!-- it's ] --><!ELEMENT a EMPTY>]><a/>`:                  `a[]()`,
		`<a>&nbsp;</a>`: ":1:4: malformed XML: invalid character entity &nbsp",
		`<a x="1<b/>`:   ":1:8: malformed XML: expected the closing quote, found '<'",
		`<a x/>`:        ":1:5: malformed XML: expected '=', found '/'",
		`<a><!-- </a>`:  ":1:4: malformed XML: <!-- is not closed by -->",
		`<a x="1"`:      ":1:9: the file ends inside a tag; it may be truncated",
		`</a>`:          ":1:1: </a> closes nothing",
	} {
		got, err := dump(&markup.Document{File: &source.File{Text: text}})
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "\n")
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
