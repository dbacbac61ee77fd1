package effect

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestWhereAValueStoodInAnAddress(t *testing.T) {
	for _, test := range []struct {
		value, path, folders string
		part                 Part
	}{
		{"seats", "/api/guides/seats", "http://localhost/api/guides/", NoPart},
		{"row a", "/api/on-ROW%20A.json", "http://localhost/api/", NoPart},
		{"1", "/api/v1/shows?page=1", "", NoPart},
		{"seats", "/seats", "", Path},
		{"/help/start.html", "/help/start.html", "", Path},
		{"http://localhost/a", "/b", "", WholeAddress},
		{"localhost", "/b", "", Host},
		{"", "/", "", NoPart},
	} {
		trial := call(sends("GET "+test.path, record.Reading, passed))
		part, _ := PartOf(&trial, test.value)
		if folders := strings.Join(FoldersOf(&trial, test.value), " "); folders != test.folders || part != test.part {
			t.Errorf("%q in %s: folders %q and part %d, want %q and %d", test.value, test.path, folders, part, test.folders, test.part)
		}
	}
}

func TestWhatAViewFetchesIsNoReasonToProbe(t *testing.T) {
	trial := call(sends("GET /api/shows/matinee", record.Reading, passed, unawaited))
	if folders := FoldersOf(&trial, "matinee"); folders != nil {
		t.Errorf("got %q", folders)
	}
}
