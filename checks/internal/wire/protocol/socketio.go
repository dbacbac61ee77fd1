package protocol

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
)

// socketIO reads Engine.IO's packets, and Socket.IO's inside them, on a socket or in the body of a polling POST.
type socketIO struct {
	packets []string
}

var (
	enginePlumbing = map[string]string{
		"1": "close", "2": "ping", "3": "pong", "2probe": "probe", "5": "upgrade", "6": "noop",
	}
	socketPlumbing = map[string]string{"0": "connect", "1": "disconnect", "3": "ack", "6": "ack"}
	// packetHead matches Engine.IO's "4" for a message, Socket.IO's type, a count of attachments, a namespace and an id.
	packetHead = regexp.MustCompile(`^4([0-6])(?:\d+-)?(?:(/[^,]*),?)?(\d*)`)
)

func readSocketIO(m *message) reading {
	if !m.query.has("EIO") || !m.query.has("transport") {
		return nil
	}
	switch body := string(m.Body); {
	case m.isSocket():
		return socketIO{[]string{body}}
	case m.is(http.MethodGet):
		return single{operation: plumbing("poll")}
	case !m.is(http.MethodPost):
		return nil
	case m.query.get("EIO") == "3":
		return socketIO{splitByLength(body)}
	default:
		return socketIO{strings.Split(body, "\x1e")}
	}
}

// splitByLength reads Engine.IO 3's "2:401:2", whose lengths count UTF-16 units. What does not fit is the last packet.
func splitByLength(body string) (packets []string) {
	for {
		digits, rest, found := strings.Cut(body, ":")
		units, err := strconv.Atoi(digits)
		if !found || err != nil {
			return append(packets, body)
		}
		end := 0
		for units > 0 && end < len(rest) {
			char, size := utf8.DecodeRuneInString(rest[end:])
			end, units = end+size, units-utf16.RuneLen(char)
		}
		if packets, body = append(packets, rest[:end]), rest[end:]; body == "" {
			return packets
		}
	}
}

type socketPacket struct {
	kind, namespace, ackID string
	// event is the event's name, and arguments follow it.
	event     string
	arguments []any
}

// parsePacket leaves the kind empty for anything else, such as an attachment or a message of bare Engine.IO.
func parsePacket(text string) socketPacket {
	head := packetHead.FindStringSubmatch(text)
	if head == nil {
		return socketPacket{}
	}
	packet, rest := socketPacket{kind: head[1], namespace: head[2], ackID: head[3]}, text[len(head[0]):]
	data := decode([]byte(rest))
	elements, isArray := data.([]any)
	switch packet.kind {
	case "0", "1":
		if packet.ackID == "" && (rest == "" || asObject(data) != nil) {
			return packet
		}
	case "3", "6":
		if packet.ackID != "" && isArray {
			return packet
		}
	case "2", "5":
		if len(elements) > 0 {
			packet.event, packet.arguments = textOf(elements[0]), elements[1:]
			return packet
		}
	}
	return socketPacket{}
}

func (s socketIO) operations() (operations []record.Operation) {
	for _, text := range s.packets {
		operations = append(operations, packetOperation(text))
	}
	return operations
}

func packetOperation(text string) record.Operation {
	if name := enginePlumbing[text]; name != "" {
		return plumbing(name)
	}
	packet := parsePacket(text)
	if name := socketPlumbing[packet.kind]; name != "" {
		return plumbing(name)
	}
	if packet.kind == "" {
		data, isMessage := strings.CutPrefix(text, "4")
		if !isMessage {
			return record.Operation{}
		}
		return socketPayload(decode([]byte(data)))
	}
	operation := record.Operation{Name: foldName(packet.event), Fields: fieldsOf(soleArgument(packet.arguments))}
	// socket.send(data) emits "message", and leaves the naming to the data.
	if inner := socketPayload(soleArgument(packet.arguments)); packet.event == "message" && inner.Name != "" {
		operation = inner
	}
	if len(packet.namespace) > 1 {
		operation.Name = foldName(packet.namespace[1:]) + "/" + operation.Name
	}
	return operation
}

func (s socketIO) success() Response { return respond("text/plain; charset=utf-8", []byte("ok")) }

func (s socketIO) acknowledgements() [][]byte {
	text := s.packets[0]
	if text == "2" || text == "2probe" {
		return oneMessage([]byte("3" + text[1:]))
	}
	packet := parsePacket(text)
	if packet.namespace != "" {
		packet.namespace += ","
	}
	switch {
	case packet.kind == "0":
		return oneMessage([]byte("40" + packet.namespace + `{"sid":"` + madeUpID + `"}`))
	case packet.ackID != "" && socketPlumbing[packet.kind] == "":
		result := madeUpResult(soleArgument(packet.arguments))
		return oneMessage(append([]byte("43"+packet.namespace+packet.ackID), encode([]any{result})...))
	}
	return nil
}
