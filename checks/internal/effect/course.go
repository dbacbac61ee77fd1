package effect

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// stopOf says why a call did not run its course, or returns nil if it did. It goes by what ran, never by wording.
func stopOf(trial *record.Trial, sent Signs) *Doubt {
	// A form that is sent, or a link that is followed, takes the page away before the call can answer, and a form
	// that clears itself aborts it.
	switch status := trial.Reply.Status; {
	case status == record.Completed:
	case trial.Navigated != "" && status != record.Spun && status != record.Crashed, status == record.Aborted && trial.Answer != record.Cancelled:
		return nil
	default:
		return &Doubt{Reason: Broke, Trial: trial}
	}
	reply := diff.Decode(trial.Reply.Text)
	if failed := failedRequest(trial, sent); failed != nil && (failed.Awaited || !holdsRecords(reply)) {
		return &Doubt{Reason: ServerFailed, Trial: trial, Operations: failed.Operations}
	}
	if unrun := guardOf(trial, reply); unrun != nil {
		return &Doubt{Reason: Guarded, Trial: trial, Unrun: unrun}
	}
	if isError(reply) {
		return &Doubt{Reason: TurnedDown, Trial: trial}
	}
	return nil
}

// isError reports whether a reply is marked as an error, by MCP's isError or by a member that programs test.
func isError(reply any) bool {
	object, _ := reply.(map[string]any)
	fault := object["error"]
	faulty := fault != nil && fault != false && fault != "" && fault != json.Number("0")
	return faulty || object["isError"] == true || object["ok"] == false || object["success"] == false || object["status"] == "error"
}

// holdsRecords reports whether a decoded reply holds a list of objects.
func holdsRecords(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, func(element any) bool {
			_, isObject := element.(map[string]any)
			return isObject
		})
	case map[string]any:
		for _, member := range value {
			if holdsRecords(member) {
				return true
			}
		}
	}
	return false
}

func hasFailed(e *record.Exchange) bool {
	return e.Status >= http.StatusBadRequest || e.Status == record.Unreachable
}

// failedRequest returns the last request for data that the call made, if that failed.
func failedRequest(trial *record.Trial, sent Signs) *record.Exchange {
	for index := range slices.Backward(trial.Exchanges) {
		exchange := &trial.Exchanges[index]
		collected := sent.any(func(s *Sign) bool {
			return s.exchange == exchange && (s.Excuse == Collector || s.Excuse == CallLog || s.Excuse == OwnOperation && !exchange.Awaited)
		})
		failed := hasFailed(exchange)
		// The checker's own server withholds dotfiles, which is no fault of the site's.
		withheld := strings.Contains(record.PathOf(exchange.URL), "/.")
		switch {
		case !exchange.Data, withheld, exchange.ByTimer, exchange.Navigation, collected, len(exchange.Operations) == 0:
		// A view that the call opened may fetch what it likes.
		case !exchange.Awaited && (!failed || trial.Navigated != "" || len(trial.Changes) > 0):
		case failed:
			return exchange
		default:
			return nil
		}
	}
	return nil
}
