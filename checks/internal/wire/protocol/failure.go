package protocol

import "net/http"

type failureReason struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// failureBody has the members that clients of REST, JSON-RPC and GraphQL test in place of the status.
type failureBody struct {
	failureReason
	OK      bool            `json:"ok"`
	Success bool            `json:"success"`
	Status  string          `json:"status"`
	Error   failureReason   `json:"error"`
	Errors  []failureReason `json:"errors"`
}

// Failure is a made-up error, which a client of any protocol takes for one unless it does not look.
func Failure(status int) Response {
	reason := failureReason{status, http.StatusText(status)}
	response := respondJSON(failureBody{failureReason: reason, Status: "error", Error: reason, Errors: []failureReason{reason}})
	response.Status = status
	return response
}
