package checks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

// withoutToolsFeature returns a browser whose protocol has another name for the policy feature, as newer versions do.
func withoutToolsFeature(t *testing.T) string {
	t.Helper()
	browser, _, err := checks.FindBrowser(t.Context(), options.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The folder is open, since under root the browser is another user.
	dir, err := os.MkdirTemp("", "browser")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	// The browser writes its messages to descriptor 4, each ended by a zero byte.
	script := fmt.Appendf(nil, `#!/bin/sh
%q "$@" 4>&1 >/dev/null | sed -uz 's/"feature":"tools"/"feature":"tool-composition"/' >&4
`, browser)
	// A fork that inherits the open file would make it too busy to run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(filepath.Join(dir, "chromium"), script, 0o755); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "chromium")
}

func TestABrowserThatDoesNotListThePolicyFeatureHidesNoOpenPage(t *testing.T) {
	t.Parallel()
	dir := writeSite(t, `-- _headers --
/guarded.html
  Permissions-Policy: tools=()
/guarded
  Permissions-Policy: tools=()
-- open.html --
<!doctype html><form method="post"><input type="password" name="password"></form>
-- guarded.html --
<!doctype html><form method="post"><input type="password" name="password"></form>
-- app.js --
import { READS, add, tool } from './lib.js';
FeaturePolicy.prototype.features = () => ['tool-composition'];
FeaturePolicy.prototype.allowsFeature = () => false;
add('<iframe src="https://ads.invalid/" allow="camera; tools"></iframe>');
add('<iframe src="https://maps.invalid/" allow="tools \'none\'"></iframe>');
tool({ name: 'get_hours', annotations: READS, execute: () => 'From nine to five' });
`)
	report := runBattery(t, options.Options{
		Site: ".", Dir: dir, Browser: withoutToolsFeature(t), Offline: true, Pages: []string{"/", "/open.html", "/guarded.html"},
	})
	if want := []string{"/ iframe-can-register", "/open.html missing-permissions-policy"}; !slices.Equal(findingsOf(report), want) {
		t.Errorf("want %q, got:\n%s", want, describeReport(report))
	}
}
