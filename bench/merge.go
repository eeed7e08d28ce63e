package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/bench/results"
)

// Merge takes in results files, and folders of them. It returns the runs that were issued as jobs and have no record.
func (c *Campaign) Merge(sources ...string) (missing []results.Run, err error) {
	var found []results.Record
	for _, source := range sources {
		info, err := os.Stat(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, errors.Unwrap(err))
		}
		paths := []string{source}
		if info.IsDir() {
			paths = append(paths, filepath.Join(source, partsDir))
		}
		records, err := readAll(paths...)
		if err != nil {
			return nil, err
		}
		found = append(found, records...)
	}
	c.add(found)
	issued, err := issuedIn(append([]string{c.dir}, sources...)...)
	if err != nil {
		return nil, err
	} else if len(c.Records)+len(issued) == 0 {
		return nil, errors.New("there are no results to merge")
	} else if err := consistent(c.Records); err != nil {
		return nil, err
	}
	done := map[results.Run]bool{}
	for _, r := range c.Records {
		done[r.Run] = true
	}
	for _, r := range issued {
		if !done[r.Run] {
			missing, done[r.Run] = append(missing, r.Run), true
		}
	}
	return missing, c.save()
}

// readAll reads files, and the results files in folders. What does not exist is empty.
func readAll(paths ...string) (all []results.Record, err error) {
	for _, path := range paths {
		files := []string{path}
		if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err == nil && info.IsDir() {
			files = filesIn(path, ".jsonl")
		}
		for _, file := range files {
			records, err := results.Read(file)
			if err != nil {
				return nil, err
			}
			all = append(all, records...)
		}
	}
	return all, nil
}

func filesIn(dir, extension string) (paths []string) {
	entries, _ := os.ReadDir(dir) // it need not exist
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension && entry.Name() != supersededFile {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// add keeps the first record of each run, but loses no answer: one takes the place of a run without any, and
// one that contradicts the first is kept beside it. So is a record of other inputs or limits.
func (c *Campaign) add(records []results.Record) {
	places := map[string][]int{}
	var kept []results.Record
	for _, r := range slices.Concat(c.Records, records) {
		job := c.jobPath(r)
		i := slices.IndexFunc(places[job], func(i int) bool { return !r.Solved() || !kept[i].Solved() || r.Answer() == kept[i].Answer() })
		if i < 0 {
			places[job], kept = append(places[job], len(kept)), append(kept, r)
		} else if earlier := &kept[places[job][i]]; r.Solved() && !earlier.Solved() {
			*earlier = r
		}
	}
	c.Records = kept
}

// consistent refuses records that would make a misleading table.
func consistent(records []results.Record) error {
	digests := map[results.Instance]string{}
	for _, r := range records {
		if err := sameLimits(records[0], r); err != nil {
			return fmt.Errorf("cannot merge runs under different limits: %w", err)
		}
		if digests[r.Instance] = cmp.Or(digests[r.Instance], r.Digest); r.Digest != "" && digests[r.Instance] != r.Digest {
			return fmt.Errorf("cannot merge runs on different versions of %v", r.Instance)
		}
	}
	return nil
}

func sameLimits(a, b results.Record) error {
	if a.Limits == b.Limits && a.Threads == b.Threads {
		return nil
	}
	spell := func(r results.Record) string {
		return fmt.Sprintf("timeout %v, memory %s, threads %d", timeOf(r.Limits), humanize.IBytes(uint64(r.Limits.Memory)), r.Threads)
	}
	return fmt.Errorf("%s against %s", spell(a), spell(b))
}
