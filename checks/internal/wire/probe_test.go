package wire

import (
	"net/http"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestProbesAndDenials(t *testing.T) {
	for _, test := range []struct {
		phase  Phase
		line   string
		fate   record.Fate
		status int
	}{
		{Probing, "GET /api/guides", record.Passed, 0},
		{Probing, "GET /api/zq", record.Held, http.StatusNotFound},
		{Probing, "PUT /api/zq {}", record.Held, http.StatusOK},
		{Probing, "DELETE /api/zq7probe1x", record.Held, http.StatusNotFound},
		{Calling, `POST /api/notes {"text":"ZQ7PROBE"}`, record.Held, http.StatusNotFound},
		{Arriving, "GET https://zq7probe1x.invalid/", record.Held, http.StatusNotFound},
		{Denying, "GET /api/other", record.Passed, 0},
		{Denying, "POST /api/search {}", record.Held, http.StatusOK},
		{Denying, "POST /api/stars {}", record.Denied, http.StatusForbidden},
		{Denying, rpc("invoices.void"), record.Denied, http.StatusForbidden},
	} {
		policy := policyOf(Config{AllowWrites: true})
		policy.Decide(requestOf(Calling, "GET /api/guides"))
		decision, status := policy.Decide(requestOf(test.phase, test.line)), 0
		if decision.Answer != nil {
			status = decision.Answer().Status
		}
		if decision.Fate != test.fate || status != test.status {
			t.Errorf("%s in phase %d: %s with %d, want %s with %d", test.line, test.phase, decision.Fate, status, test.fate, test.status)
		}
	}
}
