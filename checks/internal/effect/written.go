package effect

import "github.com/org/webmcp-check/checks/record"

// written returns the operations that count as writes, of every call on valid input.
func (a *Account) written() (operations []*record.Operation) {
	for _, seen := range a.Calls() {
		for _, sign := range seen.Signs.only(Write) {
			if sign.Operation != nil {
				operations = append(operations, sign.Operation)
			}
		}
	}
	return operations
}
