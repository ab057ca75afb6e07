package agentspec

import "testing"

func TestOutcome(t *testing.T) {
	const (
		step   = `{"type":"gemini","content":"first"}` + "\n" + `{"type":"user","content":[{"functionResponse":{}}]}` + "\n"
		update = `{"$set":{}}` + "\n"
	)
	said := Report{Moment: Done, Answer: "first\nlast <!-- x -->\nline"}
	for name, c := range map[string]struct {
		transcript string
		want       Report
	}{
		"a reply":        {step + `{"type":"gemini","content":"last \nline"}` + "\n" + update, Report{Moment: Done, Answer: "last <!-- x -->\nline"}},
		"another reply":  {step + `{"type":"gemini","content":"other"}`, Report{Moment: Done, Answer: "other"}},
		"an empty reply": {step + `{"type":"gemini","content":[]}`, Report{Moment: Done}},
		"no reply":       {step + update, Report{Moment: Failed}},
		"no messages":    {"not JSON\n", said},
	} {
		if got := Outcome(said, []byte(c.transcript)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
