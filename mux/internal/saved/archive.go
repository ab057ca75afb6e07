package saved

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/mytty-go/mytty/mux/internal/team"
)

// Jobs are many and seldom change. So once those in the workspace's file grow large they move to an
// archive, which is only added to: a job a line, of which the last with an id counts.

const (
	// mostInline is how many bytes of jobs are written again at every save.
	mostInline = 64 << 10
	// leastRewrite is the size below which an archive is not worth writing anew.
	leastRewrite   = 1 << 20
	archivePattern = "jobs-*.jsonl"
)

// Archive says where the other jobs are. What is past Size is from a save that never finished.
type Archive struct {
	File string `json:"file"`
	Size int64  `json:"size"`
	// FirstSize is how large it began. At twice that it is written anew, without the lines that no longer count.
	FirstSize int64 `json:"firstSize"`
}

// An archive is one that has been read or written.
type archive struct {
	Archive
	jobs map[string]team.SavedJob
}

// readArchive returns the archive, and its jobs in the order that they first came. With an error, those that could be read.
func readArchive(dir string, where Archive) (archive, []team.SavedJob, error) {
	a := archive{Archive: where, jobs: map[string]team.SavedJob{}}
	if where.File == "" {
		return a, nil, nil
	}
	file, err := os.Open(filepath.Join(dir, filepath.Base(where.File)))
	if err != nil {
		return archive{}, nil, err
	}
	defer file.Close()
	var jobs []team.SavedJob
	decoder := json.NewDecoder(io.LimitReader(file, where.Size))
	for err == nil && decoder.More() {
		var job team.SavedJob
		if err = decoder.Decode(&job); err == nil {
			jobs = append(jobs, job)
			a.jobs[job.ID] = job
		}
	}
	if err == nil && decoder.InputOffset() < where.Size-1 {
		err = errors.New("it is cut short")
	}
	if err != nil {
		return archive{}, jobs, fmt.Errorf("%s: %w", where.File, err)
	}
	return a, jobs, nil
}

// latest returns the last of the jobs with each id, in the place of the first.
func latest(jobs []team.SavedJob) (merged []team.SavedJob) {
	places := map[string]int{}
	for _, job := range jobs {
		if i, isThere := places[job.ID]; isThere {
			merged[i] = job
			continue
		}
		places[job.ID] = len(merged)
		merged = append(merged, job)
	}
	return merged
}

// take returns an archive, and those of the jobs that it lacks, which are few. The old one stays whole.
func (a archive) take(dir string, all []team.SavedJob) (archive, []team.SavedJob, error) {
	if len(all) == 0 {
		return archive{}, nil, nil
	}
	var lacking []team.SavedJob
	for _, job := range all {
		if !reflect.DeepEqual(job, a.jobs[job.ID]) {
			lacking = append(lacking, job)
		}
	}
	lines := linesOf(lacking)
	if len(lines) <= mostInline {
		return a, lacking, nil
	}
	next := archive{Archive: a.Archive, jobs: map[string]team.SavedJob{}}
	if a.File == "" || a.Size > max(2*a.FirstSize, leastRewrite) {
		lines = linesOf(all)
		next.Archive = Archive{File: fmt.Sprintf("jobs-%d.jsonl", time.Now().UnixNano()), FirstSize: int64(len(lines))}
	}
	if err := writeAt(filepath.Join(dir, next.File), next.Size, lines); err != nil {
		return a, nil, err
	}
	next.Size += int64(len(lines))
	for _, job := range all {
		next.jobs[job.ID] = job
	}
	return next, nil, nil
}

func linesOf(jobs []team.SavedJob) []byte {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, job := range jobs {
		_ = encoder.Encode(job) // a job always can be
	}
	return lines.Bytes()
}

func writeAt(path string, offset int64, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(data, offset)
	if err = cmp.Or(err, file.Sync()); err != nil {
		_ = file.Truncate(offset) // the disk is full, most likely
	}
	return cmp.Or(err, file.Close())
}

// removeArchives removes all but the one in use.
func removeArchives(dir, inUse string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isArchive, _ := filepath.Match(archivePattern, entry.Name()); isArchive && entry.Name() != inUse {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// setArchivesAside gives them a suffix, since a file that has been set aside may name one.
func setArchivesAside(dir, suffix string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isArchive, _ := filepath.Match(archivePattern, entry.Name()); isArchive {
			path := filepath.Join(dir, entry.Name())
			_ = os.Link(path, path+suffix) // the file itself may still be in use
		}
	}
}
