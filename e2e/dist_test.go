package e2e

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

var shippedPrograms = []string{"mytty", "mytty-ctl"}

// archiveFor returns the path of what `make dist` built for a target such as linux_amd64.
func archiveFor(t *testing.T, target string) string {
	t.Helper()
	dir := os.Getenv("MYTTY_TEST_DIST")
	if dir == "" {
		t.Skip("run `make dist`, and set MYTTY_TEST_DIST to the absolute path of dist")
	}
	return filepath.Join(dir, "mytty_"+ctl.Version+"_"+target+".tar.gz")
}

// readArchive returns the files of an archive that matches its checksum and names no owner.
func readArchive(t *testing.T, path string) map[string][]byte {
	t.Helper()
	data, err := os.ReadFile(path)
	rig.Must(t, err)
	sums, err := os.ReadFile(filepath.Join(filepath.Dir(path), "SHA256SUMS"))
	rig.Must(t, err)
	check.Match(t, string(sums), fmt.Sprintf("^%x  %s$", sha256.Sum256(data), filepath.Base(path)))
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	rig.Must(t, err)
	files := map[string][]byte{}
	for archive := tar.NewReader(unzipped); ; {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		rig.Must(t, err)
		if h.Typeflag != tar.TypeReg || h.Uid+h.Gid != 0 || h.Uname+h.Gname != "" || h.Mode&^0o111 != 0o644 {
			t.Errorf("unexpected entry %+v", h)
		}
		files[h.Name], err = io.ReadAll(archive)
		rig.Must(t, err)
	}
}

func TestDistArchives(t *testing.T) {
	t.Parallel()
	checkout, err := filepath.Abs("..")
	rig.Must(t, err)
	for target := range strings.FieldsSeq(cmp.Or(os.Getenv("DIST_TARGETS"), "linux_amd64 linux_arm64 darwin_amd64 darwin_arm64")) {
		files := readArchive(t, archiveFor(t, target))
		check.Match(t, string(files["share/doc/mytty/LICENSE"]), "^MIT License")
		notices := string(files["share/doc/mytty/NOTICES"])
		check.Match(t, notices, "Bigelow & Holmes")
		for _, program := range shippedPrograms {
			binary := files["bin/"+program]
			info, err := buildinfo.Read(bytes.NewReader(binary))
			rig.Must(t, err)
			settings := map[string]string{}
			for _, s := range info.Settings {
				settings[s.Key] = s.Value
			}
			check.Equal(t, settings["GOOS"]+"_"+settings["GOARCH"], target)
			check.Equal(t, settings["CGO_ENABLED"], "0")
			for _, module := range info.Deps {
				check.Match(t, notices, "^==== "+regexp.QuoteMeta(module.Path)+"$")
			}
			for _, unwanted := range []string{checkout + "/cmd/", "/pkg/mod/", "cmd/internal/manual"} {
				if bytes.Contains(binary, []byte(unwanted)) {
					t.Errorf("%s for %s holds %q", program, target, unwanted)
				}
			}
		}
	}
}

func TestDistManPagesCoverEveryCommand(t *testing.T) {
	t.Parallel()
	archive := archiveFor(t, runtime.GOOS+"_"+runtime.GOARCH)
	r := rig.New(t)
	check.Equal(t, r.Run("tar", "-xzf", archive), rig.Result{})
	// man looks beside each folder on PATH.
	r.Env = append(r.Env, "PATH="+r.Dir+"/bin:"+os.Getenv("PATH"), "MANWIDTH=200", "MANROFFOPT=-ww")
	for _, program := range shippedPrograms {
		page := r.Run(rig.Need(t, "man"), program)
		check.Equal(t, page.Stderr, "")
		var walk func(path ...string)
		walk = func(path ...string) {
			// Completion lists a command's children with a description, and its values without one.
			for line := range strings.Lines(r.Run(program, slices.Concat([]string{"__complete"}, path, []string{""})...).Stdout) {
				if name, _, isCommand := strings.Cut(line, "\t"); isCommand && name != "help" && name[0] != '-' {
					child := append(slices.Clone(path), name)
					check.Match(t, page.Stdout, "^ +"+program+" "+strings.Join(child, " ")+`( |$)`)
					walk(child...)
				}
			}
		}
		walk()
		check.Match(t, page.Stdout, `^ +--socket PATH\n`)
	}
}

func TestDistMatchesInstallAndUninstallLeavesNothing(t *testing.T) {
	t.Parallel()
	want := slices.Sorted(maps.Keys(readArchive(t, archiveFor(t, "linux_amd64"))))
	prefix := filepath.Join(t.TempDir(), "my prefix")
	after := func(target string) (files []string) {
		if res := rig.Finish(exec.Command("make", "-C", "..", target, "PREFIX="+prefix)); res.Code != 0 {
			t.Fatalf("make %s: %s", target, res.Stderr)
		}
		rig.Must(t, fs.WalkDir(os.DirFS(prefix), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, path)
			}
			return err
		}))
		slices.Sort(files)
		return files
	}
	check.Equal(t, after("install"), want)
	check.Equal(t, after("uninstall"), nil)
}

func TestVersionIsPrinted(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, program := range shippedPrograms {
		check.Equal(t, r.Run(program, "--version"), rig.Result{Stdout: program + " version " + ctl.Version + "\n"})
	}
}

func TestCtlLinksNothingHeavy(t *testing.T) {
	t.Parallel()
	info, err := buildinfo.ReadFile(filepath.Join(rig.Bin, "mytty-ctl"))
	rig.Must(t, err)
	var modules []string
	for _, module := range info.Deps {
		modules = append(modules, module.Path)
	}
	check.Equal(t, modules, []string{"github.com/spf13/cobra", "github.com/spf13/pflag", "golang.org/x/text"})
}
