package protocol

import (
	"net/http"
	"testing"
)

func TestPlainSuccess(t *testing.T) {
	for _, test := range []struct{ request, want string }{
		{"POST /orders\n\n" + `{"item":"Lamp","id":""}`, `{"id":1,"item":"Lamp","ok":true,"success":true}`},
		{"PATCH /orders/o-41\n\nnote=late", `{"id":"o-41","note":"late","ok":true,"success":true}`},
		{"DELETE /orders/41", `{"id":41,"ok":true,"success":true}`},
		{"POST /orders\n\n" + `[{"id":5}]`, `[{"id":5,"ok":true,"success":true}]`},
		{"POST /orders\nAccept: text/html,*/*\n\nitem=Lamp", string(respondPage().Body)},
	} {
		if got := Success(request(test.request)); got.Status != http.StatusOK || string(got.Body) != test.want {
			t.Errorf("%q: got %d %s, want %s", test.request, got.Status, got.Body, test.want)
		}
	}
}

func TestReplay(t *testing.T) {
	const call = "POST /rpc\n\n" + `{"jsonrpc":"2.0","id":"b","method":"total"}`
	for _, test := range []struct{ name, request, recorded, want string }{
		{"REST is untouched", "POST /search\n\n{}", `{"id": 1}`, `{"id": 1}`},
		{"an error keeps its shape", call, `{"id":"a","error":{"code":1}}`, `{"error":{"code":1},"id":"b"}`},
		{"a batch of one serves a lone call", call, `[{"id":1,"result":9}]`, `{"id":"b","result":9}`},
		{"a proxy's page is untouched", call, `<p>Down`, `<p>Down`},
		{"a lone answer serves a batch", "POST /trpc/a?batch=1\n\n{}", `{"result":{}}`, `[{"result":{}}]`},
		{"a batch of another length", "POST /g\n\n" + `[{"query":"{a}"}]`, `[{},{}]`, `[{"data":{"a":true}}]`},
	} {
		t.Run(test.name, func(t *testing.T) {
			header := http.Header{"content-length": {"9"}}
			got := Replay(request(test.request), Response{http.StatusOK, header, []byte(test.recorded)})
			if string(got.Body) != test.want {
				t.Errorf("got %s, want %s", got.Body, test.want)
			}
			if test.want != test.recorded && headerOf(got.Header, "Content-Length") != "" {
				t.Error("the old body's length was kept")
			}
			if len(header) != 1 {
				t.Errorf("the recording's header became %v", header)
			}
		})
	}
}

func TestAcknowledgement(t *testing.T) {
	const socketIO = " /socket.io/?EIO=4&transport=websocket\n\n"
	for text, want := range map[string]string{
		"SOCKET" + socketIO + `427["a"]`:                       `437[{"id":1,"ok":true,"success":true}]`,
		"SOCKET" + socketIO + `42["a"]`:                        "",
		"POST" + socketIO + `427["a"]`:                         "",
		"SOCKET /rpc\n\n" + `{"jsonrpc":"2.0","method":"log"}`: "",
		"SOCKET /ws\n\n" + `{"type":"erase"}`:                  "",
	} {
		if got := append(Acknowledgements(request(text)), nil)[0]; string(got) != want || want == "" && got != nil {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
