package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reachsat/reachsat/internal/scripts"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reachsat-mpsat": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, scripts.Params("testdata", func(*testscript.Env) {}))
}
