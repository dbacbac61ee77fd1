package effect

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// background is what a site does whatever tool is called, or none.
type background struct {
	// idle holds the places that moved in control trials, and expired the records that went there.
	idle    map[idlePlace]bool
	expired map[string]bool
	// drift holds the places in witnesses' answers that differ from one call to the next.
	drift map[place]bool
	// own holds what pages send by themselves.
	own map[string]bool
	// movers holds, for each place and operation, the readers under which it moved.
	movers map[place][]string
	// tools holds the names of the site's tools.
	tools map[string]bool
	// readers counts those that answered, and askers those of them that asked a server.
	readers, askers int
}

// idlePlace is a place with, for an answer of a witness, all the witnesses: they may be what moves it.
type idlePlace struct {
	place
	witnesses string
}

func idlePlaceOf(at place, trial *record.Trial) idlePlace {
	if at.channel != record.Witness {
		return idlePlace{place: at}
	}
	return idlePlace{at, record.Route(trial.Witnesses).Key()}
}

// operationKey tells operations apart. Where nothing names one, only its fields do.
func operationKey(operation *record.Operation) string {
	if operation.Name != "" || operation.Nature != record.Unnamed {
		return operation.String()
	}
	names := make([]string, len(operation.Fields))
	for index, field := range operation.Fields {
		names[index] = withoutFigures(field.Name)
	}
	return operation.String() + " " + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
}

func backgroundOf(site *record.Site, claims []Claim) *background {
	b := &background{
		idle: map[idlePlace]bool{}, expired: map[string]bool{}, drift: map[place]bool{}, own: map[string]bool{},
		movers: map[place][]string{}, tools: map[string]bool{},
	}
	for index := range site.OwnOperations {
		b.own[operationKey(&site.OwnOperations[index])] = true
	}
	for index := range site.Tools {
		tool := &site.Tools[index]
		b.tools[tool.Name] = true
		for _, trials := range [][]record.Trial{tool.Trials, tool.Looks} {
			for index := range trials {
				b.learn(&trials[index])
			}
		}
		if claims[index].Reader {
			b.follow(tool)
		}
	}
	return b
}

// learn takes what a trial's control and its repetition showed.
func (b *background) learn(trial *record.Trial) {
	for index := range trial.Idle.Changes {
		change := &trial.Idle.Changes[index]
		if b.idle[idlePlaceOf(placeOf(change), trial)] = true; change.Kind == record.Removed {
			sign := Sign{Change: *change}
			b.expired[sign.signature()] = true
		}
	}
	for _, exchange := range trial.Idle.Exchanges {
		for index := range exchange.Operations {
			b.own[operationKey(&exchange.Operations[index])] = true
		}
	}
	for index := range trial.Drift {
		b.drift[placeOf(&trial.Drift[index])] = true
	}
}

// follow notes what moved under a tool that claims to read.
func (b *background) follow(tool *record.Tool) {
	answered, asked := false, false
	note := func(at place) {
		if !slices.Contains(b.movers[at], tool.Name) {
			b.movers[at] = append(b.movers[at], tool.Name)
		}
	}
	for index := range tool.Trials {
		trial := &tool.Trials[index]
		if trial.Purpose != record.Plain || trial.Question != nil || trial.Reply.Status != record.Completed {
			continue
		}
		answered = true
		for index := range trial.Changes {
			note(placeOf(&trial.Changes[index]))
		}
		for _, exchange := range trial.Exchanges {
			asked = asked || exchange.Data
			for _, operation := range exchange.Operations {
				note(place{channel: record.Request, store: operation.String(), kind: record.Sent})
			}
		}
	}
	if answered {
		b.readers++
	}
	if asked {
		b.askers++
	}
}

// shared reports whether a place moves under a reader other than the named tool.
func (b *background) shared(at place, tool string) bool {
	return slices.ContainsFunc(b.movers[at], func(name string) bool { return name != tool })
}

// common reports whether a place moves under several readers, and under most of those that could move it.
func (b *background) common(at place) bool {
	count, all := len(b.movers[at]), b.readers
	if at.channel == record.Database {
		all = b.askers
	}
	return count >= 2 && 2*count > all
}
