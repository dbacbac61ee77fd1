package rules

import (
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// heldAdvice gives the settings that decide what held operations are. Only a tool that claims to read is told of reads.
func (c *toolCase) heldAdvice(operations []record.Operation) string {
	var advice []string
	if !c.opts.AllowWrites {
		advice = append(advice, c.say(Text{"If the backend is disposable, run with --allow-writes.", "Se o backend é descartável, rode com --allow-writes."}))
	}
	trust := c.trustAdvice(operations)
	switch {
	case effect.ClaimOf(c.tool).Reader && !slices.ContainsFunc(operations, c.carriesWrites):
		entries := make([]string, len(operations))
		for index := range operations {
			entries[index] = yamlString(whole(operations[index].String(), longestInput))
		}
		advice = append(advice, c.say(Text{
			"If you know that the server only reads there, say so in webmcp-check.yml:", "Se você sabe que o servidor só lê ali, diga isso no webmcp-check.yml:",
		})+"\nreads: ["+strings.Join(entries, ", ")+"]")
	case trust == "":
		advice = append(advice, c.say(Text{
			"To leave the tool out, say why in webmcp-check.yml:", "Para deixar a ferramenta de fora, diga o motivo no webmcp-check.yml:",
		})+c.toolConfig("skip: REASON"))
	}
	return joinNonEmpty("\n", strings.Join(advice, " "), trust)
}

// carriesWrites reports whether listing an operation as a read could let writes through too. One with no name of its
// own may stand for many: at the address of the page, as server actions do, on a socket, or where a writer sends it too.
func (c *toolCase) carriesWrites(operation record.Operation) bool {
	sends := func(trial record.Trial) bool {
		return slices.ContainsFunc(trial.Exchanges, func(exchange record.Exchange) bool {
			return slices.ContainsFunc(exchange.Operations, func(other record.Operation) bool {
				same := other.Method == operation.Method && other.Path == operation.Path
				return same && (operation.Name == "" || other.Name == operation.Name && other.Nature != record.NamedRead)
			})
		})
	}
	for i := range c.site.Tools {
		if other := &c.site.Tools[i]; slices.ContainsFunc(other.Trials, sends) && !effect.ClaimOf(other).Reader && (operation.Name != "" || operation.Nature != record.NamedRead) {
			return true
		}
	}
	atPage := operation.Method == http.MethodPost && operation.Path == record.Bare(record.PathOf(c.tool.Page))
	return operation.Name == "" && (atPage || operation.Method == record.SocketMethod)
}

// trustAdvice offers the line that makes the origins of operations the site's own, if any is not yet.
func (c *toolCase) trustAdvice(operations []record.Operation) string {
	var origins []string
	for _, operation := range operations {
		origin := record.OriginOf(operation.Path)
		if !slices.ContainsFunc(c.opts.TrustedOrigins, func(trusted string) bool { return record.OriginOf(trusted) == origin }) {
			origins = append(origins, origin)
		}
	}
	return c.offerTrust(Text{
		"If that origin is the site's own API, say so in webmcp-check.yml:", "Se essa origem é a API do próprio site, diga isso no webmcp-check.yml:",
	}, origins)
}
