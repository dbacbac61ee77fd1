package browser

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/org/webmcp-check/checks/internal/proxy"
	"github.com/org/webmcp-check/checks/record"
)

// nobody is the account that runs the browser when the checker is root.
const nobody = 65534

const nowhere = "nowhere.invalid"

// process is a running Chromium with its profile.
type process struct {
	command *exec.Cmd
	profile *profile
	pipe    *pipe
	ends    []*os.File
	// relay is nil unless the environment names a proxy.
	relay *proxy.Relay
}

// manner is one way of starting the browser.
type manner struct{ sandbox, asNobody bool }

// manners lists the ways to try, safest first.
func manners(config Config) []manner {
	if os.Geteuid() != 0 {
		return []manner{{sandbox: true}, {}}
	}
	ways := []manner{{sandbox: true, asNobody: true}, {asNobody: true}}
	if !config.NeverRoot {
		// Only root can read a browser that lies under root's home.
		ways = append(ways, manner{})
	}
	return ways
}

func flags(config Config, way manner, profile string) []string {
	list := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window", "--no-first-run",
		"--enable-features=WebMCP,NetworkServiceInProcess2", "--enable-blink-features=ComputedAccessibilityInfo",
		"--window-size=1,1", "--hide-scrollbars", "--mute-audio",
		"--disable-dev-shm-usage", "--use-mock-keychain", "--password-store=basic", "--allow-pre-commit-input",
		"--disable-popup-blocking", "--disable-ipc-flooding-protection", "--disable-hang-monitor",
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		// The browser makes no request of its own: what these flags miss goes to a proxy that has no address, which the
		// contexts of the tabs do not use.
		"--proxy-server=" + nowhere,
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-domain-reliability",
		"--disable-breakpad", "--disable-field-trial-config", "--no-pings", "--disable-quic",
		// These would make each load dearer, call Google, report to the site, or load pages of the browser's own.
		"--disable-features=RenderDocument,BackForwardCache,PaintHolding,Translate,OptimizationHints,MediaRouter," +
			"AutofillServerCommunication,NetworkTimeServiceQuerying,Reporting,NetworkErrorLogging,Prerender2,SpareRendererForSitePerProcess," +
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
		"--disable-gpu", "--in-process-gpu",
		// Few functions of a page that lives a moment run often enough to be worth optimizing.
		"--js-flags=--invocation-count-for-maglev=20000 --invocation-count-for-turbofan=100000",
	}
	if !way.sandbox {
		list = append(list, "--no-sandbox")
	}
	// The browser connects ahead of a navigation, before the gate has seen it.
	rules := []string{"MAP " + nowhere + " ~NOTFOUND", "MAP *" + record.ProbeWord + "* ~NOTFOUND"}
	for _, host := range slices.Sorted(maps.Keys(config.Resolve)) {
		address := config.Resolve[host]
		if strings.Contains(address, ":") {
			address = "[" + address + "]"
		}
		rules = append(rules, "MAP "+host+" "+address)
	}
	if config.OnlyHosts != nil {
		// Requests are refused one by one; this also stops look-ups, preconnects and socket handshakes.
		rules = append(rules, "MAP * ~NOTFOUND")
		for _, host := range config.OnlyHosts {
			if _, mapped := config.Resolve[host]; !mapped {
				rules = append(rules, "EXCLUDE "+host)
			}
		}
	}
	return append(list, "--host-resolver-rules="+strings.Join(rules, ","))
}

func startProcess(path string, config Config, way manner) (_ *process, err error) {
	profile, err := newProfile(os.TempDir())
	if err != nil {
		return nil, err
	}
	p := &process{profile: profile}
	defer func() {
		if err != nil {
			p.release()
		}
	}()
	if proxy.IsSet() {
		if p.relay, err = proxy.StartRelay(config.OnlyHosts); err != nil {
			return nil, err
		}
	}
	theirInput, ourOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ourInput, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirInput.Close(), ourOutput.Close())
	}
	p.ends = []*os.File{ourInput, ourOutput}
	log, err := os.Create(filepath.Join(profile.home, "stderr"))
	defer func() { _ = errors.Join(theirInput.Close(), theirOutput.Close(), log.Close()) }()
	if err != nil {
		return nil, tempFault(os.TempDir(), err)
	}

	p.command = exec.Command(path, flags(config, way, profile.home)...)
	p.command.Dir = profile.home
	p.command.Env = []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + profile.home, "TMPDIR=" + profile.tempDir()}
	p.command.Stderr = log
	p.command.ExtraFiles = []*os.File{theirInput, theirOutput}
	p.command.SysProcAttr = attributes()
	if way.asNobody {
		p.command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := profile.giveTo(nobody); err != nil {
			return nil, err
		}
	}
	p.pipe = newPipe(ourInput, ourOutput)
	err = p.command.Start()
	if way.asNobody && errors.Is(err, os.ErrPermission) {
		if closed := profile.closedAncestor(); closed != "" {
			return nil, fmt.Errorf("the browser runs as the user nobody, who may not enter %s: %w", closed, errTempFolder)
		}
	}
	return p, err
}

// lastWords returns the end of what the browser printed.
func (p *process) lastWords() string {
	text, _ := os.ReadFile(filepath.Join(p.profile.home, "stderr"))
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return lines[len(lines)-1]
}

// kill ends the browser at once: an orderly exit would let pages send their last requests unheld.
func (p *process) kill() {
	_ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL)
	_ = p.command.Wait()
	p.release()
}

func (p *process) release() {
	for _, end := range p.ends {
		_ = end.Close()
	}
	if p.relay != nil {
		p.relay.Close()
	}
	p.profile.remove()
}
