package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/org/webmcp-check/kit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"webmcp-check": main})
}

func needsBrowser(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("starts a browser")
	}
}

// TestScripts runs the transcripts in testdata/script, which have two commands of their own:
// `kit` unpacks the sample sites, and `exits CODE ARGS…` runs webmcp-check and expects that exit code.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			// A browser that make installed is found through these. As root it runs as another user, who cannot enter $WORK.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "TMPDIR"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"kit": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Check(os.CopyFS(ts.MkAbs("kit"), kit.Files)) },
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "0"
				if err := ts.Exec("webmcp-check", args[1:]...); err != nil {
					got = strings.TrimPrefix(err.Error(), "exit status ")
				}
				if got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
		},
	})
}

func TestServe(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, writer := io.Pipe()
	root := newRootCommand()
	root.SetOut(writer)
	root.SetArgs([]string{"serve", "--port", "0", "../../kit/pagina"})
	go func() { writer.CloseWithError(root.ExecuteContext(ctx)) }()

	line, err := bufio.NewReader(output).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "página em ")
	if err != nil || !ok {
		t.Fatalf("serve printed %q: %v", line, err)
	}
	response, err := http.Head(url + "privacidade.html")
	if err != nil {
		t.Fatal(err)
	}
	if got := response.Header.Get("Permissions-Policy"); got != "tools=()" {
		t.Errorf("Permissions-Policy is %q", got)
	}
	stop()
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("serve ended with %v", err)
	}
}
