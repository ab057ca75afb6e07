package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) agent() *cobra.Command {
	action := func(name, short string, action ctl.AgentAction) *cobra.Command {
		return a.command(name+" ID", short, 1, 1, func(args []string) (ctl.Message, error) {
			return ctl.AgentActionRequest{Action: action, JobID: ctl.ID(args[0])}, nil
		})
	}
	cmd := group("agent", "Spawn, watch and steer worker agents",
		a.agentSpawn(), a.agentNext(), a.agentWait(), a.agentResult(), a.agentSend(), a.agentAnswer(), a.agentList(), a.agentResume(),
		a.agentDiff(), a.agentUpdate(), a.agentFinish(), a.agentPrune(), a.agentClose(),
		action("approve", "Allow what the agent asks for, this once", ctl.Approve),
		action("deny", "Refuse what the agent asks for", ctl.Deny),
		action("interrupt", "Stop the agent's run", ctl.Interrupt),
		action("focus", "Show the job's pane", ctl.FocusAgent),
		action("park", "Move the job's pane to a background tab", ctl.ParkAgent),
	)
	cmd.Long = cmd.Short + ".\n\nID is a job's id, or its label. A label means your own job, if you have one of that label."
	return cmd
}

func jobIDs(args []string) (ids []ctl.ID) {
	for _, id := range args {
		ids = append(ids, ctl.ID(id))
	}
	return ids
}

func (a *app) agentNext() *cobra.Command {
	var r ctl.NextAgentRequest
	cmd := a.command("next", "Wait for the next request or outcome among your workers", 0, 0, func([]string) (ctl.Message, error) { return r, nil })
	cmd.Long = cmd.Short + `.

Each is given once. With no worker at work, this returns at once with no job.
Outside a pane, your workers are the jobs that have no lead.`
	cmd.Example = `  mytty-ctl agent next --timeout 600 | jq -r '.job.label, .job.state, .result.text'`
	r.TimeoutSeconds = timeoutFlags(cmd, 120)
	return cmd
}

func (a *app) agentResult() *cobra.Command {
	var r ctl.AgentResultRequest
	var cmd *cobra.Command
	cmd = a.command("result ID", "Get a job's final answer and screen", 1, 1, func(args []string) (ctl.Message, error) {
		if cmd.Flags().Changed("run") && r.Run < 1 {
			return nil, errors.New("the first run is 1")
		}
		r.JobID = ctl.ID(args[0])
		return r, nil
	})
	cmd.Example = `  mytty-ctl agent result review --part answer | jq -r .result.text`
	cmd.Flags().StringVar(&r.Part, "part", "", "only the `"+choices(r, "part")+"`")
	cmd.Flags().IntVar(&r.Run, "run", 0, "only the answer of run `N`; the first is 1")
	return cmd
}

func (a *app) agentClose() *cobra.Command {
	var r ctl.CloseAgentsRequest
	cmd := a.command("close (ID... | --finished [--mine])", "Close jobs' panes; their results and worktrees are kept", 0, many, func(args []string) (ctl.Message, error) {
		if len(args) == 1 && !r.Finished && !r.Mine {
			return ctl.AgentActionRequest{Action: ctl.CloseAgent, JobID: ctl.ID(args[0])}, nil
		}
		r.JobIDs = jobIDs(args)
		return r, nil
	})
	cmd.Example = `  mytty-ctl agent close --finished --mine`
	cmd.Flags().BoolVar(&r.Finished, "finished", false, "those whose runs are over")
	cmd.Flags().BoolVar(&r.Mine, "mine", false, "of those, only your workers, and theirs")
	return cmd
}

func (a *app) agentWait() *cobra.Command {
	var r ctl.WaitAgentRequest
	cmd := a.command("wait ID... --until WHAT", "Wait for jobs", 1, many, func(args []string) (ctl.Message, error) {
		r.JobIDs = jobIDs(args)
		return r, nil
	})
	cmd.Long = cmd.Short + `.

  running     past launching
  attention   waiting for approval or an answer
  completed   the run is over, however it went
  settled     attention or completed`
	cmd.Flags().StringVar(&r.Until, "until", "", "`WHAT`: running, attention, completed or settled")
	cmd.Flags().BoolVar(&r.Any, "any", false, "return when one job gets there, not all")
	r.TimeoutSeconds = timeoutFlags(cmd, 120)
	return cmd
}

func (a *app) agentSend() *cobra.Command {
	var r ctl.SendAgentRequest
	var file string
	cmd := a.command("send ID (TEXT | --file FILE)", "Give a job a follow-up", 1, many, func(args []string) (_ ctl.Message, err error) {
		r.JobID = ctl.ID(args[0])
		r.Text = strings.Join(args[1:], " ")
		hasText := len(args) > 1
		if hasText == (file != "") {
			return nil, errors.New("give either text or --file")
		}
		if file != "" {
			r.Text, err = a.readTask(file)
		}
		return r, err
	})
	cmd.Long = cmd.Short + ".\n\nThe text stays text, even if it starts with ! or /. With --enter, this returns once the agent has taken it."
	cmd.Example = `  mytty-ctl agent send review --file findings.md --enter`
	cmd.Flags().StringVar(&file, "file", "", "read the text from `FILE`, or - for standard input")
	cmd.Flags().StringVar(&file, "task-file", "", "the same as --file `FILE`")
	cmd.Flags().BoolVar(&r.PressEnter, "enter", false, "submit it")
	cmd.Flags().BoolVar(&r.Force, "force", false, "send even after a person's unsent text")
	return takesText(cmd)
}

func (a *app) agentAnswer() *cobra.Command {
	var r ctl.AnswerAgentRequest
	cmd := a.command("answer ID (OPTION... | --text TEXT)", "Answer the question that a job asks", 1, many, func(args []string) (ctl.Message, error) {
		r.JobID = ctl.ID(args[0])
		r.Options = args[1:]
		return r, nil
	})
	cmd.Long = cmd.Short + `.

An OPTION is a label from .job.questions. Give one for each question in turn, or several where it takes several.`
	cmd.Example = `  mytty-ctl agent answer api PostgreSQL
  mytty-ctl agent answer api --text 'Neither; keep the files.'`
	cmd.Flags().StringVar(&r.Text, "text", "", "an answer of your own, as `TEXT`")
	return cmd
}

func (a *app) agentResume() *cobra.Command {
	var r ctl.ResumeAgentRequest
	cmd := a.command("resume ID", "Start a job's agent again, in the same conversation", 1, 1, func(args []string) (ctl.Message, error) {
		r.JobID = ctl.ID(args[0])
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nUse it after a crash or a reboot, or once the agent has exited. It keeps the job's id, directory and access."
	cmd.Flags().StringVar(&r.Task, "task", "", "the `TEXT` to give it (default: to go on with its work)")
	cmd.Flags().StringArrayVar(&r.Env, "env", nil, "set a variable, as `K=V`; may be repeated")
	return cmd
}

func (a *app) agentList() *cobra.Command {
	var r ctl.ListAgentsRequest
	cmd := a.command("list", "List the jobs", 0, 0, func([]string) (ctl.Message, error) { return r, nil })
	cmd.Flags().BoolVar(&r.Mine, "mine", false, "only those spawned from this pane, and theirs")
	cmd.Flags().StringVar(&r.Project, "project", "", "only those of `PROJECT`")
	return cmd
}
