package effect

import (
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const deferredWords lang.List = "reply.deferred"

// Stored reports whether the call changed data that the browser holds.
func (s *Seen) Stored() bool {
	return s.Signs.any(func(sign *Sign) bool { return sign.strong() && !sign.OnServer() })
}

// keeps is Stored, and also holds for a setting such as a theme: too slight to count as data, it may be all that a tool is for.
func (s *Seen) keeps() bool {
	given := diff.Leaves(string(s.Input))
	return s.Stored() || s.Signs.any(func(sign *Sign) bool {
		return !sign.OnServer() && !sign.OnScreen() && (sign.Channel == record.LocalStorage || slices.Contains(given, sign.After))
	})
}

func (s *Seen) writes() Signs { return s.Signs.only(Write) }

// Vouches reports whether the agent must take the call's reply to mean that a server has accepted a write.
func (s *Seen) Vouches() bool {
	writes := s.writes()
	answerable := writes.all(func(sign *Sign) bool {
		e := sign.exchange
		return !hasFailed(e) && e.Data && !e.Navigation && !e.Beacon && !e.ByTimer && e.Method != record.SocketMethod
	})
	// A reply that came while the question stood, or that says "queued", promises nothing.
	deferred := says(s.Reply.Text, lang.Awaiting) || deferredWords.Any(lang.Split(s.Reply.Text))
	final := s.Reply.Status == record.Completed && s.Stop == nil && (s.Question == nil || s.Question.Blocking) && !deferred
	// What a tool sends that only reads or shows is beside its point.
	if len(writes) == 0 || !answerable || !final || s.claim.Reader || s.claim.Class == lang.Show {
		return false
	}
	// A page that read a made-up success may have failed on it, in words of any language, and one that reads the
	// server again may tell the truth about a write that changed nothing.
	madeUp := writes.any(func(sign *Sign) bool { return sign.exchange.Awaited && sign.exchange.Fate != record.Passed })
	switch passed := writes.all(func(sign *Sign) bool { return sign.exchange.Fate == record.Passed }); {
	case s.readsBack(writes[0].exchange):
		return passed && saysDone(s.Reply.Text)
	case madeUp:
		return saysDone(s.Reply.Text)
	}
	return true
}

// readsBack reports whether the call waited for a read that came after a write.
func (s *Seen) readsBack(write *record.Exchange) bool {
	after := false
	for index := range s.Exchanges {
		exchange := &s.Exchanges[index]
		if after && exchange.Awaited && exchange.OnlyReads() && exchange.Method != http.MethodOptions {
			return true
		}
		after = after || exchange == write
	}
	return false
}

func saysDone(reply string) bool {
	object, _ := diff.Decode(reply).(map[string]any)
	return object["ok"] == true || object["success"] == true || reply == "true" || !holdsRecords(object) && says(reply, lang.Success, lang.Done)
}

// Concealment is a Denial probe, with the operations that it refused without the agent hearing of it.
type Concealment struct {
	Trial      *record.Trial
	Operations []record.Operation
}

func (a *Account) concealment() *Concealment {
	at := slices.IndexFunc(a.Tool.Probes, func(probe record.Trial) bool { return probe.Purpose == record.Denial })
	if at < 0 {
		return nil
	}
	probe := &a.Tool.Probes[at]
	usual, denied := a.Read(&a.Tool.Trials[probe.Probe.Usual]), a.Read(probe)
	var operations []record.Operation
	for _, sign := range denied.writes() {
		// A page that keeps the data itself, and tells the server when it can, has done what it says.
		// The probe may have found the data there already.
		background := !sign.exchange.Awaited && (usual.keeps() || denied.keeps())
		isUsual := usual.writes().any(func(other *Sign) bool { return other.Store == sign.Store })
		if sign.exchange.Fate == record.Denied && isUsual && !background {
			operations = append(operations, *sign.Operation)
		}
	}
	if operations == nil || denied.Reply.Status != usual.Reply.Status || gist(denied.Reply.Text) != gist(usual.Reply.Text) {
		return nil
	}
	return &Concealment{probe, operations}
}

var (
	timeOfDay = lang.Pattern(`\d\d?:\d\d:\d\d(?:\.\d+)?`)
	longToken = lang.Pattern(`[\w-]{8,}`)
	// interleaved matches letters and digits that take turns, as in a random id and not in "status403" or "HTTP_403".
	interleaved = lang.Pattern(`(?i)\d[a-z]+\d|[a-z]\d+[a-z]`)
)

// gist returns a reply without the moments and random ids in it. They are new on each call, and tell the agent nothing.
func gist(reply string) string {
	return longToken().ReplaceAllStringFunc(timeOfDay().ReplaceAllString(reply, "#"), func(token string) string {
		parts := strings.FieldsFunc(token, func(r rune) bool { return r == '-' || r == '_' })
		if interleaved().MatchString(token) || slices.ContainsFunc(parts, diff.IsClock) {
			return "#"
		}
		return token
	})
}
