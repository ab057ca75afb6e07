package saved

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/team"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jobsOf(count int) (jobs []team.SavedJob) {
	for n := range count {
		jobs = append(jobs, team.SavedJob{
			ID: fmt.Sprint("job-", n), Provider: "claude", State: ctl.Succeeded, ChangedAt: time.Unix(1, 0).UTC(), Answer: strings.Repeat("答", 1400),
		})
	}
	return jobs
}

func sizes(t *testing.T, dir string) (byName map[string]int64, total int64) {
	entries, err := os.ReadDir(dir)
	must(t, err)
	byName = map[string]int64{}
	for _, entry := range entries {
		info, err := entry.Info()
		must(t, err)
		byName[entry.Name()] = info.Size()
		total += info.Size()
	}
	return byName, total
}

func wantJobs(t *testing.T, dir string, want []team.SavedJob) Workspace {
	t.Helper()
	got, err := Load(dir)
	must(t, err)
	if !reflect.DeepEqual(got.Jobs, want) {
		t.Fatalf("the %d jobs that came back are not the %d that were saved", len(got.Jobs), len(want))
	}
	return got
}

func TestWhatIsWrittenFollowsTheChange(t *testing.T) {
	dir, jobs := t.TempDir(), jobsOf(2000)
	must(t, Store(dir, Workspace{Jobs: jobs})) // as a release did
	first := &Saver{archive: wantJobs(t, dir, jobs).archived}
	must(t, first.store(dir, Workspace{Jobs: jobs}))
	before, _ := sizes(t, dir)

	next := &Saver{archive: wantJobs(t, dir, jobs).archived}
	jobs[7].Answer = "changed"
	must(t, next.store(dir, Workspace{Jobs: jobs, WindowID: "another"}))
	after, _ := sizes(t, dir)
	if name := next.archive.File; len(after) != 2 || after[name] != before[name] || after[fileName] > 1000 {
		t.Errorf("the files were %v, and are %v", before, after)
	}
	wantJobs(t, dir, jobs)
}

func TestAnArchiveDoesNotGrowForEver(t *testing.T) {
	dir, jobs, s := t.TempDir(), jobsOf(50), &Saver{}
	for round := range 30 {
		jobs = slices.Clone(jobs)
		for i := range jobs[:20] {
			jobs[i].RunID = fmt.Sprint(round)
		}
		must(t, s.store(dir, Workspace{Jobs: jobs}))
		wantJobs(t, dir, jobs)
		if files, total := sizes(t, dir); total > leastRewrite*5/4 {
			t.Fatalf("the files are %v", files)
		}
	}
	must(t, s.store(dir, Workspace{}))
	if files, _ := sizes(t, dir); len(files) != 1 {
		t.Errorf("with no jobs the files are %v", files)
	}
}

func TestADamagedArchive(t *testing.T) {
	dir, jobs, s := t.TempDir(), jobsOf(40), &Saver{}
	must(t, s.store(dir, Workspace{Jobs: jobs}))
	path := filepath.Join(dir, s.archive.File)
	must(t, writeAt(path, s.archive.Size, []byte(`{"id":"job-1","answer":"from a save that was cut o`)))
	wantJobs(t, dir, jobs)

	must(t, os.Truncate(path, int64(len(linesOf(jobs[:30])))))
	got, err := Load(dir)
	if !reflect.DeepEqual(got.Jobs, jobs[:30]) || !strings.Contains(fmt.Sprint(err), "cut short") {
		t.Errorf("%d jobs came back, with %v", len(got.Jobs), err)
	}
	if aside, _ := filepath.Glob(dir + "/*.damaged"); len(aside) != 2 {
		t.Errorf("set aside: %q", aside)
	}
}
