package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// The exit statuses of the SAT competition. Many solvers and wrappers use 0 for any answer.
const (
	exitPlain         = 0
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
)

func (p program) solve(ctx context.Context, problem *cnf.Problem) (*cnf.Answer, error) {
	if !p.readsFile() {
		return p.run(ctx, problem, func(input io.Writer) error { return dimacs.Write(input, nil, problem) }, "")
	}
	dir, err := os.MkdirTemp("", "reachsat-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	problemFile, answerFile := filepath.Join(dir, "problem.cnf"), ""
	if err := save(ctx, problemFile, problem); err != nil {
		return nil, err
	}
	p.Args = slices.Clone(p.Args)
	for i, arg := range p.Args {
		p.Args[i] = strings.ReplaceAll(arg, placeholder, problemFile)
	}
	if p.answersInFile {
		answerFile = filepath.Join(dir, "answer")
		p.Args = append(p.Args, answerFile)
	}
	return p.run(ctx, problem, nil, answerFile)
}

func save(ctx context.Context, path string, problem *cnf.Problem) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { file.Close() })() // which fails the writing
	return errors.Join(dimacs.Write(file, nil, problem), file.Close())
}

// run takes the answer from the standard output unless it is given a file.
func (p program) run(ctx context.Context, problem *cnf.Problem, send func(io.Writer) error, answerFile string) (answer *cnf.Answer, err error) {
	err = p.Run(ctx, send, func(running *process.Process) error {
		text, err := io.ReadAll(running.Output(process.OutputLimit(int(problem.Vars))))
		if err != nil {
			return err
		}
		status := running.Wait()
		if status != exitPlain && status != exitSatisfiable && status != exitUnsatisfiable {
			return running.Failure()
		}
		if answerFile != "" {
			text, err = os.ReadFile(answerFile)
		}
		if err == nil {
			answer, err = readAnswer(string(text), status, problem)
		}
		if err != nil {
			return fmt.Errorf("%w; %w", err, running.Failure())
		}
		return nil
	})
	return answer, err
}

func readAnswer(text string, status int, problem *cnf.Problem) (*cnf.Answer, error) {
	answer, err := dimacs.ReadAnswer("output", text, problem)
	if err != nil {
		return nil, err
	}
	if status == exitSatisfiable && answer.Outcome != cnf.Satisfiable || status == exitUnsatisfiable && answer.Outcome != cnf.Unsatisfiable {
		return nil, fmt.Errorf("its exit status contradicts its answer, %v", answer.Outcome)
	}
	return answer, nil
}
