package browser

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// OutputLimit is the number of characters that are kept of a tool's output.
const OutputLimit = 1 << 18

// InertElement does nothing in a page, and shows by its presence that text was taken as markup.
const InertElement = "<" + inertTag + "></" + inertTag + ">"

const (
	inertTag    = "x-inert"
	sendBinding = "__webmcpCheckSend"
)

//go:embed page/*.js
var pageFiles embed.FS

// Setup is what the scripts in every document need to know.
type Setup struct {
	Canaries []string
	Confirm  options.Confirm
	// Seeded makes Math.random and crypto.randomUUID repeat themselves on each load.
	Seeded bool
}

type selectors struct {
	Dialog  string `json:"dialog"`
	Accept  string `json:"accept"`
	Decline string `json:"decline"`
}

// bundle joins scripts in one function, so that they share names with each other and none with the page.
func bundle(constants string, names ...string) string {
	var script strings.Builder
	script.WriteString("(() => {'use strict'; if (globalThis.__webmcpCheck) return;" + constants)
	for _, name := range append([]string{"builtins", "activity", "clock", "network"}, names...) {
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
	constants := fmt.Sprintf("const OUTPUT_LIMIT = %d, MEMORY_LIMIT = %d, INERT_TAG = %q, CANARIES = %s ?? [], CONFIRM = %s, SEEDED = %t;",
		OutputLimit, MemoryLimit, inertTag, literal(setup.Canaries), literal(confirm), setup.Seeded)
	return bundle(constants, "chance", "screen", "tools", "legacy", "choices", "hands", "serialize", "storage", "names", "memory", "facts", "window")
}

func workerScript() string { return bundle("", "worker") }

// literal writes plain data as JavaScript.
func literal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
