package mux

import (
	"reflect"

	"github.com/mytty-go/mytty/ctl"
)

// A route carries out one type of request.
type route struct {
	request, reply reflect.Type
	run            func(*Workspace, Call, ctl.Message) (ctl.Message, error)
}

// routes has a method for each request in ctl's table, except those that the server answers itself.
// A new method need not be exported, since Do reaches it.
var routes = byRequest(
	to((*Workspace).ServerStatus),
	to((*Workspace).List),
	to((*Workspace).Events),

	to((*Workspace).NewTab),
	to((*Workspace).Split),
	to((*Workspace).respawn),
	to((*Workspace).Rename),
	to((*Workspace).SetStatus),
	to((*Workspace).keepPane),
	to((*Workspace).Signal),
	to((*Workspace).Kill),
	to((*Workspace).ClosePane),

	to((*Workspace).Focus),
	to((*Workspace).Resize),
	to((*Workspace).zoom),
	to((*Workspace).swap),
	to((*Workspace).move),
	to((*Workspace).Park),

	to((*Workspace).listTabs),
	to((*Workspace).renameTab),
	to((*Workspace).moveTab),
	to((*Workspace).layoutTab),
	to((*Workspace).rotateTab),
	to((*Workspace).closeTab),

	to((*Workspace).listProjects),
	to((*Workspace).openProject),
	to((*Workspace).buildProject),
	to((*Workspace).renameProject),
	to((*Workspace).closeProject),

	to((*Workspace).run),
	to((*Workspace).commands),

	to((*Workspace).Send),
	to((*Workspace).SendKey),
	to((*Workspace).Mouse),

	to((*Workspace).Read),
	to((*Workspace).Wait),
	to((*Workspace).Expect),
	to((*Workspace).snapshot),
	to((*Workspace).Screenshot),
	to((*Workspace).animate),

	to((*Workspace).Scrollback),
	to((*Workspace).search),
	to((*Workspace).foreseeHangUp),
	to((*Workspace).answerShown),
	to((*Workspace).followUp),
	to((*Workspace).typeFromAfar),

	to((*Workspace).SessionExec),
	to((*Workspace).SessionSend),
	to((*Workspace).sessionWait),
	to((*Workspace).SessionRead),
	to((*Workspace).SessionEvents),
	to((*Workspace).SessionList),
	to((*Workspace).CloseWindow),
	to((*Workspace).StopSessions),

	to((*Workspace).SpawnAgent),
	to((*Workspace).ResumeAgent),
	to((*Workspace).WaitAgent),
	to((*Workspace).AgentResult),
	to((*Workspace).nextAgent),
	to((*Workspace).ListAgents),
	to((*Workspace).SendAgent),
	to((*Workspace).answerAgent),
	to((*Workspace).ActOnAgent),
	to((*Workspace).closeAgents),
	to((*Workspace).Hook),
	to((*Workspace).teamsCommand),

	to((*Workspace).AgentDiff),
	to((*Workspace).updateAgent),
	to((*Workspace).finishAgents),
	to((*Workspace).pruneAgents),

	to((*Workspace).Integration),
)

func to[Request, Reply ctl.Message](method func(*Workspace, Call, Request) (Reply, error)) route {
	return route{
		request: reflect.TypeFor[Request](),
		reply:   reflect.TypeFor[Reply](),
		run: func(w *Workspace, call Call, request ctl.Message) (ctl.Message, error) {
			return method(w, call, request.(Request))
		},
	}
}

func byRequest(all ...route) map[reflect.Type]route {
	table := map[reflect.Type]route{}
	for _, r := range all {
		table[r.request] = r
	}
	return table
}

// Do carries out any request that has one reply. It takes the request by value.
func (w *Workspace) Do(call Call, request ctl.Message) (ctl.Message, error) {
	route, found := routes[reflect.TypeOf(request)]
	if !found {
		return nil, ctl.InternalError.Errorf("the request %s has no route", request.MessageType())
	}
	w.awaitStart(call.PaneID)
	defer w.keep()
	return route.run(w, call, request)
}
