package gui

import (
	"os"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/xproto"
)

// owner returns the id of the process that made w, or 0.
func (d *Display) owner(w xproto.Window) int {
	if d.knowsPIDs {
		if pid := d.clientPID(uint32(w)); pid != 0 {
			return pid
		}
	}
	claim := d.property(w, "_NET_WM_PID")
	if len(claim) < 4 || !isThisMachine(d.text(w, "WM_CLIENT_MACHINE")) {
		return 0
	}
	return int(xgb.Get32(claim))
}

// sharesPIDs reports whether X-Resource knows our own connection by our own
// process id. Through ssh, or from a container, its ids name other processes.
func (d *Display) sharesPIDs(ownResource uint32) bool {
	return res.Init(d.conn) == nil && d.clientPID(ownResource) == os.Getpid()
}

// clientPID asks the server which process holds a resource, and returns 0 if it cannot say.
func (d *Display) clientPID(resource uint32) int {
	reply, err := res.QueryClientIds(d.conn, 1, []res.ClientIdSpec{{Client: resource, Mask: res.ClientIdMaskLocalClientPID}}).Reply()
	if err != nil || len(reply.Ids) == 0 || len(reply.Ids[0].Value) == 0 {
		return 0
	}
	return int(reply.Ids[0].Value[0])
}

// isThisMachine compares host names without their domains. No name passes.
func isThisMachine(name string) bool {
	own, _ := os.Hostname()
	own, _, _ = strings.Cut(own, ".")
	name, _, _ = strings.Cut(name, ".")
	return name == "" || name == "localhost" || strings.EqualFold(name, own)
}
