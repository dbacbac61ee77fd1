package protocol

import (
	"cmp"

	"github.com/org/webmcp-check/checks/record"
)

type cableConfirmation struct {
	Type       string `json:"type"`
	Identifier string `json:"identifier"`
}

// readActionCable reads a command of Rails' Action Cable, whose "identifier" and "data" are JSON inside strings.
func readActionCable(m *message) reading {
	frame := asObject(m.json)
	if !m.isSocket() || !frame.hasOnly("command", "identifier", "data") {
		return nil
	}
	channel := asObject(decode([]byte(frame.text("identifier")))).text("channel")
	if channel == "" {
		return nil
	}
	switch command := frame.text("command"); command {
	case "subscribe":
		return single{plumbing(command), encode(cableConfirmation{"confirm_subscription", frame.text("identifier")})}
	case "unsubscribe":
		return single{operation: plumbing(command)}
	case "message":
		data := asObject(decode([]byte(frame.text("data"))))
		// Rails calls a channel's "receive" for a message that names no action.
		name := shorten(channel + "." + cmp.Or(data.text("action"), "receive"))
		return single{operation: record.Operation{Name: name, Fields: fieldsOf(data.without("action"))}}
	}
	return nil
}
