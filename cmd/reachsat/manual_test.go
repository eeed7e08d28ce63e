package main

import (
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/internal/manual"
	"github.com/reachsat/reachsat/internal/terminal"
)

const repository = "../.."

func TestManual(t *testing.T) {
	pages, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	for _, page := range append(pages, repository+"/README.md", repository+"/CHANGELOG.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			manual.Page(t, repository, page)
		})
	}
}

func TestHelpExamples(t *testing.T) { testExamplesOf(t, rootCommand(&terminal.Console{})) }

func testExamplesOf(t *testing.T, cmd *cobra.Command) {
	manual.Commands(t, repository, cmd.Example)
	for _, child := range cmd.Commands() {
		t.Run(child.Name(), func(t *testing.T) { testExamplesOf(t, child) })
	}
}
