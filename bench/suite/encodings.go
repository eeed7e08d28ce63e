package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/encode/encodings"
)

// encodings reads "all" as the defaults and then each other value of each key, and KEY=all as each value of one key.
func (p *planner) encodings() (entries []string) {
	for _, entry := range or(p.Encodings, results.Default) {
		if entry != all {
			entries = append(entries, p.expandEncoding(entry)...)
			continue
		}
		entries = append(entries, results.Default)
		for _, key := range encodings.Table() {
			for _, value := range key.Values[1:] {
				entries = append(entries, key.Name+"="+value)
			}
		}
	}
	return entries
}

func (p *planner) expandEncoding(entry string) []string {
	if entry == results.Default {
		return []string{entry}
	}
	entries := []string{""}
	for _, setting := range settingsOf(entry) {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
		values := []string{value}
		table := encodings.Table()
		if i := slices.IndexFunc(table, func(k encodings.Key) bool { return k.Name == name }); i >= 0 && value == all {
			values = table[i].Values
		} else if _, err := new(encodings.Choices).Set(name + "=" + value); err != nil {
			p.refuse(entry, "%v", err)
		}
		var longer []string
		for _, start := range entries {
			for _, value := range values {
				longer = append(longer, strings.TrimPrefix(fmt.Sprintf("%s,%s=%s", start, name, value), ","))
			}
		}
		entries = longer
	}
	return entries
}

func settingsOf(entry string) []string {
	if entry == results.Default {
		return nil
	}
	return strings.Split(entry, ",")
}
