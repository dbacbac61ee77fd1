package render

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

const (
	// jsonVersion rises when a field is removed or changes its meaning. Adding one does not raise it.
	jsonVersion = 1
	// product names the writer of a JSON or HTML report.
	product = "webmcp-check"
)

type jsonReport struct {
	Version   int           `json:"version"`
	Generator string        `json:"generator"`
	Lang      string        `json:"lang"`
	Site      string        `json:"site"`
	Shard     string        `json:"shard,omitempty"`
	Only      []string      `json:"only,omitempty"`
	Browser   string        `json:"browser"`
	StandIn   bool          `json:"standIn"`
	Summary   jsonSummary   `json:"summary"`
	Baseline  bool          `json:"baseline"`
	Changes   []jsonChange  `json:"changes"`
	Tools     []jsonTool    `json:"tools"`
	Findings  []jsonFinding `json:"findings"`
	Notices   []string      `json:"notices"`
}

type jsonSummary struct {
	Pages    int `json:"pages"`
	Tools    int `json:"tools"`
	Verified int `json:"verified"`
	Failures int `json:"failures"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	Known    int `json:"known"`
	Ignored  int `json:"ignored"`
	// Verdicts counts the tools by verdict, with every verdict present.
	Verdicts map[rules.Verdict]int `json:"verdicts"`
}

type jsonChange struct {
	Kind    rules.DifferenceKind `json:"kind"`
	Tool    string               `json:"tool,omitempty"`
	Page    string               `json:"page,omitempty"`
	Details []string             `json:"details"`
}

type jsonTool struct {
	Name        string        `json:"name"`
	Description string        `json:"description"`
	Page        string        `json:"page"`
	Verdict     rules.Verdict `json:"verdict"`
	Summary     string        `json:"summary"`
	Declares    []string      `json:"declares"`
	Weight      string        `json:"weight"`
	Did         string        `json:"did"`
	ThirdParty  string        `json:"thirdParty"`
	Confirms    string        `json:"confirms"`
	Location    jsonLocation  `json:"location,omitzero"`
}

type jsonFinding struct {
	Rule     string       `json:"rule"`
	Level    rules.Level  `json:"level"`
	Known    bool         `json:"known"`
	Tool     string       `json:"tool,omitempty"`
	Page     string       `json:"page"`
	Message  string       `json:"message"`
	Observed string       `json:"observed"`
	Fix      string       `json:"fix"`
	Steps    []string     `json:"steps"`
	Location jsonLocation `json:"location,omitzero"`
}

type jsonLocation struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"endColumn"`
}

// JSON writes the report for programs, in the format that docs/cli.md describes.
func JSON(w io.Writer, report *rules.Report) error {
	out := jsonReport{
		Version: jsonVersion, Generator: product, Lang: voice(report.Lang).Say("en", "pt"), Site: report.Site,
		Browser: report.Browser, StandIn: report.StandIn, Only: report.Only, Baseline: report.Compared, Changes: []jsonChange{},
		Summary: jsonSummary{
			Pages: report.Pages, Tools: len(report.Tools), Verified: report.Verified, Ignored: report.Ignored,
			Failures: report.Count(rules.Error), Warnings: report.Count(rules.Warning), Notes: report.Count(rules.Note),
			Known: report.CountKnown(), Verdicts: map[rules.Verdict]int{},
		},
		Tools: []jsonTool{}, Findings: []jsonFinding{}, Notices: neverNull(report.Notices),
	}
	for _, verdict := range rules.Verdicts() {
		out.Summary.Verdicts[verdict] = report.CountTools(verdict)
	}
	if shard := report.Shard; shard.Count > 0 {
		out.Shard = fmt.Sprintf("%d/%d", shard.Index, shard.Count)
	}
	for _, d := range report.Differences {
		change := jsonChange{Kind: d.Kind, Tool: d.Subject, Details: d.Details()}
		if d.OnPage {
			change.Tool, change.Page = "", d.Subject
		}
		out.Changes = append(out.Changes, change)
	}
	for i := range report.Tools {
		tool := &report.Tools[i]
		out.Tools = append(out.Tools, jsonTool{
			Name: tool.Name, Description: tool.Description, Page: tool.Page, Verdict: tool.Verdict, Summary: tool.Summary,
			Declares: neverNull(tool.Declares), Weight: tool.Weight, Did: tool.Did, ThirdParty: tool.ThirdParty,
			Confirms: tool.Confirms, Location: locationOf(tool.Place),
		})
	}
	for i := range report.Findings {
		finding := &report.Findings[i]
		entry := jsonFinding{
			Rule: finding.Rule, Level: finding.Level, Known: finding.Known, Page: finding.Subject, Message: finding.Message,
			Observed: finding.Observed, Fix: finding.Fix, Steps: neverNull(finding.Steps), Location: locationOf(finding.Place),
		}
		if finding.Tool >= 0 {
			entry.Tool, entry.Page = finding.Subject, report.Tools[finding.Tool].Page
		}
		out.Findings = append(out.Findings, entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

// IsJSON reports whether data is a report that JSON wrote.
func IsJSON(data []byte) bool {
	var report struct{ Generator string }
	return json.Unmarshal(data, &report) == nil && report.Generator == product
}

func locationOf(place record.Place) jsonLocation {
	return jsonLocation{File: place.File, Line: place.Line, Column: place.Column, EndColumn: place.EndColumn}
}

func neverNull(list []string) []string { return append([]string{}, list...) }
