package protocol

import (
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// stomp reads STOMP's frames: a command, headers, an empty line, a body and a zero byte.
type stomp struct {
	frames []stompFrame
}

type stompFrame struct {
	command string
	headers map[string]string
	body    string
}

var (
	stompCommand = regexp.MustCompile(`^(?:CONNECT|STOMP|SEND|(?:UN)?SUBSCRIBE|N?ACK|BEGIN|COMMIT|ABORT|DISCONNECT)\r?\n`)
	// stompPlumbing leaves out ACK and NACK, which take a message off its queue.
	stompPlumbing = map[string]bool{
		"CONNECT": true, "STOMP": true, "SUBSCRIBE": true, "UNSUBSCRIBE": true, "DISCONNECT": true,
	}
)

func readSTOMP(m *message) reading {
	if !m.isSocket() {
		return nil
	}
	var found stomp
	for rest := strings.TrimLeft(string(m.Body), "\r\n"); rest != ""; rest = strings.TrimLeft(rest, "\r\n") {
		text, after, terminated := strings.Cut(rest, "\x00")
		if !terminated || !stompCommand.MatchString(text) {
			if len(found.frames) == 0 {
				return nil
			}
			// A binary body may hold zero bytes. What follows one is not understood, and so has no kind.
			found.frames = append(found.frames, stompFrame{})
			break
		}
		found.frames, rest = append(found.frames, parseSTOMP(text)), after
	}
	if len(found.frames) == 0 {
		return nil
	}
	return found
}

func parseSTOMP(text string) stompFrame {
	head, body, _ := strings.Cut(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n")
	command, lines, _ := strings.Cut(head, "\n")
	frame := stompFrame{command, map[string]string{}, body}
	for line := range strings.SplitSeq(lines, "\n") {
		// Of a repeated header, the first counts.
		if name, value, _ := strings.Cut(line, ":"); frame.headers[name] == "" {
			frame.headers[name] = value
		}
	}
	return frame
}

func (s stomp) operations() (operations []record.Operation) {
	for _, frame := range s.frames {
		operation := record.Operation{Name: frame.command}
		switch {
		case stompPlumbing[frame.command]:
			operation.Kind = record.Plumbing
		case frame.command == "SEND":
			operation.Name = foldName(strings.ReplaceAll(frame.headers["destination"], `\c`, ":"))
			operation.Fields = fieldsOf(decode([]byte(frame.body)))
		}
		operations = append(operations, operation)
	}
	return operations
}

func (s stomp) acknowledgements() [][]byte {
	var answer []byte
	for _, frame := range s.frames {
		if frame.command == "CONNECT" || frame.command == "STOMP" {
			answer = append(answer, "CONNECTED\nversion:1.2\nheart-beat:0,0\n\n\x00"...)
		} else if receipt := frame.headers["receipt"]; receipt != "" {
			answer = append(answer, "RECEIPT\nreceipt-id:"+receipt+"\n\n\x00"...)
		}
	}
	return oneMessage(answer)
}
