package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/proxytest"
)

const remotePage = `<!doctype html><title>Shop</title><link rel="preconnect" href="https://ads.invalid">
<script src="https://cdn.invalid/lib.js"></script>
<script>
document.modelContext.registerTool({ name: 'opening_hours', description: 'Returns the opening hours of the shop.',
  annotations: { readOnlyHint: true }, execute: async () => (await fetch('/hours')).json() });
</script>`

func TestRemoteSiteIsCheckedThroughTheProxy(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, map[string]string{"/": remotePage, "/hours": `{"open": "09:00"}`}[r.URL.Path])
	}))
	defer server.Close()
	for _, offline := range []string{"--offline=false", "--offline=true"} {
		t.Run(offline, func(t *testing.T) {
			proxy := proxytest.Start(t, server)
			// No name resolves, so only the proxy leads to the site.
			run := watch(t, `--ignore-certificate-errors '--host-resolver-rules=MAP * ~NOTFOUND,EXCLUDE 127.0.0.1'`, offline, "https://shop.invalid/")
			if err := run.Run(); err != nil || !strings.Contains(run.stdout.String(), "ok    opening_hours") {
				t.Fatalf("%v\n%s%s", err, &run.stdout, &run.stderr)
			}
			hosts := slices.DeleteFunc(proxy.Hosts(), func(host string) bool { return host == "shop.invalid:443" })
			if slices.Contains(hosts, "cdn.invalid:443") != (offline == "--offline=false") || offline == "--offline=true" && len(hosts) > 0 {
				t.Errorf("besides the site, the proxy was asked for %v", hosts)
			}
			if strings.Contains(run.note("env")+run.stdout.String()+run.stderr.String(), proxytest.Password) {
				t.Error("the proxy's password reached the browser or the report")
			}
		})
	}
}
