package action

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/kit"
)

// The tests here run the real program on real Chromium. TestImage runs the same ones on the image.

// launcher returns the command that runs a job's step.
type launcher func(*job) *exec.Cmd

func TestProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program, and starts a browser")
	}
	launch := program(t)
	testWhole(t, launch)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run("cancelled by "+signal.String(), func(t *testing.T) { testCancelled(t, launch, signal) })
	}
}

func testWhole(t *testing.T, launch launcher) {
	t.Run("no inputs", func(t *testing.T) { testNoInputs(t, launch) })
	t.Run("pull request", func(t *testing.T) { testPullRequest(t, launch) })
	t.Run("broken off", func(t *testing.T) { testBrokenOff(t, launch) })
}

func program(t *testing.T) launcher {
	binary := filepath.Join(t.TempDir(), "webmcp-check")
	if out, err := exec.Command("go", "build", "-o", binary, repositoryRoot+"cmd/webmcp-check").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	browser, _, err := checks.FindBrowser(t.Context(), options.Options{})
	must(t, err)
	// Root's action runs the browser as nobody, who cannot enter the home where `make browser` may have put it.
	if os.Geteuid() == 0 && strings.Contains(browser, "/.cache/webmcp-check/") {
		folder := openFolder(t)
		must(t, os.CopyFS(folder, os.DirFS(filepath.Dir(browser))))
		browser = filepath.Join(folder, filepath.Base(browser))
	}
	return func(j *job) *exec.Cmd {
		j.input("browser", browser)
		j.env["PATH"] = os.Getenv("PATH")
		command := exec.CommandContext(j.t.Context(), binary, "action")
		command.Dir, command.Env = j.workspace, j.environ()
		return command
	}
}

// begin starts the step, and returns its process and the function that waits for its end.
func (j *job) begin(launch launcher) (*os.Process, func() outcome) {
	j.giveToRunner()
	command := launch(j)
	var log bytes.Buffer
	command.Stdout, command.Stderr, command.WaitDelay = &log, &log, 10*time.Second
	must(j.t, command.Start())
	return command.Process, func() outcome {
		if err := command.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			j.t.Errorf("%v\n%s", err, &log)
		}
		return j.outcome(command.ProcessState.ExitCode(), log.String())
	}
}

func (j *job) run(launch launcher) outcome {
	_, end := j.begin(launch)
	return end()
}

func kitPage(t *testing.T) fs.FS {
	page, err := fs.Sub(kit.Files, "pagina")
	must(t, err)
	return page
}

// checkOutKit puts the kit's page, with its three faults, in place of the job's own.
func (j *job) checkOutKit() {
	must(j.t, os.Remove(j.workspace+"/index.html"))
	must(j.t, os.CopyFS(j.workspace+"/kit/pagina", kitPage(j.t)))
}

// expectKitFailures checks that the annotations are the kit's three, each on the line of its tool's name.
func (j *job) expectKitFailures(got outcome) {
	j.t.Helper()
	const file = "kit/pagina/ferramentas.mjs"
	failure := func(tool, rule string) string {
		before, _, _ := strings.Cut(j.read(file), "name: '"+tool+"'")
		return fmt.Sprintf("error .*file=%s,line=%d,title=%s::%s: ", file, strings.Count(before, "\n")+1, rule, tool)
	}
	got.withoutWarnings().expect(j.t, failed, failure("ler_avaliacoes", "unmarked-untrusted-content"),
		failure("cancelar_agendamento", "unmarked-state-change"), failure("cancelar_agendamento", "no-confirmation"))
}

func (j *job) expectNoFile(name string) {
	j.t.Helper()
	if _, err := os.Stat(filepath.Join(j.workspace, name)); !errors.Is(err, fs.ErrNotExist) {
		j.t.Errorf("%s is there (%v)", name, err)
	}
}

func testNoInputs(t *testing.T, launch launcher) {
	j := newJob(t)
	j.checkOutKit()
	commit := j.push()
	got := j.run(launch)

	j.expectKitFailures(got)
	j.onlyUpload("refs/heads/main", commit)
	if got.outputs["sarif-file"] != "webmcp-check.sarif" || got.outputs["failures"] != "3" || !strings.Contains(got.log, "\nRESULTADO: 3 falhas\n") {
		t.Errorf("got the outputs %v and the log:\n%s", got.outputs, got.log)
	}
	if !strings.Contains(j.read("webmcp-check.sarif"), "cancelar_agendamento") {
		t.Error("the SARIF file does not name the tool")
	}
	j.expectOneOwner()
}

func testPullRequest(t *testing.T, launch launcher) {
	j := newJob(t)
	j.checkOutKit()
	head, _ := j.pullRequest(testRepository)
	j.git("checkout", head)
	j.api.postAnswers = []answer{{status: http.StatusServiceUnavailable, retryAfter: "0"}}
	for name, value := range map[string]string{"sarif-file": "out/a/kit.sarif", "html": "out/b/kit.html", "json": "kit.json", "lang": "en"} {
		j.input(name, value)
	}
	got := j.run(launch)

	j.expectKitFailures(got)
	if results := j.onlyUpload("refs/pull/7/head", head).Runs[0].Results; len(results) < 3 {
		t.Errorf("got %d results, want the 3 failures among them", len(results))
	}
	if link := "/acme/shop/blob/" + head + "/kit/pagina/ferramentas.mjs#L"; !strings.Contains(got.summary, link) {
		t.Errorf("the summary lacks %s:\n%s", link, got.summary)
	}
	if !strings.Contains(j.read("out/b/kit.html"), "data:image/") {
		t.Error("the HTML report has no screenshot")
	}
	for _, report := range []string{"out/a/kit.sarif", "out/b/kit.html", "kit.json"} {
		if strings.Contains(j.read(report), testToken) {
			t.Errorf("%s holds the token", report)
		}
	}
	j.expectOneOwner()
}

func testBrokenOff(t *testing.T, launch launcher) {
	j := newJob(t)
	j.input("upload", "false")
	j.finds().expect(t, passed)
	j.write("../file_commands/output", "")
	j.input("upload", "")
	got := j.run(launch)

	got.expect(t, brokeOff, "error title=webmcp-check::.*tool")
	j.expectNoRequest()
	j.expectNoFile("webmcp-check.sarif")
	if len(got.outputs) > 0 {
		t.Errorf("got the outputs %v, want none", got.outputs)
	}
}

// testCancelled signals the step while both a start command and the browser are at work.
func testCancelled(t *testing.T, launch launcher, signal syscall.Signal) {
	j := newJob(t)
	loading := make(chan struct{}, 1)
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/endless.js" {
			_, _ = fmt.Fprint(w, `<!doctype html><script src="/endless.js"></script>`)
			return
		}
		select {
		case loading <- struct{}{}:
		default:
		}
		<-r.Context().Done()
	}))
	defer site.Close()
	// The site may only answer once the command has run, as if the command served it.
	address := site.Listener.Addr().String()
	must(t, site.Listener.Close())
	started := filepath.Join(j.root, "started")
	must(t, syscall.Mkfifo(started, 0o644))
	j.env["TMPDIR"] = j.root + "/tmp"
	must(t, os.Mkdir(j.env["TMPDIR"], 0o755))
	j.input("site", "http://"+address)
	j.input("start", "sleep 600 & echo $! >"+started+"; wait")
	step, end := j.begin(launch)
	ended := make(chan outcome, 1)
	go func() { ended <- end() }()

	told := make(chan string, 1)
	go func() { told <- j.read("../started") }()
	server, err := strconv.Atoi(strings.TrimSpace(before(t, told, ended)))
	must(t, err)
	site.Listener, err = net.Listen("tcp", address)
	must(t, err)
	site.Start()
	before(t, loading, ended)
	must(t, step.Signal(signal))
	(<-ended).expect(t, brokeOff, "error title=webmcp-check::the step was cancelled")

	j.expectNoRequest()
	j.expectNoFile("webmcp-check.sarif")
	if left, err := os.ReadDir(j.env["TMPDIR"]); err != nil || len(left) > 0 {
		t.Errorf("left in the temporary folder: %v (%v)", left, err)
	}
	processes, err := exec.Command("ps", "-A", "-ww", "-o", "pid=,stat=,args=").Output()
	must(t, err)
	for line := range strings.Lines(string(processes)) {
		fields := strings.Fields(line)
		if (fields[0] == strconv.Itoa(server) || strings.Contains(line, j.root)) && !strings.HasPrefix(fields[1], "Z") {
			t.Errorf("still running: %s", line)
		}
	}
}

// before waits for an event that must come before the step's end.
func before[T any](t *testing.T, event <-chan T, ended <-chan outcome) (value T) {
	t.Helper()
	select {
	case value = <-event:
	case got := <-ended:
		t.Fatalf("the step ended early:\n%s", got.log)
	}
	return value
}
