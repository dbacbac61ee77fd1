package protocol

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// capture is what a real client sent, and the answer that it then accepted. An answer that changes has to be tried on
// that client again.
type capture struct {
	Client  string
	Request string
	// Script names the request's server action.
	Script string
	// Recorded makes Answer that of Replay, and not of Success.
	Recorded         *capturedAnswer
	Operations       string
	Answer           *capturedAnswer
	Acknowledgements []string
}

type capturedAnswer struct {
	Status     int
	Type, Body string
}

func captures(t testing.TB) (all []capture) {
	files, _ := filepath.Glob("testdata/*.json")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var some []capture
		if err := json.Unmarshal(text, &some); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all = append(all, some...)
	}
	if len(all) == 0 {
		t.Fatal("testdata has no captures")
	}
	return all
}

func TestRealClients(t *testing.T) {
	for _, want := range captures(t) {
		t.Run(want.Client, func(t *testing.T) {
			req, got := request(want.Request), want
			var reader Reader
			reader.Learn([]byte(want.Script))
			got.Operations, got.Acknowledgements = describe(reader.Operations(req)), nil
			for _, message := range Acknowledgements(req) {
				got.Acknowledgements = append(got.Acknowledgements, string(message))
			}
			if want.Answer != nil {
				answer := Success(req)
				if recorded := want.Recorded; recorded != nil {
					header := http.Header{"Content-Type": {recorded.Type}}
					answer = Replay(req, Response{recorded.Status, header, []byte(recorded.Body)})
				}
				got.Answer = &capturedAnswer{answer.Status, answer.Header.Get("Content-Type"), string(answer.Body)}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}
