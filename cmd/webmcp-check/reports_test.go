package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

func TestSARIFIsFiledUnderTheApp(t *testing.T) {
	dir := t.TempDir()
	for config, want := range map[string]string{
		"":                                   "localhost:3001",
		"webmcp-check.yml":                   "localhost:3001",
		"../webmcp-check.yml":                "localhost:3001",
		"apps/web/webmcp-check.yml":          "apps/web/localhost:3001",
		filepath.Join(dir, "apps/web/a.yml"): "apps/web/localhost:3001",
	} {
		s := &settings.Settings{SARIF: "-", Options: options.Options{Dir: dir, Site: "http://localhost:3001", ConfigFile: config}}
		var log strings.Builder
		err := reportFiles(s)[0].write(&log, &rules.Report{Site: "localhost/"})
		if id := `"id": "webmcp-check/` + want + `/"`; err != nil || !strings.Contains(log.String(), id) {
			t.Errorf("with the config %q the log lacks %s (%v)", config, id, err)
		}
	}
}
