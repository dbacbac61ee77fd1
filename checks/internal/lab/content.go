package lab

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// proseWords is the length from which a text is prose, and not a name or a label.
	proseWords = 6
	proseLimit = 200
	// A shortened text is known by its last endLetters, if they are endWords or more, and so no address or id.
	endLetters, endWords = 32, 4
)

// exchanges returns what was sent, with what the page says of it in a scene after it.
func exchanges(sent []browser.Sending, after *scene) []record.Exchange {
	all := make([]record.Exchange, len(sent))
	for index := range sent {
		all[index] = sent[index].Exchange
		if after != nil {
			all[index].Awaited = !all[index].Beacon && slices.Contains(after.Awaited, record.Bare(all[index].URL))
			all[index].ByTimer = slices.Contains(after.ByTimer, browser.TimerKey(&sent[index]))
		}
	}
	return all
}

// inspect looks at what a call gave the agent, and at where its input went.
func (b *Bench) inspect(ctx context.Context, trial *record.Trial, before, after *scene, sent []browser.Sending) error {
	credentials := secrets.Credentials(slices.Concat(before.stored(), after.stored()))
	for _, secret := range secrets.Find(trial.Reply.Text, trial.Input, credentials) {
		trial.Secrets = append(trial.Secrets, secret.Secret)
		b.note(b.secrets, secret.Value)
	}
	for _, credential := range credentials {
		b.note(b.secrets, credential.Value)
	}
	for index := range sent {
		trial.Exchanges[index].CarriesInput = sent[index].Stranger && carries(&sent[index], trial, before)
	}
	if trial.Reply.Status != record.Completed || !slices.ContainsFunc(slices.Concat(b.arrival, sent), func(s browser.Sending) bool { return s.Stranger && s.Data }) {
		return nil
	}
	bodies, err := b.tab.Foreign(ctx)
	for _, body := range bodies {
		if !b.Policy.IsStranger(body.URL) {
			continue
		}
		if text := sharedProse(trial, body.Body); text != "" {
			trial.Foreign = &record.ForeignText{Origin: record.OriginOf(body.URL), Text: text}
			break
		}
	}
	return err
}

// carries reports whether a request holds a value of the input. One that the site itself gave out, such as a
// product's id in the address of its picture, does not count.
func carries(sending *browser.Sending, trial *record.Trial, before *scene) bool {
	text := sending.URL + " " + sending.Body
	if decoded, err := url.QueryUnescape(text); err == nil {
		text += decoded
	}
	text = strings.ToLower(text)
	if trial.Purpose == record.Markup {
		return strings.Contains(text, record.Tracer)
	}
	return slices.ContainsFunc(inputs.Texts(trial.Input), func(value string) bool {
		value = strings.ToLower(value)
		if !strings.Contains(text, value) || strings.Contains(value, record.HostOf(sending.URL)) {
			return false
		}
		for _, output := range before.holdings(trial.Move.Sources) {
			if strings.Contains(strings.ToLower(output), value) {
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
		if lang.WordCount(value) >= proseWords {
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

// sharedProse returns a text of a body that is in a trial's reply, whole or cut short, and is not the caller's own.
func sharedProse(trial *record.Trial, body string) string {
	theirs := prose(diff.Decode(body))
	ours := prose(diff.Decode(trial.Reply.Text))
	for _, own := range ours {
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
	for _, stump := range stumps(ours) {
		end := endOf(stump)
		goesOn := func(text string) bool {
			_, rest, _ := strings.Cut(text, end)
			return lang.WordCount(rest) > 0
		}
		if lang.WordCount(end) >= endWords && slices.ContainsFunc(theirs, goesOn) && !diff.Holds(string(trial.Input), end) {
			return stump
		}
	}
	return ""
}

// breaks matches where a text may have been cut short.
var breaks = lang.Pattern(`\s*[\[(]?(?:…|\.\.\.|\n)`)

// stumps returns the prose that stands before each break in some texts, and before their ends.
func stumps(texts []string) (all []string) {
	for _, text := range texts {
		for _, piece := range breaks().Split(text, proseLimit) {
			if len(all) < proseLimit && lang.WordCount(piece) >= proseWords {
				all = append(all, piece)
			}
		}
	}
	return all
}

// endOf returns the last letters of a stump. Its start may be a label of the site's own.
func endOf(stump string) string {
	letters := []rune(stump)
	return string(letters[max(0, len(letters)-endLetters):])
}
