package secrets

import (
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

// Redact removes the values from every string and every piece of JSON in the record, fields added later included.
// So it does with whatever Discover sees in any of them: a secret that is recognised once is hidden everywhere.
// It leaves alone the canaries, and what reports are keyed by: tool names, methods, the files and fingerprints of
// places, and enumerations. The addresses and arguments in a route are redacted alike everywhere, so that its keys
// still match.
func Redact(site *record.Site, values []string) {
	if site == nil {
		return
	}
	d := newDiscovery()
	canaries := slices.Clone(site.Canaries)
	rewrite(site, func(at position, text string) string {
		if at.owner == "Planted" && at.field == "Marker" {
			canaries = append(canaries, text)
		}
		d.read(at.name, text)
		return text
	})
	r := newRedactor(slices.Concat(values, d.values), canaries)
	if r.empty() {
		return
	}
	tools := map[string]bool{}
	for i := range site.Tools {
		tools[site.Tools[i].Name] = true
	}
	rewrite(site, func(at position, text string) string {
		in := r
		switch {
		case at.keysReports(), tools[text] && at.mayNameTool():
			return text
		case at.function != nil:
			return r.code(at.function)
		case at.isWording():
			in = r.forNames()
		}
		if at.isJSON {
			return in.json(text, 0)
		}
		return in.text(text, 0)
	})
}

func (p position) keysReports() bool {
	switch p.owner + "." + p.field {
	case "Place.File", "Place.Path", "Place.LineHash", "Tool.Name", "Step.Tool", "Planted.Tool", "Tool.SourceHints",
		"Ref.Name", "Config.After", "Operation.Method", "Exchange.Method",
		"Secret.Kind", "Member.Type", "Form.Method", "FormIssue.Kind", "Site.Language", "Site.Browser":
		return true
	}
	return false
}

func (p position) mayNameTool() bool {
	return slices.Contains([]string{"Tool", "Tools", "Name", "Store", "Subject", "Varied"}, p.field)
}

// isWording reports whether the site's author wrote the text. The rules read its words, so they must stay.
func (p position) isWording() bool {
	fields := []string{"Name", "Path", "Store", "Method", "Varied", "Title", "Description", "Schema", "OutputSchema", "Label"}
	return slices.Contains(fields, p.field)
}
