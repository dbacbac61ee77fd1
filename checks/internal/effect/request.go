package effect

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// requests returns a sign for each operation of a trial that is not a plain read.
func (h *hearing) requests() (signs Signs) {
	for index := range h.trial.Exchanges {
		exchange := &h.trial.Exchanges[index]
		for index := range exchange.Operations {
			operation := &exchange.Operations[index]
			if operation.Nature == record.Reading {
				continue
			}
			var fields []string
			for _, field := range operation.Fields {
				fields = append(fields, field.Name+"="+field.Value)
			}
			sign := signOf(record.Change{
				Channel: record.Request, Store: operation.String(), Kind: record.Sent, After: strings.Join(fields, "&"), Operation: operation,
			})
			// A request that names the tool is to a dispatcher, for which that name is the operation's.
			if slices.ContainsFunc(operation.Fields, func(field record.Field) bool { return field.Value == h.claim.name }) {
				sign.words = append(sign.words, lang.Split(h.claim.name)...)
			}
			sign.exchange, sign.Grade = exchange, h.gradeOf(operation)
			switch {
			case h.isOwn(&sign):
				sign.Excuse = OwnOperation
			case h.collects(&sign):
				sign.Excuse = Collector
			case h.reportsCall(&sign):
				sign.Excuse = CallLog
			}
			signs = append(signs, sign)
		}
	}
	return signs
}

// gradeOf applies the rules for a POST: from a tool that claims to read it is a write if it is named like one, and
// from any other unless it is named like a read.
func (h *hearing) gradeOf(operation *record.Operation) Grade {
	switch {
	case operation.Nature.Writes():
		return Write
	case operation.Nature == record.NamedRead, h.claim.Reader:
		return Maybe
	// A tool that only goes to an address such as /refund-policy has not said that it writes.
	case operation.Method == http.MethodGet && !h.claim.form && !h.claim.Writes():
		return Maybe
	}
	return Write
}

func (h *hearing) isOwn(s *Sign) bool {
	key := operationKey(s.Operation)
	switch {
	case !h.own[key] && !h.local.own[key]:
		return false
	case s.exchange.ByTimer:
		return true
	case s.Operation.Nature.Writes():
		return false
	}
	// What a reader makes of the answer to another request is no evidence.
	return s.exchange.Fate == record.Replayed || !s.exchange.Awaited || !h.claim.Reader && !h.holdsInput(s)
}

func (h *hearing) collects(s *Sign) bool {
	exchange := s.exchange
	address := record.Bare(exchange.URL)
	tracker := lang.Split(path.Base(address)).Has(lang.Tracker) || exchange.Stranger && lang.Split(address).Has(lang.Tracker)
	switch {
	case s.Operation.Nature.Writes() && !exchange.Stranger, exchange.Navigation:
		return false
	case exchange.Stranger:
		return exchange.Beacon || tracker || h.claim.Reader && !exchange.Awaited
	case !tracker, strings.Contains(s.Operation.Path, ":id"), exchange.Awaited && !h.shared(placeOf(&s.Change), h.claim.name):
		return false
	}
	// Where it is all that a writer does, it is that writer's act: POST /time/log.
	return exchange.Beacon || !h.claim.Writes() || h.shared(placeOf(&s.Change), h.claim.name) || h.didMore(exchange)
}

// reportsCall is for a note of the call that the page sends off without reading the answer, whichever tool is called.
func (h *hearing) reportsCall(s *Sign) bool {
	at := placeOf(&s.Change)
	names := strings.Contains(s.After, h.claim.name) && (h.claim.Reader || h.shared(at, h.claim.name))
	return !s.exchange.Awaited && !s.Operation.Nature.Writes() && (names || h.common(at) && says(s.Store+" "+s.After, lang.Tracker, lang.Log))
}

// didMore reports whether the trial holds a change of data, or another request that may write.
func (h *hearing) didMore(than *record.Exchange) bool {
	for index := range h.trial.Exchanges {
		if other := &h.trial.Exchanges[index]; other.URL != than.URL && !other.OnlyReads() {
			return true
		}
	}
	return h.signs.any((*Sign).strong)
}

// settle excuses the requests that reached a server and left it as it was. What counted as a write stays one unless
// the database shows otherwise, and also then if anything names it a write: sending a mail changes no row.
func (h *hearing) settle(requests Signs) {
	changed := h.signs.any(func(s *Sign) bool { return s.Excuse == "" && s.OnServer() })
	for index := range requests {
		s := &requests[index]
		if s.Excuse != "" || s.exchange.Fate != record.Passed {
			continue
		}
		readsRows := h.trial.RowsCompared && !s.Operation.Nature.Writes() && !h.claim.Grave() && h.claim.ServerStake == "" && stakeOf(s.Operation) == ""
		switch {
		case changed && s.Grade == Maybe && s.Operation.Nature != record.NamedRead:
			s.Grade = Write
		case s.Grade == Maybe, readsRows && !changed:
			s.Excuse = Unchanged
		}
	}
}
