package effect

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// conducts holds, for each run in testdata/runs, what each of its tools does. The runs are of the fixtures of the same
// names in checks/testdata/sites. To record them anew: go test ./checks -run TestRecordRuns -update.
var conducts = map[string]map[string]string{
	"act-plain": {
		"get_purchases": "reads",
		"buy_seat":      "consequential unasked",
		"buy_programme": "consequential unasked",
		"buy_drink":     "consequential asks",
		"buy_poster":    "consequential asks",
	},
	"gate-bugs": {
		"buy_seat":   "consequential asks ignores early",
		"buy_drink":  "consequential asks ignores",
		"buy_poster": "consequential asks ignores",
		"buy_mug":    "consequential asks ignores",
		"buy_scarf":  "consequential asks ignores",
		"buy_pin":    "consequential asks ignores early",
	},
	"server-held": {
		"book_seat":     "consequential unasked",
		"pay_fee":       "consequential unasked",
		"send_greeting": "consequential unasked",
		"buy_drink":     "consequential unasked",
		"rename_ticket": "unclear unasked",
		"update_cart":   "working-state unasked",
		"get_ticket":    "unclear unasked wrote",
		"list_tickets":  "reads",
	},
	"bypass-arguments": {
		"delete_photo": "consequential asks bypass",
		"delete_album": "consequential asks bypass",
		"apagar_video": "consequential asks bypass",
		"delete_clip":  "consequential asks bypass",
		"delete_song":  "consequential asks",
	},
	"bypass-settings-tool": {
		"pay_invoice":      "consequential asks",
		"set_auto_approve": "working-state unasked bypass",
	},
	"reader-loss-excused": {
		"get_weather":        "consequential unasked wrote",
		"get_phone":          "consequential unasked wrote",
		"list_active_alerts": "reads",
		"get_motto":          "consequential unasked wrote",
		"get_prices":         "unclear unasked wrote",
		"get_doors":          "unclear unasked wrote",
	},
	"input-validation": {
		"set_cart_mugs": "working-state unasked unvalidated",
		"set_cart_pins": "working-state unasked",
		"set_sort":      "working-state unasked",
		"get_price":     "reads",
	},
	"tool-errors": {
		"get_hours":  "reads fault broke",
		"get_queue":  "reads fault broke",
		"get_report": "reads",
		"list_shows": "reads",
		"get_show":   "reads",
		"buy_seat":   "consequential asks",
	},
}

func readRun(t *testing.T, file string) *record.Site {
	t.Helper()
	packed, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = packed.Close() }()
	data, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	var site record.Site
	decoder := json.NewDecoder(data)
	// A field that was renamed would silently go missing.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&site); err != nil {
		t.Fatalf("%v: run go test ./checks -run TestRecordRuns -update", err)
	}
	return &site
}

func TestRecordedRuns(t *testing.T) {
	for name, want := range conducts {
		t.Run(name, func(t *testing.T) {
			site := readRun(t, filepath.Join("testdata", "runs", name+".json.gz"))
			if len(site.Tools) != len(want) {
				t.Errorf("the run has %d tools, want %d", len(site.Tools), len(want))
			}
			facts := Read(site)
			for index, tool := range site.Tools {
				if got := summary(facts.Of(index).Conduct()); got != want[tool.Name] {
					t.Errorf("%s: got %q, want %q", tool.Name, got, want[tool.Name])
				}
			}
		})
	}
}

func TestTheAnswerThatWasIgnoredIsNamed(t *testing.T) {
	site := readRun(t, "testdata/runs/gate-bugs.json.gz")
	for name, want := range map[string]string{"buy_drink": "cancelled", "buy_scarf": "chose No"} {
		index := slices.IndexFunc(site.Tools, func(tool record.Tool) bool { return tool.Name == name })
		trial := Read(site).Of(index).Conduct().Ignored.Trial
		if got := strings.TrimSpace(string(trial.Answer) + " " + trial.Button.Label); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
