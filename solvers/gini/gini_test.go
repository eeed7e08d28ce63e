package gini_test

import (
	"testing"

	"github.com/reachsat/reachsat/solvers/gini"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) { solvertest.Run(t, gini.Backend()) }
