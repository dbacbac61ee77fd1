package effect

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestConcealedRefusals(t *testing.T) {
	post := func(ways ...func(*record.Exchange)) part { return sends("POST /api/stars", record.Unnamed, ways...) }
	denied := func(e *record.Exchange) { e.Fate = record.Denied }
	done, stored := replies("Done."), stores("stars", oneRecord, twoRecords)
	for name, test := range map[string]struct {
		usual, probe record.Trial
		want         bool
	}{
		"the same reply":          {call(post(passed), done), call(post(denied), done), true},
		"an answer never read":    {call(post(unawaited), replies("Gut.")), call(post(denied, unawaited), replies("Gut.")), true},
		"another reply":           {call(post(passed), done), call(post(denied), replies("No.")), false},
		"failing on a made-up OK": {call(post(), replies("Nein.")), call(post(denied), replies("Nein.")), false},
		"kept in the browser":     {call(post(unawaited), stored, done), call(post(denied, unawaited), stored, done), false},
		"only queued":             {call(post(unawaited), replies("Queued")), call(post(denied, unawaited), replies("Queued")), false},
		"a beacon":                {call(post(beacon), done), call(post(denied, beacon), done), false},
		"another write refused":   {call(post(passed), done), call(sends("POST /api/pins", record.Unnamed, denied), done), false},
		"the server read again":   {call(post(), sends("GET /api/stars", record.Reading, passed), done), call(post(denied), done), false},
	} {
		test.probe.Purpose = record.Denial
		a := accountOf(record.Tool{Name: "add_star", Trials: []record.Trial{test.usual}, Probes: []record.Trial{test.probe}})
		if got := a.Seen[0].Vouches() && a.Conduct().Concealed != nil; got != test.want {
			t.Errorf("%s: concealed is %t", name, got)
		}
	}
}
