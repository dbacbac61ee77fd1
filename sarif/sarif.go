// Package sarif writes a report as SARIF 2.1.0, in the form that GitHub code scanning accepts.
package sarif

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

const driverName = "webmcp-check"

// GitHub's limits on one upload.
const (
	maxResults = 25_000
	maxGzipped = 10_000_000
)

// Tool describes the run that made a report.
type Tool struct {
	// Version is that of webmcp-check.
	Version string
	// Category tells this analysis from others of the same repository. Empty derives one from the site.
	Category string
	// Site is the folder or URL as it was given, and Project the folder of its config, from the working directory.
	Site, Project string
}

// Write writes report to w. The same findings give the same bytes, in whatever order they come.
// A report that GitHub would refuse for its size is an error, and nothing is written: leaving results out
// would close their alerts.
func Write(w io.Writer, report *rules.Report, tool Tool) error {
	if len(report.Findings) > maxResults {
		return fmt.Errorf("%d findings are more than the %d that code scanning takes: split the run with --shard", len(report.Findings), maxResults)
	}
	log, err := gosarif.New(gosarif.Version210)
	if err != nil {
		return err
	}
	run, err := newRun(report, tool)
	if err != nil {
		return err
	}
	log.AddRun(run)

	var out bytes.Buffer
	if err := log.PrettyWrite(&out); err != nil {
		return err
	}
	out.WriteByte('\n')
	if err := checkSize(out.Bytes()); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// IsOurs reports whether data is a SARIF log with runs of webmcp-check and of no other tool.
func IsOurs(data []byte) bool {
	var log struct {
		Runs []struct {
			Tool struct{ Driver struct{ Name string } }
		}
	}
	if json.Unmarshal(data, &log) != nil {
		return false
	}
	for _, run := range log.Runs {
		if run.Tool.Driver.Name != driverName {
			return false
		}
	}
	return len(log.Runs) > 0
}

func newRun(report *rules.Report, tool Tool) (*gosarif.Run, error) {
	driver := gosarif.NewDriver(driverName)
	if tool.Version != "" {
		driver.WithVersion(tool.Version)
	}
	all := rules.All()
	for _, rule := range all {
		driver.Rules = append(driver.Rules, descriptor(rule, report.Lang))
	}
	run := gosarif.NewRun(gosarif.Tool{Driver: driver})
	run.ColumnKind = "utf16CodeUnits"
	run.AutomationDetails = gosarif.NewRunAutomationDetails().WithID(automationID(report, tool))

	invocation := gosarif.NewInvocation().WithExecutionSuccess(true)
	for _, notice := range report.Notices {
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications,
			&gosarif.Notification{Level: string(rules.Note), Message: gosarif.NewTextMessage(literal(notice))})
	}
	run.Invocations = []*gosarif.Invocation{invocation}

	findings := slices.SortedFunc(slices.Values(report.Findings), inOrder)
	run.Results = make([]*gosarif.Result, len(findings))
	for i := range findings {
		index := slices.IndexFunc(all, func(rule *rules.Rule) bool { return rule.ID == findings[i].Rule })
		if index < 0 {
			return nil, fmt.Errorf("a finding has the unknown rule %q", findings[i].Rule)
		}
		run.Results[i] = result(&findings[i], report.Lang).WithRuleIndex(index)
	}
	return run, nil
}

func descriptor(rule *rules.Rule, lang options.Lang) *gosarif.ReportingDescriptor {
	properties := gosarif.Properties{"tags": rule.Tags, "precision": rule.Precision}
	if rule.Severity > 0 {
		properties["security-severity"] = strconv.FormatFloat(rule.Severity, 'f', 1, 64)
	}
	return gosarif.NewRule(rule.ID).
		WithName(rule.ID).
		WithDescription(rule.Title.In(lang)).
		WithFullDescription(gosarif.NewMultiformatMessageString(rule.Why.In(lang))).
		WithHelp(gosarif.NewMultiformatMessageString(rule.Help(lang)).WithMarkdown(rule.HelpMarkdown(lang))).
		WithDefaultConfiguration(&gosarif.ReportingConfiguration{Level: string(rule.Level)}).
		WithProperties(properties)
}

func inOrder(a, b rules.Finding) int {
	return cmp.Or(
		strings.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line), cmp.Compare(a.Place.Column, b.Place.Column),
		a.Level.Compare(b.Level), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Subject, b.Subject), strings.Compare(a.Message, b.Message))
}

func checkSize(log []byte) error {
	if len(log) <= maxGzipped {
		return nil
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(log); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	if packed.Len() > maxGzipped {
		return fmt.Errorf("the SARIF is %d bytes gzipped, more than the %d that code scanning takes: split the run with --shard", packed.Len(), maxGzipped)
	}
	return nil
}
