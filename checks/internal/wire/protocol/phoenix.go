package protocol

import (
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// phoenix reads a message of Phoenix's channels, which LiveView and Supabase Realtime use too.
type phoenix struct {
	joinRef, ref any
	topic, event string
	payload      any
	// isArray is true of version 2: [join_ref, ref, topic, event, payload]. Version 1 sends an object.
	isArray bool
}

func readPhoenix(m *message) reading {
	frame := asObject(m.json)
	elements, isArray := m.json.([]any)
	if len(elements) == 5 {
		frame = object{
			"join_ref": elements[0], "ref": elements[1], "topic": elements[2], "event": elements[3], "payload": elements[4],
		}
	}
	isFrame := frame.has("ref") && frame.has("payload") && frame.hasOnly("join_ref", "ref", "topic", "event", "payload")
	if !m.isSocket() || !isFrame || frame.text("topic") == "" || frame.text("event") == "" {
		return nil
	}
	return phoenix{frame["join_ref"], frame["ref"], frame.text("topic"), frame.text("event"), frame["payload"], isArray}
}

func (p phoenix) operations() []record.Operation {
	payload := asObject(p.payload)
	isRealtime := strings.HasPrefix(p.topic, "realtime:")
	operation := record.Operation{Name: foldName(p.event), Fields: fieldsOf(p.payload)}
	switch {
	case p.event == "phx_join", p.event == "phx_leave", p.event == "heartbeat" && p.topic == "phoenix",
		p.event == "access_token" && isRealtime:
		operation = plumbing(p.event)
	case p.event == "event" && payload.text("event") != "":
		// LiveView wraps each of a page's events, and sends a form's value as a query string.
		operation = record.Operation{Name: foldName(payload.text("event")), Fields: fieldsOf(payload["value"])}
		if payload.text("type") == "form" {
			operation.Fields = parsePairs(payload.text("value")).fields()
		}
	case p.event == "broadcast" && payload.text("event") != "":
		operation = record.Operation{Name: foldName(payload.text("event")), Fields: fieldsOf(payload["payload"])}
	}
	return []record.Operation{operation}
}

func (p phoenix) acknowledgements() [][]byte {
	if p.ref == nil {
		return nil
	}
	// The response stays empty, because LiveView reads its members as changes to the page.
	reply := object{"status": "ok", "response": object{}}
	if p.isArray {
		return oneMessage(encode([]any{p.joinRef, p.ref, p.topic, "phx_reply", reply}))
	}
	frame := object{"join_ref": p.joinRef, "ref": p.ref, "topic": p.topic, "event": "phx_reply", "payload": reply}
	return oneMessage(encode(frame))
}
