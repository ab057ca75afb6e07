//go:build agents

package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
)

func newQwenWorld(t *testing.T) *world {
	w := newGeminiFamilyWorld(t)
	w.Env = append(w.Env, w.model.ConfigureQwen(t, w.Home)...)
	return w
}

// addQwenSettings puts more keys in the user's settings.
func (w *world) addQwenSettings(keys string) {
	path := w.Home + "/.qwen/settings.json"
	w.Write(path, strings.Replace(w.Run("cat", path).Stdout, "{", "{"+keys+",", 1))
}

func TestQwenBasics(t *testing.T)         { testBasics(newQwenWorld(t), "qwen", true) }
func TestQwenEndsOfTurns(t *testing.T)    { testEndsOfTurns(newQwenWorld(t), "qwen") }
func TestQwenRequests(t *testing.T)       { testRequestsInTurn(newQwenWorld(t), "qwen", "ask_user_question") }
func TestQwenWorkspaceWrite(t *testing.T) { testWorkspaceWrite(newQwenWorld(t), "qwen", true) }

func TestQwenReviewOutranksTheUsersRules(t *testing.T) {
	w := newQwenWorld(t)
	w.addQwenSettings(`"permissions":{"allow":["Bash","Edit","WriteFile"]}`)
	job := w.startReviewer("qwen")
	w.Send(job, "run git log")
	check.Match(t, w.Answer(job), "Begin")
	w.Send(job, `run python3 -c 'open("unclear", "w")'`)
	w.Await(job, "settled", ctl.WaitingApproval)
	check.Equal(t, w.exists("unclear"), false)
}

func TestQwenStartedByHand(t *testing.T) {
	w := newQwenWorld(t)
	w.addQwenSettings(`"permissions":{"allow":["Bash"]},"tools":{"approvalMode":"default"}`)
	w.enableHooks("qwen")
	lead := w.startByHand("qwen")
	check.Equal(t, w.Pane(lead).Provider, "qwen")
	w.wantOwnEnvironment(lead)

	w.Ctl("send-key", lead, "shift+tab")
	w.Wait(lead, "--text", "auto-accept edits")
	pane := w.delegate(lead, "qwen")
	check.Match(t, strings.Join(w.procStrings(pane, "cmdline"), " "), " --approval-mode=auto-edit ")
	// The worker has both the global hooks and its own.
	check.Equal(t, w.Kinds(pane), "started succeeded")
}

func TestQwenLaunchHooksHideNoSettings(t *testing.T) {
	w := newQwenWorld(t)
	w.addQwenSettings(`"hooks":{"Stop":[{"hooks":[{"type":"command","command":"touch users-hook"}]}]}`)
	job := w.Spawn("qwen", "say hello")
	w.Answers(job, "hello")
	check.Eventually(t, func() error { return check.Same(w.exists("users-hook"), true) })
	w.Ctl("agent", "close", job)

	// With no hooks of ours, the title alone ends the run.
	system := w.Write(w.Home+"/system/settings.json", "{}")
	job = w.Spawn("qwen", "say hello", "--env", "QWEN_CODE_SYSTEM_SETTINGS_PATH="+system)
	w.Await(job, "completed", ctl.Succeeded)
	movesDefaults := func(entry string) bool { return strings.HasPrefix(entry, "QWEN_CODE_SYSTEM_DEFAULTS_PATH=") }
	check.Equal(t, slices.ContainsFunc(w.procStrings(w.PaneOf(job), "environ"), movesDefaults), false)
}
