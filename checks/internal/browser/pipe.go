package browser

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"
)

// messageLimit is the size past which a message from the browser is dropped unread.
const messageLimit = 16 << 20

// pipe carries DevTools messages, each ended by a zero byte. Unlike a port, no other process can reach it.
type pipe struct {
	reader *bufio.Reader
	mu     sync.Mutex
	writer io.Writer
}

func newPipe(from io.Reader, to io.Writer) *pipe {
	return &pipe{reader: bufio.NewReaderSize(from, 1<<16), writer: to}
}

func (p *pipe) Send(message []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, err := p.writer.Write(append(message, 0))
	return err
}

func (p *pipe) Read() ([]byte, error) {
	var message []byte
	size := 0
	for {
		part, err := p.reader.ReadSlice(0)
		if size += len(part); size <= messageLimit {
			message = append(message, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil:
			return nil, err
		case size > messageLimit:
			// Whoever waits for it is told so.
			if id, _, _ := bytes.Cut(message, []byte(",")); bytes.HasPrefix(id, []byte(`{"id":`)) {
				return append(id, `,"error":{"code":-32000,"message":"The result is too large"}}`...), nil
			}
			message, size = nil, 0
		default:
			return message[:len(message)-1], nil
		}
	}
}
