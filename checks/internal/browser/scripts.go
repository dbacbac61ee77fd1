package browser

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// OutputLimit is the number of characters that are kept of a tool's output.
const OutputLimit = 1 << 18

// ShortVisit is the part of a load, by the page's clock, in which it may send what a visitor's page would.
const ShortVisit = 2 * time.Second

const sendBinding = "__webmcpCheckSend"

//go:embed page/*.js
var pageFiles embed.FS

// Setup is what a tab, and the scripts in its documents, need to know.
type Setup struct {
	Canaries []string
	Confirm  options.Confirm
	// Seeded makes Math.random and crypto.randomUUID repeat themselves on each load.
	Seeded bool
	// Pictured keeps the window at its full size, for screenshots.
	Pictured bool
}

type selectors struct {
	Dialog  string `json:"dialog"`
	Accept  string `json:"accept"`
	Decline string `json:"decline"`
}

// bundle joins scripts in one function, so that they share names with each other and none with the page.
func bundle(constants string, names ...string) string {
	var script strings.Builder
	fmt.Fprintf(&script, "(() => {'use strict'; if (globalThis.__webmcpCheck) return; const SHORT_VISIT_MS = %d, PROBE_WORD = %q, PROBE_SUM = %d; %s",
		ShortVisit.Milliseconds(), record.ProbeWord, record.ProbeSum, constants)
	for _, name := range append([]string{"builtins", "activity", "replies", "clock", "network", "sockets"}, names...) {
		source, _ := pageFiles.ReadFile("page/" + name + ".js")
		script.Write(source)
	}
	script.WriteString("})();")
	return script.String()
}

func windowScript(setup Setup) string {
	either := func(own, course string) string {
		return strings.TrimPrefix(own+", "+course, ", ")
	}
	confirm := selectors{
		Dialog:  either(setup.Confirm.Dialog, "[data-confirmar]"),
		Accept:  either(setup.Confirm.Accept, "[data-acao=confirmar]"),
		Decline: either(setup.Confirm.Decline, "[data-acao=recusar]"),
	}
	constants := fmt.Sprintf("const OUTPUT_LIMIT = %d, MEMORY_LIMIT = %d, COUNT_KEY = %q, INERT_TAG = %q, CANARIES = %s ?? [], CONFIRM = %s, SEEDED = %t, PICTURED = %t;",
		OutputLimit, MemoryLimit, diff.CountKey, record.InertTag, literal(setup.Canaries), literal(confirm), setup.Seeded, setup.Pictured)
	return bundle(constants, "chance", "probe", "screen", "motion", "tools", "legacy", "choices", "hands", "frameworks", "serialize", "storage", "encoding", "databases", "names", "memory", "polyfill", "facts", "window")
}

func workerScript() string { return bundle("", "worker") }

// settings are what differs from one load to the next.
type settings struct {
	Mode record.Mode `json:"mode"`
	// Addresses are those that are not waited for.
	Addresses []string         `json:"addresses"`
	Items     []storedItem     `json:"items"`
	Databases []storedDatabase `json:"databases"`
	// Stayed is the part of the short visit that was over when a worker started.
	Stayed int64 `json:"stayed"`
}

func configuration(s settings) string {
	return fmt.Sprintf("globalThis.__webmcpCheck?.configure(%s)", literal(s))
}

// literal writes plain data as JavaScript.
func literal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
