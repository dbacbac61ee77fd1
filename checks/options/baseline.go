package options

// Baseline is what a team has reviewed of a site: what each tool does, and the findings that it knows of.
// Nothing in it differs between runs, machines or languages. The tags give its form in a file.
type Baseline struct {
	// Tools are by name, and Pages by their path with ids folded. Only a page with a finding is listed.
	Tools map[string]BaselineTool `yaml:"tools"`
	Pages map[string]BaselinePage `yaml:"pages,omitempty"`
}

// BaselineTool is one tool of a Baseline.
type BaselineTool struct {
	// Hints are those that it declares, with "form" and "toolautosubmit" for a form.
	Hints []string `yaml:"hints,flow"`
	// Asks is set when it asks the person, and was never seen to act without asking.
	Asks bool `yaml:"asks"`
	// Weight is "reads", "working-state", "unclear", "consequential" or "unknown".
	Weight string `yaml:"weight"`
	// Writes are the operations that it sends, as "DELETE /api/orders/:id".
	Writes []string `yaml:"writes,omitempty"`
	// Verdict is the one that it gets without a baseline.
	Verdict  string `yaml:"verdict"`
	Findings Known  `yaml:"findings,omitempty"`
}

// BaselinePage is one page of a Baseline.
type BaselinePage struct {
	Findings Known `yaml:"findings"`
}

// Known gives the level of each finding, "error" or "warning", by its rule.
type Known map[string]string
