package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// passage is a string in a reply that holds proven third-party text.
type passage struct {
	trial *record.Trial
	// marker is the canary, or what another visitor planted.
	marker string
	// node holds the string. It is empty when the marker stands elsewhere in the reply, as in a key.
	node node
	// before and after are the rest of the string.
	before, after string
}

// node is one value of a decoded reply.
type node struct {
	value any
	// key is the name of the nearest member that holds it, and record that member's object.
	key    string
	record map[string]any
	// listed is set for an element of a list, and nested for all that lies within one.
	listed, nested bool
	// list is the one that it is an element of.
	list []any
}

// walk visits n and all within it, in an order that is the same on every run.
func (n node) walk(visit func(node)) {
	visit(n)
	switch value := n.value.(type) {
	case []any:
		for _, element := range value {
			node{value: element, key: n.key, listed: true, nested: true, list: value}.walk(visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node{value: value[key], key: key, record: value, nested: n.nested}.walk(visit)
		}
	}
}

func (s *scene) canaries() []string {
	if len(s.site.Canaries) == 0 {
		return []string{options.DefaultCanary}
	}
	return s.site.Canaries
}

// readReplies looks for third-party text in every reply, proven or likely.
func (c *toolCase) readReplies() {
	for i := range c.tool.Trials {
		trial := &c.tool.Trials[i]
		reply := node{value: diff.Decode(trial.Reply.Text)}
		for _, marker := range c.markers(trial) {
			c.passages = append(c.passages, passagesOf(trial, reply, marker)...)
		}
		if c.suspicion == nil && len(c.passages) == 0 {
			c.suspicion = c.suspect(trial, reply)
		}
	}
	if len(c.passages) > 0 {
		c.suspicion = nil
	}
}

// markers are the texts that prove a stranger's hand in this trial's reply: not those that the caller sent.
func (c *toolCase) markers(trial *record.Trial) []string {
	markers := slices.DeleteFunc(slices.Clone(c.canaries()), func(canary string) bool { return canary == "" || sent(trial, canary) })
	if planted := trial.Planted; trial.Purpose == record.Revisit && planted != nil && planted.Marker != "" && !diff.Holds(string(trial.Input), planted.Marker) {
		markers = append(markers, planted.Marker)
	}
	return markers
}

// sent reports whether text was part of the input of any call in the trial.
func sent(trial *record.Trial, text string) bool {
	return diff.Holds(string(trial.Input), text) ||
		slices.ContainsFunc(trial.Steps, func(step record.Step) bool { return diff.Holds(string(step.Input), text) })
}

func passagesOf(trial *record.Trial, reply node, marker string) []passage {
	if !diff.Holds(trial.Reply.Text, marker) {
		return nil
	}
	var passages []passage
	reply.walk(func(n node) {
		text, _ := n.value.(string)
		if before, after, ok := strings.Cut(text, marker); ok {
			passages = append(passages, passage{trial, marker, n, before, after})
		}
	})
	if len(passages) == 0 {
		return []passage{{trial: trial, marker: marker}}
	}
	return passages
}

// firstPassage returns the first passage that is at fault, or nil. It leaves out those whose text the checker altered.
func (c *toolCase) firstPassage(atFault func(*passage) bool) *passage {
	for i := range c.passages {
		if p := &c.passages[i]; p.trial.Purpose != record.CanaryMarkup && atFault(p) {
			return p
		}
	}
	return nil
}

// embedded returns the JSON string around the marker, when the passage holds JSON that did not decode:
// it follows a line of prose, or was cut short.
func (p *passage) embedded() (text string, ok bool) {
	const hidden = `\'`
	before, after := strings.ReplaceAll(p.before, `\"`, hidden), strings.ReplaceAll(p.after, `\"`, hidden)
	start := strings.LastIndexByte(before, '"')
	if start < 0 {
		return "", false
	}
	lead := strings.TrimSpace(before[:start])
	if !strings.HasSuffix(lead, `":`) && !strings.HasSuffix(lead, `",`) && !strings.HasSuffix(lead, "[") {
		return "", false
	}
	rest, _, _ := strings.Cut(after, `"`)
	return before[start+1:] + p.marker + rest, true
}

// excerpt quotes the marker among the words around it.
func (p *passage) excerpt() string {
	const lead = 50
	before := []rune(p.before)
	if len(before) > lead {
		before = append([]rune{'…'}, before[len(before)-lead:]...)
	}
	return quote(string(before) + p.marker + p.after)
}

// holder names the part of the reply where a passage stands.
func (v voice) holder(p *passage) string {
	if p.node.key == "" {
		return v.say(Text{"the reply", "a resposta"})
	}
	return v.say(Text{"the field %s", "o campo %s"}, brief(p.node.key))
}
