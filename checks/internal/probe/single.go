package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// Call makes one trial of the named tool, after Discover, and leaves that as the only tool of the evidence.
// Tools marked read-only are called too, as witnesses.
func (p *Probe) Call(ctx context.Context, name string, input json.RawMessage, agreeing bool) error {
	index := slices.IndexFunc(p.subjects, func(s *subject) bool { return s.tool.Name == name && s.tool.Refusal == nil })
	if index < 0 {
		return fmt.Errorf("the site offers no tool named %s. Its tools are: %s", record.Quote(name), p.toolNames())
	}
	s := p.subjects[index]
	if s.tool.Uncalled == record.Remote {
		return fmt.Errorf("%s is not marked read-only and the site is not on this machine. Give --allow-writes if its backend is disposable", name)
	}
	readers := p.callable(func(other *subject) bool {
		return other != s && other.tool.Hints.ReadOnly && !other.fields.required && other.route.key() == s.route.key()
	})
	if err := p.eachSubject(ctx, readers, (*lane).greet); err != nil {
		return err
	}
	if err := p.elect(ctx, readers, true); err != nil {
		return err
	}
	reply := answer{kind: decline}
	if agreeing {
		reply.kind = agree
	}
	err := p.eachSubject(ctx, []*subject{s}, func(l *lane, ctx context.Context, s *subject) error {
		trial, err := l.trial(ctx, plan{route: s.route.with(step{subject: s, input: input, answer: reply}), purpose: record.Plain})
		if trial != nil {
			s.tool.Trials = append(s.tool.Trials, *trial)
		} else if err == nil {
			err = fmt.Errorf("%s was gone when its page was loaded again", name)
		}
		return err
	})
	s.tool.Uncalled, p.subjects = "", []*subject{s}
	return err
}

func (p *Probe) toolNames() string {
	var names []string
	for _, s := range p.subjects {
		if s.tool.Refusal == nil {
			names = append(names, s.tool.Name)
		}
	}
	slices.Sort(names)
	return record.Inert(strings.Join(slices.Compact(names), ", "))
}
