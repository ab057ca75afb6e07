package sdkgen

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

var update = flag.Bool("update", false, "write the generated files")

const ctlDir = "../../../ctl"

func TestGeneratedFilesAreFresh(t *testing.T) {
	files, err := Files(ctlDir)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		path := filepath.Join(ctlDir, name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("ctl/%s is stale; run `make generate`", name)
		}
	}
}

func TestThePackagesHaveOurVersionAndLicence(t *testing.T) {
	licence, err := os.ReadFile(ctlDir + "/../LICENSE")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"js/package.json": `"version": "` + ctl.Version + `"`, "js/LICENSE": string(licence), "python/LICENSE": string(licence)} {
		if got, _ := os.ReadFile(filepath.Join(ctlDir, name)); !strings.Contains(string(got), want) {
			t.Errorf("ctl/%s lacks %.40q", name, want)
		}
	}
}
