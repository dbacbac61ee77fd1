package checks

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// timedOut is the cause with which a run ends when its time is up.
type timedOut time.Duration

func (t timedOut) Error() string {
	return fmt.Sprintf("the run did not end within %s. Raise --timeout, or split a large site with --page or --shard", time.Duration(t))
}

// soFar says what a run that was cut short had found, and which tools it had yet to call. It calls no tool passed,
// since the trials that could fail one come last.
func soFar(site *record.Site, opts *options.Options) (text string) {
	var failures, left []string
	for _, finding := range rules.Judge(site, opts, "").Findings {
		if finding.Level == rules.Error && !finding.Explains(rules.NotVerified) {
			failures = append(failures, fmt.Sprintf("%s (%s)", finding.Subject, finding.Rule))
		}
	}
	for _, tool := range site.Tools {
		if len(tool.Trials) == 0 && tool.Uncalled == "" && !tool.OtherShard {
			left = append(left, record.Quote(tool.Name))
		}
	}
	if failures != nil {
		text += ". Failures so far: " + some(failures)
	}
	if left != nil {
		text += ". Not called yet: " + some(left)
	}
	return text
}

func some(items []string) string {
	const shown = 20
	if items = slices.Compact(items); len(items) > shown {
		items = append(items[:shown], fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(items, ", ")
}
