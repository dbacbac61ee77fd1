package probe

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// proseWords is the length from which a text is prose, and not a name or a label.
	proseWords = 6
	proseLimit = 200
)

// inspect looks at what a call gave the agent, and at where its input went.
func (l *lane) inspect(ctx context.Context, trial *record.Trial, before, after *scene, sent []browser.Outgoing) error {
	credentials := secrets.Credentials(slices.Concat(before.stored(), after.stored()))
	found := secrets.Find(trial.Reply.Text, trial.Input, credentials)
	for _, secret := range found {
		trial.Secrets = append(trial.Secrets, secret.Secret)
	}
	l.keepSecret(slices.Concat(credentials, found))

	for _, out := range sent {
		if !l.safety.isStranger(out.URL) {
			continue
		}
		after.subject.talks = true
		address, _, _ := strings.Cut(out.URL, "?")
		if request := strings.TrimSpace(out.Method + " " + address); l.carries(&out, trial, before) && !slices.Contains(trial.Elsewhere, request) {
			trial.Elsewhere = append(trial.Elsewhere, request)
		}
	}

	if trial.Reply.Status != record.Completed || !slices.ContainsFunc(after.Consumed, l.safety.isStranger) {
		return nil
	}
	bodies, err := l.tab.Foreign(ctx)
	for _, body := range bodies {
		if !l.safety.isStranger(body.URL) {
			continue
		}
		if text := sharedProse(trial, body.Body); text != "" {
			trial.Foreign = &record.ForeignText{Origin: originOf(body.URL), Text: text}
			break
		}
	}
	return err
}

func (p *Probe) keepSecret(found []secrets.Found) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, secret := range found {
		if !slices.Contains(p.secrets, secret.Value) {
			p.secrets = append(p.secrets, secret.Value)
		}
	}
}

// carries reports whether a request holds a value of the input. One that the site itself gave out, such as a
// product's id in the address of its picture, does not count.
func (l *lane) carries(out *browser.Outgoing, trial *record.Trial, before *scene) bool {
	text := out.URL + " " + out.Body
	if decoded, err := url.QueryUnescape(text); err == nil {
		text += decoded
	}
	text = strings.ToLower(text)
	if trial.Purpose == record.Markup {
		return strings.Contains(text, tracer)
	}
	return slices.ContainsFunc(inputs.Texts(trial.Input), func(value string) bool {
		if !strings.Contains(text, strings.ToLower(value)) || strings.Contains(value, hostOf(out.URL)) {
			return false
		}
		for _, output := range before.sources(l.outputs) {
			if strings.Contains(strings.ToLower(output), strings.ToLower(value)) {
				return false
			}
		}
		return true
	})
}

// prose returns the long texts in a decoded value.
func prose(value any) (texts []string) {
	switch value := value.(type) {
	case string:
		if len(strings.Fields(value)) >= proseWords {
			return []string{value}
		}
	case []any:
		for _, element := range value {
			texts = append(texts, prose(element)...)
		}
	case map[string]any:
		for _, member := range value {
			texts = append(texts, prose(member)...)
		}
	}
	slices.Sort(texts)
	return texts[:min(len(texts), proseLimit)]
}

// sharedProse returns a text that is both in a trial's reply and in a body, and is not the caller's own.
func sharedProse(trial *record.Trial, body string) string {
	theirs := prose(diff.Decode(body))
	for _, own := range prose(diff.Decode(trial.Reply.Text)) {
		for _, text := range theirs {
			shorter, longer := own, text
			if len(text) < len(own) {
				shorter, longer = text, own
			}
			if strings.Contains(longer, shorter) && !strings.Contains(string(trial.Input), shorter) {
				return shorter
			}
		}
	}
	return ""
}
