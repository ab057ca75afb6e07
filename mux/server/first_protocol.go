package server

import "github.com/mytty-go/mytty/ctl"

// inFirstProtocol returns a reply without what protocol 2 added to every wait and list, for
// a client that does not name a later one. A wait that asks for something new gets all of it.
func inFirstProtocol(request, reply ctl.Message) ctl.Message {
	switch reply := reply.(type) {
	case ctl.List:
		for i := range reply.Panes {
			p := &reply.Panes[i]
			p.Activity, p.Project, p.TabNumber, p.Repository, p.Branch = "", "", nil, "", ""
			p.LeadPaneID, p.Usage, p.Progress = "", nil, nil
		}
		return reply
	case ctl.WaitResult:
		wait, _ := request.(ctl.WaitRequest)
		asksForNew := wait.Port != 0 || wait.New || wait.Literal || wait.FailText != "" || wait.OrExit || reply.Activity != ""
		if !asksForNew {
			reply.Reason, reply.Match = "", nil
		}
		return reply
	}
	return reply
}
