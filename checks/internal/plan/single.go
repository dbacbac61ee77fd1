package plan

import (
	"encoding/json"

	"github.com/org/webmcp-check/checks/record"
)

// Call makes one trial of the tool at an index of the record. Tools marked read-only are called too, as witnesses.
func (p *Planner) Call(index int, input json.RawMessage, person record.Person) error {
	p.interpret()
	s := p.subjects[index]
	p.together(p.callable(func(other *subject) bool {
		return other != s && other.Tool.Hints.ReadOnly && !other.spec.Requires() && other.Tool.Route.Key() == s.Tool.Route.Key()
	}), (*session).greet)
	p.each([]*subject{s}, func(w *session, s *subject) {
		e := experiment(record.Plain, s.Tool.Route.With(w.call(s, input, nil)))
		e.Move.Person = person
		w.run(s, e)
	})
	return p.err
}
