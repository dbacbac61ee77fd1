package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// voice speaks one language.
type voice struct{ lang options.Lang }

// say fills in a text. Arguments that a page chose come through quote.
func (v voice) say(text Text, args ...any) string {
	return fmt.Sprintf(text.In(v.lang), args...)
}

// list joins the first few items, and counts the rest.
func (v voice) list(separator string, items []string) string {
	const shown = 3
	if len(items) <= shown+1 {
		return strings.Join(items, separator)
	}
	return strings.Join(items[:shown], separator) + separator + v.say(Text{"and %d more", "e mais %d"}, len(items)-shown)
}

// names lists words that a page chose, each once.
func (v voice) names(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return v.list(", ", distinct(quoted))
}

// scene is what all the cases of a run share.
type scene struct {
	voice
	site *record.Site
	opts *options.Options
	// legacy holds, by page, the tools of all shards that exist only on the removed API.
	legacy map[string][]*record.Tool
	// schemas holds each schema once.
	schemas map[schemaKey]*schema
	// strangers holds the texts with a canary that any tool returned as a value of their own, once they are needed.
	strangers func() []string
}

// toolCase is one tool before the rules.
type toolCase struct {
	*scene
	tool    *record.Tool
	conduct effect.Conduct
	// schema is its inputSchema, and output its outputSchema.
	schema, output *schema
	// passages are the proven third-party texts in its replies.
	passages []passage
	// suspicion is set when a reply looks like third-party text and none was proven.
	suspicion *suspicion
	// cited holds the trial behind each finding, by its message.
	cited map[string]*record.Trial
	// own is its entry in a baseline, once it is judged, and difference how it departs from the baseline in use.
	own        options.BaselineTool
	difference Difference
}

// pageCase is one page before the rules.
type pageCase struct {
	*scene
	page *record.Page
}

func newScene(site *record.Site, opts *options.Options) *scene {
	s := &scene{
		voice: voice{Language(site, opts)}, site: site, opts: opts,
		legacy: map[string][]*record.Tool{}, schemas: map[schemaKey]*schema{},
	}
	s.strangers = sync.OnceValue(s.findStrangers)
	for i := range site.Tools {
		if tool := &site.Tools[i]; tool.Legacy {
			s.legacy[tool.Page] = append(s.legacy[tool.Page], tool)
		}
	}
	return s
}

func (s *scene) newToolCase(tool *record.Tool, behaviour effect.Conduct) *toolCase {
	c := &toolCase{
		scene: s, tool: tool, conduct: behaviour, cited: map[string]*record.Trial{},
		schema: s.schemaOf(inputSchema, tool.Schema), output: s.schemaOf(outputSchema, tool.OutputSchema),
	}
	c.readReplies()
	return c
}

func (s *scene) schemaOf(member string, text []byte) *schema {
	key := schemaKey{member, string(text)}
	if s.schemas[key] == nil {
		s.schemas[key] = parseSchema(member, key.text)
	}
	return s.schemas[key]
}

// longestName is the length of the longest name that a browser accepts.
const longestName = 128

// name is the tool's name, whole if a browser would accept its length.
func (c *toolCase) name() string {
	if strings.TrimSpace(c.tool.Name) == "" {
		return c.say(Text{"(no name)", "(sem nome)"})
	}
	return whole(c.tool.Name, longestName)
}

// verified reports whether the trials gave a verdict on what the tool does.
func (c *toolCase) verified() bool {
	return c.tool.Uncalled == "" && c.tool.Refusal == nil && c.conduct.Doubt == nil
}

func (c *toolCase) refused() bool {
	return c.tool.Refusal != nil || c.tool.Uncalled == record.Refused
}

// weighs reports whether the rules on hint and question apply with that weight. They leave a tool that is
// marked read-only to read-only-writes.
func (c *toolCase) weighs(weight effect.Weight) bool {
	return c.conduct.Weight == weight && !c.tool.Hints.ReadOnly
}

// firstTrial returns the first trial that shows something, or nil.
func (c *toolCase) firstTrial(shows func(*record.Trial) bool) *record.Trial {
	return firstOf(c.tool.Trials, shows)
}

func (c *toolCase) firstProbe(shows func(*record.Trial) bool) *record.Trial {
	return firstOf(c.tool.Probes, shows)
}

func firstOf(trials []record.Trial, shows func(*record.Trial) bool) *record.Trial {
	for i := range trials {
		if shows(&trials[i]) {
			return &trials[i]
		}
	}
	return nil
}

// found is the finding of a rule that judges a definition.
func found(message, observed, fix string) []Finding {
	return []Finding{{Message: message, Observed: observed, Fix: fix}}
}

// shown is the finding that a trial shows.
func (c *toolCase) shown(trial *record.Trial, message, observed, fix string) []Finding {
	c.cited[message] = trial
	return []Finding{{Message: message, Observed: observed, Fix: fix, Steps: c.steps(trial)}}
}

// proven is the finding that a trial's changes show.
func (c *toolCase) proven(proof *effect.Proof, message, fix string) []Finding {
	return c.shown(proof.Trial, message, c.changes(proof.Changes), fix)
}

func quote(text string) string { return record.Quote(text) }

// whole is quote for text that loses its use when cut: it stays whole up to limit bytes.
func whole(text string, limit int) string {
	if len(text) > limit {
		return quote(text)
	}
	return record.Inert(text)
}

func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
