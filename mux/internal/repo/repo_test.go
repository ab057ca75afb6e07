package repo

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestCheckoutsAreAsGitMadeThem(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	script := exec.Command("sh", "-ec", `git init -q -b 機能/課金 shop; cd shop; git commit -q --allow-empty -m x; mkdir -p a/b; mkfifo a/.git
		git worktree add -q ../fix -b fix; git worktree add -q --detach ../loose
		git clone -q --bare . ../bare.git; git -C ../bare.git worktree add -q ../of-bare fix
		git init -q -b main --separate-git-dir ../elsewhere inner; mkdir ../plain`)
	script.Dir = dir
	script.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com"}
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for path, want := range map[string]Checkout{
		"shop/a/b":   {dir + "/shop", "", "shop", "機能/課金"},
		"fix":        {dir + "/fix", dir + "/shop", "shop", "fix"},
		"loose":      {dir + "/loose", dir + "/shop", "shop", ""},
		"of-bare":    {dir + "/of-bare", "", "bare", "fix"},
		"shop/inner": {dir + "/shop/inner", "", "inner", "main"},
		"plain":      {},
	} {
		if got := Of(filepath.Join(dir, path)); got != want {
			t.Errorf("%s is in %+v, want %+v", path, got, want)
		}
	}
}
