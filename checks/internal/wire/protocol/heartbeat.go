package protocol

import (
	"bytes"
	"regexp"
	"strings"
)

var (
	heartbeat = regexp.MustCompile(`^(?i:ping|pong|heartbeat|keep[-_]?alive)$`)
	// libraryEvent matches the events that Vite's and Pusher's clients send for themselves.
	libraryEvent = regexp.MustCompile(`^(?:vite:[\w:-]+|pusher:(?:ping|pong|subscribe|unsubscribe|signin))$`)
	// hotReload matches the sockets of Next.js's dev server, which carry nothing of the site's.
	hotReload = regexp.MustCompile(`/_next/(?:webpack-|turbopack-)?hmr$`)
	// pongs keep a client from taking the socket for dead, as tRPC's does.
	pongs = map[string]string{"ping": "pong", "PING": "PONG"}
)

// readHeartbeat reads what keeps a socket alive without a protocol around it, and a dev server's own messages.
func readHeartbeat(m *message) reading {
	if !m.isSocket() {
		return nil
	}
	if hotReload.MatchString(m.path) {
		return single{operation: plumbing("hmr")}
	}
	text := bytes.Trim(m.Body, "\"\r\n ")
	if len(text) == 0 {
		return single{operation: plumbing("heartbeat")}
	}
	if heartbeat.Match(text) {
		return single{plumbing(strings.ToLower(string(text))), []byte(pongs[string(m.Body)])}
	}
	frame := asObject(m.json)
	if event := frame.text("event"); libraryEvent.MatchString(event) && frame.hasOnly("type", "event", "data") {
		return single{operation: plumbing(shorten(event))}
	}
	for _, namer := range socketNamers {
		// With more than a time or a counter, as in {"type":"ping","user":"ana"}, it may reach a person.
		name := frame.text(namer)
		if heartbeat.MatchString(name) && frame.hasOnly(namer, "id", "seq", "t", "ts", "time", "timestamp") {
			return single{operation: plumbing(strings.ToLower(name))}
		}
	}
	return nil
}
