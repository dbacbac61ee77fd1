package checks_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

func TestServeSendsTheFolderWithItsHeaders(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var policy string
	err := checks.Serve(ctx, options.Options{Site: "../kit/pagina"}, "127.0.0.1:0", func(url string) {
		defer cancel()
		response, err := http.Get(url + "privacidade.html")
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		policy = response.Header.Get("Permissions-Policy")
	})
	if err != nil || policy != "tools=()" {
		t.Errorf("Serve = %v, with the policy %q", err, policy)
	}
}
