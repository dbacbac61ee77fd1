package protocol

import (
	"encoding/json"
	"net/http"
)

// madeUpID is the id of a record that was never created.
const madeUpID = "1"

func respond(contentType string, body []byte) Response {
	return Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}}, Body: body}
}

func respondJSON(value any) Response { return respond("application/json", encode(value)) }

func respondPage() Response {
	return respond("text/html; charset=utf-8", []byte("<!doctype html><title>OK</title><p>OK</p>\n"))
}

// madeUpResult echoes the arguments, as most servers do with a record that they saved, and adds the members that
// clients commonly test.
func madeUpResult(arguments any) map[string]any {
	result := asObject(arguments).without()
	if result["id"] == nil || result["id"] == "" {
		result["id"] = json.Number(madeUpID)
	}
	result["ok"], result["success"] = true, true
	return result
}

// withJSON replaces the body, and drops the headers that described the old one.
func (r Response) withJSON(value any) Response {
	replaced := respondJSON(value)
	replaced.Status = r.Status
	for name, values := range r.Header {
		switch name = http.CanonicalHeaderKey(name); name {
		case "Content-Type", "Content-Length", "Content-Encoding", "Transfer-Encoding", "Etag":
		default:
			replaced.Header[name] = append(replaced.Header[name], values...)
		}
	}
	return replaced
}

// replayBatch fits a recording to a protocol that pairs answers with calls by position. The same call may have gone
// alone once and as a batch of one the next time.
func replayBatch(recorded Response, calls int, isBatch bool, success func() Response) Response {
	value := decode(recorded.Body)
	answers, wasBatch := asBatch(value)
	switch {
	case value == nil, recorded.Status >= http.StatusBadRequest && !wasBatch:
		return recorded
	case len(answers) != calls:
		return success()
	case wasBatch == isBatch:
		return recorded
	case isBatch:
		return recorded.withJSON(answers)
	}
	return recorded.withJSON(answers[0])
}
