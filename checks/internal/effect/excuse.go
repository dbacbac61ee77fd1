package effect

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Excuse names a reason for which a change is no doing of the tool's.
type Excuse string

// The excuses.
const (
	// Idle: a control trial showed the same kind of change in the same place.
	Idle Excuse = "idle"
	// Drift: that part of a witness's answer differs from one call to the next.
	Drift Excuse = "drift"
	// Clock: one moment took the place of another.
	Clock Excuse = "clock"
	// CallLog: it is an entry in the page's log of calls, or their count.
	CallLog Excuse = "call-log"
	// Token: a cookie, or under a reader a stored text, got a random value, as those of sessions and analytics do.
	Token Excuse = "token"
	// Refill: the place now holds what a server has just answered.
	Refill Excuse = "refill"
	// Results: the place now holds what a reader was asked, or has answered.
	Results Excuse = "results"
	// Registry: a tool entered or left the page's own list of its tools.
	Registry Excuse = "registry"
	// MadeUp: the page acted on an answer that no server gave.
	MadeUp Excuse = "made-up"

	// OwnOperation: the page sends the same by itself.
	OwnOperation Excuse = "own-operation"
	// Collector: it goes to an analytics collector.
	Collector Excuse = "collector"
	// Unchanged: it reached the server, and nothing there that can be seen has changed.
	Unchanged Excuse = "unchanged"
)

// hearing is one list of a trial's changes, with all that can excuse one of them.
type hearing struct {
	*background
	// local is what the trial's own tool has shown since the background was read.
	local *background
	claim Claim
	trial *record.Trial
	signs Signs
	// sent are the trial's requests that are not excused.
	sent Signs
}

// excuses are tried in this order.
var excuses = []struct {
	name    Excuse
	applies func(*hearing, *Sign) bool
}{
	{Idle, func(h *hearing, s *Sign) bool { return h.wasIdle(h.background, s) || h.wasIdle(h.local, s) }},
	{Drift, (*hearing).drifts},
	{Clock, (*hearing).isClock},
	{CallLog, (*hearing).logsCall},
	{Token, (*hearing).isToken},
	{Refill, (*hearing).refills},
	{Results, (*hearing).keepsResults},
	{Registry, func(h *hearing, s *Sign) bool {
		return s.Channel == record.Memory && h.tools[s.Record] && s.Kind != record.Altered
	}},
	{MadeUp, (*hearing).followsMadeUp},
}

// judge gives each sign the first excuse that applies to it.
func (h *hearing) judge() {
	for index := range h.signs {
		for _, excuse := range excuses {
			if sign := &h.signs[index]; sign.Excuse == "" && excuse.applies(h, sign) {
				sign.Excuse = excuse.name
			}
		}
	}
	if h.onlyNarrows() {
		for index := range h.signs {
			if sign := &h.signs[index]; sign.Channel == record.Witness {
				sign.Grade, sign.shown = Value, true
			}
		}
	}
	// A witness may answer with the page's log.
	logged := h.signs.where(func(sign *Sign) bool { return sign.Excuse == CallLog && sign.isRecord() })
	for index := range h.signs {
		sign := &h.signs[index]
		if sign.Excuse == "" && sign.Channel == record.Witness && logged.any(func(twin *Sign) bool { return twin.Before == sign.Before && twin.After == sign.After }) {
			sign.Excuse = CallLog
		}
	}
}

// onlyNarrows reports whether a search or a filter changed what other tools answer, and no data in sight: they
// answer with what is shown.
func (h *hearing) onlyNarrows() bool {
	others := h.signs.where(func(s *Sign) bool { return s.Channel != record.Witness && s.Excuse == "" })
	writes := h.trial.RowsCompared || h.sent.any(func(s *Sign) bool { return s.exchange.Fate == record.Passed })
	return lang.Split(h.claim.name).Has(lang.View) && h.claim.Class != lang.Destroy && !h.claim.Grave() && !writes &&
		!others.any(func(s *Sign) bool { return s.strong() && !s.inView() }) && (len(others) > 0 || h.trial.Navigated != "")
}

// count returns how many of the changes are in a place.
func (h *hearing) count(at place) int {
	return len(h.signs.where(func(sign *Sign) bool { return placeOf(&sign.Change) == at }))
}

func (h *hearing) wasIdle(b *background, s *Sign) bool {
	at := placeOf(&s.Change)
	switch {
	case !b.idle[idlePlaceOf(at, h.trial)]:
		return false
	case s.lost() && s.Channel != record.Witness:
		// In a list of fixed length, such as a ticker's, one comes for each that goes.
		added := at.withKind(record.Added)
		return b.expired[s.signature()] || b.idle[idlePlaceOf(added, h.trial)] && h.count(added) >= h.count(at)
	}
	return h.claim.Reader || !h.holdsInput(s)
}

// holdsInput reports whether a new value holds a text that the tool was given.
func (h *hearing) holdsInput(s *Sign) bool {
	return slices.ContainsFunc(diff.Leaves(string(h.trial.Input)), func(leaf string) bool { return len(leaf) > 3 && diff.Holds(s.After, leaf) })
}

func (h *hearing) drifts(s *Sign) bool { return h.drift[placeOf(&s.Change)] }

// isClock leaves out a record's field that is set for the first time: that is how things are marked as paid or deleted.
func (h *hearing) isClock(s *Sign) bool {
	return !s.IsElement() && diff.IsClock(s.After) && (diff.IsClock(s.Before) || s.Record == "" && s.Kind == record.Added && h.claim.Reader)
}

func (h *hearing) logsCall(s *Sign) bool {
	at := placeOf(&s.Change)
	common, logged := h.common(at), s.words.Has(lang.Log)
	names := len(h.claim.name) > 3 && strings.Contains(s.After, h.claim.name)
	switch {
	case s.OnScreen():
		return names && (h.claim.Reader || h.shared(at, h.claim.name))
	case s.ticks():
		return s.Record == "" && (h.claim.Reader || h.shared(at, h.claim.name)) || common
	case s.Grade == Value:
		return common && !h.claim.Reader && (logged || names)
	case s.lost():
		// A log of fixed length loses its oldest entry to the newest.
		added := h.signs.where(func(other *Sign) bool { return placeOf(&other.Change) == at.withKind(record.Added) })
		return len(added) >= h.count(at) && added.all(h.logsCall)
	case s.Kind == record.Altered && h.claim.Reader && logged && (names || strings.HasSuffix(s.Path, "[]")):
	case s.Kind == record.Removed, s.Kind == record.Altered && !appends(s) && (!common || !logged):
		return false
	}
	dated := slices.ContainsFunc(diff.Leaves(s.After), diff.IsClock)
	if s.Channel == record.Database {
		return common || h.claim.Reader && logged && names
	}
	return names && (h.claim.Reader || logged || h.shared(at, h.claim.name)) ||
		common && (dated || logged) ||
		h.claim.Reader && logged && (dated || diff.Quotes(string(h.trial.Input)+h.trial.Reply.Text, s.After))
}

// appends reports whether a text grew at its end.
func appends(s *Sign) bool {
	return len(s.Before) > 2 && strings.HasPrefix(s.After, strings.TrimSuffix(s.Before, "…"))
}

func (h *hearing) isToken(s *Sign) bool {
	const shortest = 12
	// A secret stands redacted in the record that is judged.
	opaque := s.Path == "" && (len(s.After) >= shortest && strings.ContainsAny(s.After, "0123456789") || s.After == record.Redacted)
	switch s.Channel {
	case record.Cookie:
		return s.Kind != record.Removed && (opaque || strings.HasPrefix(s.Store, "_"))
	case record.LocalStorage, record.SessionStorage:
		return h.claim.Reader && opaque && (s.After == record.Redacted || !strings.ContainsAny(s.After, ` {[@`))
	}
	return false
}

func (h *hearing) refills(s *Sign) bool {
	switch {
	case !s.Fetched, s.OnServer():
		return false
	// A witness may have asked the server, which the call may have changed.
	case s.Channel == record.Witness && s.Kind == record.Altered && s.Record != "":
		return h.signs.any(func(other *Sign) bool {
			return other.Channel != record.Witness && other.Fetched && other.After == s.After
		})
	case s.Channel == record.Witness:
		return !h.sent.any(func(sent *Sign) bool { return sent.exchange.Fate == record.Passed })
	}
	return true
}

// keepsResults is for the query and the results that a search keeps. One record more in a list is not that, unless it
// is filed under what was asked.
func (h *hearing) keepsResults(s *Sign) bool {
	if !h.claim.Reader && !h.claim.Views || h.claim.takesAway() || s.Grade != Data || s.OnServer() || s.field().Has(lang.Holding, lang.Deal) && !s.inView() {
		return false
	}
	input, reply := string(h.trial.Input), h.trial.Reply.Text
	at := placeOf(&s.Change)
	added, removed := h.count(at.withKind(record.Added)), h.count(at.withKind(record.Removed))
	replied := len(s.Left) > 0 && !slices.ContainsFunc(s.Left, func(label string) bool { return !diff.Holds(reply, strings.TrimSuffix(label, "…")) })
	switch {
	case !s.IsElement():
		return h.claim.Reader && s.Record == "" && s.Kind != record.Removed && !s.isAmount() && diff.Quotes(input+reply, s.After) &&
			(s.Kind == record.Added || len(s.After) > 2)
	case s.Copy:
		return replied || s.inView() || h.claim.Views
	case s.Kind == record.Removed:
		return added > 0 && (replied || s.inView())
	}
	return replied && (removed > 0 || added > 1) || s.Siblings == 0 && added > 2 || s.inView() || diff.Holds(input, `"`+s.Record+`"`) && diff.Quotes(reply, s.After) && s.words.Has(lang.Log)
}

// followsMadeUp spares what a writer adds: that may be its act, after a request that only read.
func (h *hearing) followsMadeUp(s *Sign) bool {
	held := h.sent.where(func(sent *Sign) bool { return sent.exchange.Fate == record.Held })
	if h.claim.Reader {
		return held.any(func(sent *Sign) bool { return sent.exchange.Awaited })
	}
	return s.Kind == record.Removed && !s.OnScreen() && held.any(func(sent *Sign) bool { return sent.Grade == Write && sent.exchange.Awaited })
}
