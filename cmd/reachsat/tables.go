package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/internal/render"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

// row is a line of a table, which can also be printed as JSON.
type row interface{ cells() []string }

func tableCommand[Row row](name, short string, rows func(context.Context) []Row) *cobra.Command {
	var json bool
	cmd := &cobra.Command{
		Use: name, Short: short, Args: arguments(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printRows(cmd, rows(cmd.Context()), json)
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print one JSON object for each")
	return cmd
}

func printRows[Row row](cmd *cobra.Command, rows []Row, json bool) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, r := range rows {
		if !json {
			fmt.Fprintln(table, strings.Join(r.cells(), "\t"))
		} else if err := render.Line(cmd.OutOrStdout(), r); err != nil {
			return err
		}
	}
	return table.Flush()
}

type solverRow struct {
	Name         string   `json:"name"`
	Found        bool     `json:"found"`
	Version      string   `json:"version,omitempty"`
	Capabilities []string `json:"capabilities"`
	Summary      string   `json:"summary"`
	Problem      string   `json:"problem,omitempty"`
}

func (r solverRow) cells() []string {
	if !r.Found {
		return []string{r.Name, "not found", strings.Join(r.Capabilities, " "), r.Problem}
	}
	return []string{r.Name, r.Version, strings.Join(r.Capabilities, " "), r.Summary}
}

func solversCommand() *cobra.Command {
	return tableCommand("solvers", "List the solvers: whether each is found, its version and what it does by itself", solverRows)
}

// probeTime is how long a solver may take to say its version.
const probeTime = 5 * time.Second

func solverRows(ctx context.Context) []solverRow {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	backends := registry.All()
	rows := make([]solverRow, len(backends))
	var probes sync.WaitGroup
	for i, b := range backends {
		probes.Go(func() {
			version, err := b.Version(ctx)
			rows[i] = solverRow{Name: b.Name, Found: err == nil, Version: version, Capabilities: capabilityNames(b.Capabilities), Summary: b.Summary}
			if err != nil {
				rows[i].Problem = err.Error()
			}
		})
	}
	probes.Wait()
	for _, form := range registry.Forms() {
		r := solverRow{Name: form.Name, Found: form.Supported, Capabilities: []string{}, Summary: form.Summary}
		if !form.Supported {
			r.Problem = "this build does not have it; " + form.Summary
		}
		rows = append(rows, r)
	}
	return rows
}

func capabilityNames(c solvers.Capabilities) []string {
	names := []string{"sat"}
	for i, has := range []bool{c.Incremental, c.Cores, c.Weighted, c.Numbers} {
		if has {
			names = append(names, []string{"incremental", "cores", "pseudo-boolean", "arithmetic"}[i])
		}
	}
	return names
}

type encodingRow struct {
	Key     string   `json:"key"`
	Values  []string `json:"values"`
	Default string   `json:"default"`
	Summary string   `json:"summary"`
}

func (r encodingRow) cells() []string {
	return []string{r.Key, r.Default + " (default), " + strings.Join(r.Values[1:], ", ") + "\n\t  " + r.Summary}
}

func encodingsCommand() *cobra.Command {
	return tableCommand("encodings", "List the keys of --encoding, with their values", func(context.Context) (rows []encodingRow) {
		for _, key := range encodings.Table() {
			rows = append(rows, encodingRow{key.Name, key.Values, key.Values[0], key.Summary})
		}
		return rows
	})
}
