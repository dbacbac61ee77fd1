package browser

import (
	"net"
	"strings"
	"testing"
)

func TestARelayLivesAsLongAsTheBrowser(t *testing.T) {
	for _, name := range []string{"HTTP_PROXY", "http_proxy", "https_proxy"} {
		t.Setenv(name, "")
	}
	for variable, want := range map[string]string{"": "direct://", "http://proxy.invalid": "127.0.0.1:"} {
		t.Setenv("HTTPS_PROXY", variable)
		p, err := startProcess(pretender(t, "156"), Config{}, manner{})
		if err != nil {
			t.Fatal(err)
		}
		server := p.newContext().ProxyServer
		p.kill()
		if !strings.HasPrefix(server, want) {
			t.Errorf("with HTTPS_PROXY=%s tabs use %s", variable, server)
		}
		if conn, err := net.Dial("tcp", server); err == nil {
			_ = conn.Close()
			t.Errorf("%s still listens", server)
		}
	}
}
