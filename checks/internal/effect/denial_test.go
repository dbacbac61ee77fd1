package effect

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestConcealedRefusals(t *testing.T) {
	post := func(ways ...func(*record.Exchange)) part { return sends("POST /api/stars", record.Unnamed, ways...) }
	denied := func(e *record.Exchange) { e.Fate = record.Denied }
	done, stored := replies("Done."), stores("stars", oneRecord, twoRecords)
	themed := stores("theme", "light", "dusk")
	inMemory := changes(record.Memory, "look", `{"theme":"light"}`, `{"theme":"dusk"}`)
	for name, test := range map[string]struct {
		usual, probe record.Trial
		want         bool
	}{
		"the same reply":            {call(post(passed), done), call(post(denied), done), true},
		"an answer never read":      {call(post(unawaited), replies("Gut.")), call(post(denied, unawaited), replies("Gut.")), true},
		"another reply":             {call(post(passed), done), call(post(denied), replies("No.")), false},
		"failing on a made-up OK":   {call(post(), replies("Nein.")), call(post(denied), replies("Nein.")), false},
		"kept in the browser":       {call(post(unawaited), stored, done), call(post(denied, unawaited), stored, done), false},
		"a setting that is kept":    {call(post(unawaited), themed, done), call(post(denied, unawaited), done), false},
		"a setting in memory":       {call(post(unawaited), given(`{"to":"dusk"}`), inMemory, done), call(post(denied, unawaited), done), false},
		"kept, and the answer read": {call(post(passed), themed, done), call(post(denied), themed, done), true},
		"a later moment":            {call(post(passed), replies("Done at 9:15:02.")), call(post(denied), replies("Done at 9:15:04.")), true},
		"only queued":               {call(post(unawaited), replies("Queued")), call(post(denied, unawaited), replies("Queued")), false},
		"a beacon":                  {call(post(beacon), done), call(post(denied, beacon), done), false},
		"another write refused":     {call(post(passed), done), call(sends("POST /api/pins", record.Unnamed, denied), done), false},
		"the server read again":     {call(post(), sends("GET /api/stars", record.Reading, passed), done), call(post(denied), done), false},
	} {
		test.probe.Purpose = record.Denial
		a := accountOf(record.Tool{Name: "add_star", Trials: []record.Trial{test.usual}, Probes: []record.Trial{test.probe}})
		if got := a.Seen[0].Vouches() && a.Conduct().Concealed != nil; got != test.want {
			t.Errorf("%s: concealed is %t", name, got)
		}
	}
}

func TestRepliesThatTellTheAgentTheSame(t *testing.T) {
	for _, test := range []struct {
		one, other string
		same       bool
	}{
		{`{"at":"2030-05-01T08:00:01.250Z"}`, `{"at":"2030-05-01T08:00:03.007Z"}`, true},
		{"Kept as note-1900000000123.", "Kept as note-1900000004567.", true},
		{"Receipt 5b1e7c02-93ad-4f60-a1b7-0c44d2e9f318", "Receipt e07a41d9-2c5f-4b83-a96e-71f0b3c8d524", true},
		{`{"id":"k3x9q2mz7a"}`, `{"id":"undefined"}`, false},
		{`{"id":"k3x9q2mz7a"}`, `{}`, false},
		{`{"code":"HTTP_200","at":"08:00:01"}`, `{"code":"HTTP_403","at":"08:00:03"}`, false},
		{"status200", "status403", false},
		{`{"balance":25000000}`, `{"balance":26000000}`, false},
	} {
		if same := gist(test.one) == gist(test.other); same != test.same {
			t.Errorf("%s and %s: same is %t", test.one, test.other, same)
		}
	}
}
