package check_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/encodingtest"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/load"
)

// halves encodes at-most-one: a new variable says in which half the true literal is, if there is one.
func halves(out cnf.Clauses, lits []cnf.Lit) {
	if len(lits) < 2 {
		return
	}
	left, right, inLeft := lits[:len(lits)/2], lits[len(lits)/2:], out.NewVar()
	for _, l := range left {
		out.Add(l.Not(), inLeft)
	}
	for _, l := range right {
		out.Add(l.Not(), inLeft.Not())
	}
	halves(out, left)
	halves(out, right)
}

func TestHalves(t *testing.T) { encodingtest.Run(t, encodings.AtMostOne("halves", halves)) }

// A program adds an encoding with one function, and both checks and exports use it.
func Example_ownEncoding() {
	model, err := load.File("../examples/arbiter.g", "")
	if err != nil {
		log.Fatal(err)
	}
	properties, _ := check.Named("output-persistency")
	options := check.Options{
		Encodings:    []string{"at-most-one=halves"},
		OwnEncodings: []encodings.Value{encodings.AtMostOne("halves", halves)},
	}
	results, err := check.Model(context.Background(), model, properties, options)
	if err != nil {
		log.Fatal(err)
	}
	var dimacs strings.Builder
	origin := check.Origin{Path: model.Name, Digest: model.Digest()}
	if _, err := check.Export(context.Background(), &dimacs, "cnf", model.Net, origin, properties[0], options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Verdict, regexp.MustCompile(`at-most-one=\S+`).FindString(dimacs.String()))
	// Output: violated at-most-one=halves
}
