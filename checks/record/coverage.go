package record

// Function is one of the site's functions that a call ran, by V8's block coverage.
type Function struct {
	Start  Position
	Source string
	// IsExecute is set for the tool's own execute.
	IsExecute bool
	// Blind is set when V8 had compiled it before it was asked to count, and so saw only that it ran.
	Blind bool `json:",omitempty"`
	// Skipped are the parts of Source that did not run, and Inner those that are other functions.
	Skipped, Inner []Span
	// Place is the line in the repository on which it starts, where that is known.
	Place *Place `json:",omitempty"`
}

// Span is a part of a text, in bytes. To is exclusive.
type Span struct{ From, To int }

// Holds reports whether an offset lies within the span.
func (s Span) Holds(offset int) bool { return s.From <= offset && offset < s.To }
