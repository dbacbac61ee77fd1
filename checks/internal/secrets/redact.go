package secrets

import (
	"encoding/json"
	"reflect"

	"github.com/org/webmcp-check/checks/record"
)

// Redact applies RedactText to every string and every piece of JSON in the evidence, fields added later included.
// It leaves alone what reports are keyed by: tool names, the files and fingerprints of places, and enumerations.
func Redact(site *record.Site, values []string) {
	w := walker{redactor: newRedactor(values), tools: map[string]bool{}}
	if site == nil || len(w.whole)+len(w.parts) == 0 {
		return
	}
	for i := range site.Tools {
		w.tools[site.Tools[i].Name] = true
	}
	w.value(reflect.ValueOf(site))
}

type walker struct {
	redactor
	tools map[string]bool
}

func (w walker) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() {
			v.SetString(w.text(v.String(), 0))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			w.value(v.Elem())
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(w.copyOf(v.Elem()))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			element := w.copyOf(v.MapIndex(key))
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(w.copyOf(key), element)
		}
	case reflect.Slice, reflect.Array:
		w.list(v)
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() && !w.kept(v.Type().Name()+"."+v.Type().Field(i).Name, field) {
				w.value(field)
			}
		}
	default:
	}
}

func (w walker) list(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[json.RawMessage]() && json.Valid(v.Bytes()):
		v.SetBytes([]byte(w.json(string(v.Bytes()), 0)))
	case v.Type() == reflect.TypeFor[json.RawMessage]() && v.Len() > 0:
		v.SetBytes([]byte(w.plain(string(v.Bytes()))))
	case v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	}
}

// copyOf returns a redacted copy of a value that cannot be changed in place.
func (w walker) copyOf(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	w.value(fresh)
	return fresh
}

func (w walker) kept(field string, v reflect.Value) bool {
	switch field {
	case "Place.File", "Place.Path", "Place.LineHash", "Tool.Name", "Step.Tool", "Planted.Tool",
		"Tool.SourceHints", "Secret.Kind", "Member.Type", "Form.Method", "FormIssue.Kind", "Site.Language", "Site.Browser":
		return true
	case "Change.Store", "Limit.Subject":
		return w.tools[v.String()]
	}
	return false
}
