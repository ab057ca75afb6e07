package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) agentDiff() *cobra.Command {
	var r ctl.AgentDiffRequest
	var plain bool
	cmd := action("diff ID", "Show what a worktree job has changed, committed or not", 1, 1, func(args []string) error {
		r.JobID = ctl.ID(args[0])
		if !plain {
			return a.forward(r)
		}
		diff, err := a.client().DiffAgent(context.Background(), r)
		if err != nil {
			return err
		}
		if diff.Data == nil {
			diff.Data = []byte(diff.Diff)
		}
		_, err = a.stdout.Write(diff.Data)
		return err
	})
	cmd.Long = cmd.Short + ".\n\n.overlaps names the other open jobs that changed the same files, and .conflicts the files that would stop a merge."
	cmd.Example = `  mytty-ctl agent diff api --stat --plain`
	flags := cmd.Flags()
	flags.BoolVar(&r.Stat, "stat", false, "a line about each file, in place of the patch")
	flags.BoolVar(&plain, "plain", false, "print only that text")
	flags.BoolVar(&r.Branch, "branch", false, "all that a merge would bring, also from before the job")
	flags.IntVar(&r.MaxBytes, "max-bytes", 0, "past `N` bytes, leave out the middle")
	return cmd
}

func (a *app) agentFinish() *cobra.Command {
	var r ctl.FinishAgentsRequest
	ways := map[string]*bool{}
	cmd := a.command("finish ID... (--merge | --squash | --keep | --discard)", "Land a job's work, close its pane and remove its worktree", 1, many, func(args []string) (ctl.Message, error) {
		var given []string
		for way, isGiven := range ways {
			if *isGiven {
				given = append(given, way)
			}
		}
		if len(given) != 1 {
			return nil, errors.New("give one of --merge, --squash, --keep and --discard")
		}
		r.How = given[0]
		r.JobIDs = jobIDs(args)
		return r, nil
	})
	cmd.Long = cmd.Short + `.

What is uncommitted is committed first. Only what mytty made is removed.
Jobs are taken in turn, up to the first that fails. Nothing is lost then, and it is safe to try again.
After a merge-conflict, see "agent update".`
	cmd.Example = `  mytty-ctl agent finish api docs --merge
  mytty-ctl agent finish api --squash --message 'Fix the API timeout'`
	flags := cmd.Flags()
	ways[ctl.FinishMerge] = flags.Bool(ctl.FinishMerge, false, "merge it into the branch that the job began from")
	ways[ctl.FinishSquash] = flags.Bool(ctl.FinishSquash, false, "add it to that branch as one commit")
	ways[ctl.FinishKeep] = flags.Bool(ctl.FinishKeep, false, "land nothing, and keep its branch")
	ways[ctl.FinishDiscard] = flags.Bool(ctl.FinishDiscard, false, "land nothing; the ref in .recoverAs keeps the work")
	flags.StringVarP(&r.Message, "message", "m", "", "the commit's `MESSAGE` (default the task's first line)")
	flags.StringVar(&r.Onto, "onto", "", "land on `BRANCH` instead")
	return cmd
}

func (a *app) agentUpdate() *cobra.Command {
	var r ctl.UpdateAgentRequest
	cmd := a.command("update ID", "Merge the branch that a job is to land on into its worktree", 1, 1, func(args []string) (ctl.Message, error) {
		r.JobID = ctl.ID(args[0])
		return r, nil
	})
	cmd.Long = cmd.Short + `.

Its work is committed first. The files in .conflicts then have conflict markers, which the
worker need only edit away: "agent finish" concludes the merge.`
	cmd.Example = `  mytty-ctl agent update api | jq -r '.conflicts[]'
  mytty-ctl agent send api 'Resolve the conflict markers in api.go.' --enter`
	cmd.Flags().StringVar(&r.Onto, "onto", "", "merge `BRANCH` instead")
	return cmd
}

func (a *app) agentPrune() *cobra.Command {
	var r ctl.PruneAgentsRequest
	cmd := a.command("prune", "Remove the worktrees whose work has all landed", 0, 0, func([]string) (ctl.Message, error) { return r, nil })
	cmd.Long = cmd.Short + ".\n\nIt takes only those that mytty made and that nothing uses, in this repository and in those of the jobs. .kept says why any other stays."
	cmd.Example = `  mytty-ctl agent prune --dry-run | jq -r '.removed[].directory'`
	cmd.Flags().BoolVar(&r.DryRun, "dry-run", false, "only say what would be removed")
	return cmd
}
