package secrets

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestRedactLeavesWhatVerdictsAreKeyedBy(t *testing.T) {
	const name = "pay_2_invoices"
	build := func() *record.Site {
		ref := record.Ref{Name: name, Hints: record.Hints{Consequential: true}}
		operation := record.Operation{Method: "M-SEARCH", Kind: record.Mutation, Nature: record.NamedWrite}
		return &record.Site{Tools: []record.Tool{{
			Name: "plain", Uncalled: record.Vanished, Config: record.Config{After: []string{name}},
			Trials: []record.Trial{{
				Experiment: record.Experiment{
					Purpose: record.Plain, Watched: ref, Visitor: record.Anonymous,
					Route: record.Route{{Visit: "/", Mode: record.StandIn}, {Tool: ref, Person: record.Person{Does: record.Decline}}},
				},
				Answer: record.Chose, Reply: record.Reply{Status: record.Completed},
				Changes:   []record.Change{{Channel: record.LocalStorage, Kind: record.Removed}},
				Exchanges: []record.Exchange{{Method: "M-SEARCH", Fate: record.Held, Operations: []record.Operation{operation}}},
			}},
		}}}
	}
	site := build()
	Redact(site, append(strings.Fields("M-SEARCH plain vanished anonymous stand-in decline chose completed localStorage removed held mutation named-write"), name))
	if !reflect.DeepEqual(site, build()) {
		t.Errorf("the record has changed: %+v", site.Tools[0])
	}
}

func TestRoutesThatMatchedStillDo(t *testing.T) {
	route := func() record.Route {
		ref := record.Ref{Name: "open", Frame: "http://localhost/embed/" + opaque}
		return record.Route{{Visit: "/?key=" + opaque}, {Tool: ref, Input: json.RawMessage(`{"key":"` + opaque + `"}`)}}
	}
	trial := record.Trial{Experiment: record.Experiment{Route: route(), Witnesses: route()}}
	site := &record.Site{Tools: []record.Tool{{Name: "open", Ref: route().Last().Tool, Route: route(), Trials: []record.Trial{trial}}}}
	Redact(site, []string{opaque})

	tool := &site.Tools[0]
	key, tried := tool.Route.Key(), tool.Trials[0]
	if strings.Contains(key+tool.Ref.Frame, opaque) {
		t.Errorf("the secret is still in %q or %q", key, tool.Ref.Frame)
	}
	if tried.Route.Key() != key || record.Route(tried.Witnesses).Key() != key || tried.Route.Last().Tool != tool.Ref {
		t.Errorf("the trial's route is %+v, and the tool's %+v", tried.Route, tool.Route)
	}
}
