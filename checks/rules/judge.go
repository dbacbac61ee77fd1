package rules

import (
	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/options"
)

type toolCase struct{}
type pageCase struct{}

// Judge applies every rule to site.
func Judge(site *evidence.Site, opts *options.Options, label string) *Report { return &Report{Site: label} }

// Describe says in a few words what changed.
func Describe(change evidence.Change, lang options.Lang) string { return evidence.Quote(change.Store) }

// Language is that of the report.
func Language(site *evidence.Site, opts *options.Options) options.Lang { return opts.Lang }

// Declares lists a tool's hints.
func Declares(tool *evidence.Tool) []string { return nil }
