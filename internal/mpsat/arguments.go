package mpsat

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/process"
)

// mode is a kind of question: a standard property, or a text in a file.
type mode struct {
	flag, summary string

	standard string
	parse    func(name string, text *source.File) (check.Property, error)
	dummies  reach.Reading

	found, notFound string // the message of the answer
}

// The modes that other code depends on.
const (
	unfoldFlag      = "-Up"
	compositionFlag = "-Fe"
	cscFlag         = "-Cc"
	uscFlag         = "-Cu"
	normalcyFlag    = "-Cn"
)

func modes() []mode {
	text := func(flag, summary string, parse func(string, *source.File) (check.Property, error), dummies reach.Reading) mode {
		return mode{
			flag: flag, summary: summary, parse: parse, dummies: dummies,
			found: "there is a reachable state satisfying the predicate", notFound: "no reachable state satisfies the predicate",
		}
	}
	return []mode{
		{flag: "-D", summary: "find a deadlock", standard: "deadlock-freeness", found: "the system has a deadlock", notFound: "the system is deadlock-free"},
		text("-F", "find a state that satisfies a Reach text", check.Reach, reach.Direct),
		text(compositionFlag, "likewise, where @ looks through dummies", check.Reach, reach.Through),
		text("-Fs", "likewise, and no trace ends in a dummy", check.Reach, reach.Settled),
		text("-Fa", "find a state that breaks a signal assertion", check.Invariant, reach.Settled),
		{flag: cscFlag, summary: "find a CSC conflict", standard: "csc", found: "CSC conflict has been detected", notFound: "there are no CSC conflicts"},
		{flag: uscFlag, summary: "find a USC conflict", standard: "usc", found: "USC conflict has been detected", notFound: "there are no USC conflicts"},
		{flag: normalcyFlag, summary: "find a violation of normalcy", standard: "normalcy", found: "normalcy is violated", notFound: "there are no normalcy violations"},
		{flag: unfoldFlag, summary: "check that NET is safe and consistent, and write an OUTPUT that later calls take as NET"},
	}
}

func usage() string {
	var text strings.Builder
	text.WriteString(`reachsat-mpsat is reachsat behind MPSAT's command line. Set it as Workcraft's "MPSat command for verification".

Usage: reachsat-mpsat MODE [OPTION...] NET.g [OUTPUT]

Modes:
`)
	for _, m := range modes() {
		if m.parse != nil {
			m.flag += "=FILE"
		}
		fmt.Fprintf(&text, "  %-18s%s\n", m.flag, m.summary)
	}
	return text.String() + `
Options:
  -f                give a trace with the fewest steps
  -a[N]             list all solutions, or at most N
  -q                check the syntax of FILE, and take no net
  -jN               use at most N threads
  -l, -vN           have no effect
  --timeout=30s     fail after this long
  --memory=4GiB     stay within this much memory

The solutions go to OUTPUT as XML, or else to standard output as text.
Exit status: 0 finished, 1 finished with warnings, 2 failed. It does not tell the verdict.
`
}

const everySolution = math.MaxInt

// arguments are a command line.
type arguments struct {
	mode                        mode
	propertyFile, input, output string

	help, syntaxOnly, shortest bool
	solutions                  int
	limits                     process.Limits
}

func parseArguments(args []string) (a arguments, err error) {
	var files []string
	for _, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			files = append(files, arg)
		} else if err := a.set(arg); err != nil {
			return a, fmt.Errorf("%s: %w", arg, err)
		}
	}
	switch {
	case a.help:
	case a.mode.flag == "":
		err = errors.New("no mode is given; -h lists them")
	case a.syntaxOnly && a.mode.parse == nil:
		err = fmt.Errorf("-q checks the syntax of a property, and %s takes none", a.mode.flag)
	case a.syntaxOnly:
	case len(files) == 2:
		a.input, a.output = files[0], files[1]
	case len(files) == 1 && a.mode.flag != unfoldFlag:
		a.input = files[0]
	default:
		err = fmt.Errorf("expected a net and an output file, and got %q", files)
	}
	return a, err
}

func (a *arguments) set(arg string) (err error) {
	name, value, _ := strings.Cut(arg, "=")
	if i := slices.IndexFunc(modes(), func(m mode) bool { return m.flag == name }); i >= 0 {
		return a.setMode(modes()[i], value)
	}
	letters := strings.TrimRight(arg, "0123456789")
	number, missing := strconv.Atoi(arg[len(letters):])
	switch {
	case arg == "-h" || arg == "--help":
		a.help = true
	case arg == "-q":
		a.syntaxOnly = true
	case arg == "-f":
		a.shortest = true
	case arg == "-l" || letters == "-v":
	case letters == "-a":
		if a.solutions = number; number == 0 {
			a.solutions = everySolution
		}
	case letters == "-j" && missing == nil:
		// Workcraft asks for 8 on any machine.
		a.limits.Threads = uint(min(number, runtime.GOMAXPROCS(0)))
	case name == "--timeout":
		err = a.limits.SetTimeout(value)
	case name == "--memory":
		err = a.limits.SetMemory(value)
	case name == "-B":
		err = errors.New("temporal properties are not supported; keep MPSAT as Workcraft's command for them")
	case strings.HasPrefix(arg, "-I") || strings.HasPrefix(arg, "-R") || strings.HasPrefix(arg, "-T"):
		err = errors.New("synthesis and the resolution of conflicts are not supported; keep MPSAT as Workcraft's command for them")
	default:
		err = errors.New("no such mode or option is supported; -h lists those that are")
	}
	return err
}

func (a *arguments) setMode(m mode, file string) error {
	switch {
	case a.mode.flag != "":
		return fmt.Errorf("the mode is %s already", a.mode.flag)
	case m.parse != nil && file == "":
		return fmt.Errorf("expected %s=FILE", m.flag)
	case m.parse == nil && file != "":
		return errors.New("this mode takes no property")
	}
	a.mode, a.propertyFile = m, file
	return nil
}
