package protocol

import (
	"net/http"
	"strings"
)

const overrideField = "_method"

var overrideHeaders = []string{"X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override"}

// overridingMethod returns the method that the server acts on. Which override a server honours is not known, so one
// that writes wins over one that reads, and only a POST can be turned into a read.
func overridingMethod(m *message) string {
	method := strings.ToUpper(m.Method)
	if m.isSocket() {
		return method
	}
	overrides := append(m.query.all(overrideField), m.form.all(overrideField)...)
	overrides = append(overrides, asObject(m.json).text(overrideField))
	for _, name := range overrideHeaders {
		overrides = append(overrides, m.header(name))
	}
	for _, override := range overrides {
		switch override = strings.ToUpper(strings.TrimSpace(override)); override {
		case http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, "MERGE":
			return override
		case http.MethodGet, http.MethodHead:
			if method == http.MethodPost {
				method = override
			}
		}
	}
	return method
}
