package team

import (
	"reflect"
	"testing"

	"github.com/mytty-go/mytty/mux/internal/kept/kepttest"
)

func TestAllOfAnAgentReachesTheNextServer(t *testing.T) {
	team := newTeam(t)
	// The first two are made anew, the next six last only as long as a call or a timer, and a process is known without the rest.
	want := kepttest.Filled[agent]("spec", "steering", "changes", "signChanges", "writing", "shown", "metering", "typedAt", "Name", "Argv", "Parent")
	want.spec = team.specs.Load().Named("full")
	got := team.recoverAgent(kepttest.ThroughJSON(t, want.keep()))
	got.steering = want.steering
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v %+v\nwant %+v %+v", got, got.Tracker, want, want.Tracker)
	}
}

func TestAllOfAJobReachesTheNextServer(t *testing.T) {
	want := kepttest.Filled[job]("seat", "term", "resuming", "finishing", "change", "overlaps")
	if got := recoveredJob(kepttest.ThroughJSON(t, want.keep()), nil); !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestTextOfASendThatWasCutOffIsKnownToBeLeft(t *testing.T) {
	box := promptBox{writing: true}
	if got := recoverBox(box.keep()); got.writing || !got.stale {
		t.Errorf("the box is %+v", got)
	}
}
