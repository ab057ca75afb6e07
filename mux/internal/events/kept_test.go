package events

import (
	"maps"
	"reflect"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/kept"
)

func TestEachServerGoesOnWithTheSameLog(t *testing.T) {
	log, records := From(5), kept.Records{}
	for _, burst := range []int{1, 0, 3 * Kept, Kept / 2, 7} {
		for n := range burst {
			if log.AddPane(ctl.Event{Kind: "bell"}); n%2 == 0 {
				log.AddAgent(ctl.Event{Kind: "started", Message: "開始"})
			}
		}
		changes := kept.Records{}
		log.Keep(changes)
		if most := 4*burst + 1; len(changes) > most {
			t.Fatalf("%d events changed %d records", burst, len(changes))
		}
		maps.Copy(records, changes)
		maps.DeleteFunc(records, func(_ string, value []byte) bool { return value == nil })

		next := Recover(records)
		for _, cursor := range []uint64{0, 5, log.Latest() - 1} {
			for _, all := range []bool{false, true} {
				if got, want := next.After(cursor, all), log.After(cursor, all); !reflect.DeepEqual(got, want) {
					t.Fatalf("after %d: %d events with gap %t, want %d with %t", cursor, len(got.Records), got.Gap, len(want.Records), want.Gap)
				}
			}
		}
		log = next
	}
}
