package skills

import (
	"strings"
	"testing"
)

func pointers(env map[string]string) (skill, block Pointer) {
	all := Pointers("/data/guide.md", func(name string) string { return env[name] })
	return all[0], all[1]
}

func TestPointersFollowEachAgentsHome(t *testing.T) {
	skill, block := pointers(map[string]string{"HOME": "/h", "CODEX_HOME": "/c"})
	if skill.Path != "/h/.claude/skills/mytty-panes/SKILL.md" || block.Path != "/c/AGENTS.md" {
		t.Errorf("the paths are %s and %s", skill.Path, block.Path)
	}
	for _, p := range []Pointer{skill, block} {
		if !strings.Contains(p.Text, "/data/guide.md") || !strings.Contains(p.Text, "mentions Mytty") {
			t.Errorf("%s would hold:\n%s", p.Path, p.Text)
		}
	}
}

func TestInstallThenRemoveRestoresASharedFile(t *testing.T) {
	_, block := pointers(nil)
	for _, original := range []string{"", "mine", "mine\n", "mine\n\n", "\ufeffmine\r\nmore\r\n"} {
		installed, _ := block.Edit(original, true)
		again, _ := block.Edit(installed, true)
		removed, err := block.Edit(installed, false)
		if err != nil || !strings.HasPrefix(installed, original) || !strings.Contains("\n"+installed, "\n"+blockStart) || again != installed || removed != original {
			t.Errorf("%q became %q, then %q, then %q: %v", original, installed, again, removed, err)
		}
	}
}

func TestOldBlockIsReplacedWhereItStands(t *testing.T) {
	_, block := pointers(nil)
	got, err := block.Edit("before\n"+blockStart+"\nold\n"+blockEnd+"\nafter\n", true)
	if want := "before\n" + block.Text + "after\n"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnpairedMarkersAreAnError(t *testing.T) {
	_, block := pointers(nil)
	for _, text := range []string{blockStart + "\nmine", blockEnd, blockEnd + blockStart, block.Text + "mine\n" + block.Text} {
		if got, err := block.Edit(text, false); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}
