package secrets

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// position says where a string stands in the record.
type position struct {
	// owner and field are the Go names of the nearest struct and its field.
	owner, field string
	// name is the page's own name for the value: a map's key, or what the struct's other fields call it.
	name string
	// isJSON is set for a json.RawMessage that is valid.
	isJSON bool
	// function is set for the Source of one.
	function *record.Function
}

// rewriter passes every string and json.RawMessage through a function. Named string types are enumerations, and stay.
type rewriter func(at position, text string) string

func rewrite(pointer any, with rewriter) { with.value(reflect.ValueOf(pointer), position{}) }

func (w rewriter) value(v reflect.Value, at position) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
			v.SetString(w(at, v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			w.value(v.Elem(), at)
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(w.copyOf(v.Elem(), at))
		}
	case reflect.Map:
		w.entries(v, at)
	case reflect.Slice, reflect.Array:
		w.list(v, at)
	case reflect.Struct:
		w.fields(v)
	default:
	}
}

func (w rewriter) entries(v reflect.Value, at position) {
	for _, key := range v.MapKeys() {
		element, ofKey := at, at
		element.name, ofKey.field, ofKey.name = nameOf(key), "Name", ""
		fresh := w.copyOf(v.MapIndex(key), element)
		v.SetMapIndex(key, reflect.Value{})
		v.SetMapIndex(w.copyOf(key, ofKey), fresh)
	}
}

func (w rewriter) list(v reflect.Value, at position) {
	switch {
	case v.Type() == reflect.TypeFor[json.RawMessage]() && v.Len() > 0:
		at.isJSON = json.Valid(v.Bytes())
		if text := w(at, string(v.Bytes())); text != string(v.Bytes()) {
			v.SetBytes([]byte(text))
		}
	case v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			w.value(v.Index(i), at)
		}
	}
}

func (w rewriter) fields(v reflect.Value) {
	for i := range v.NumField() {
		at := position{owner: v.Type().Name(), field: v.Type().Field(i).Name}
		if slices.Contains([]string{"Value", "Values", "Before", "After"}, at.field) {
			at.name = nameOf(v)
		}
		if field := v.Field(i); field.CanSet() {
			if v.Type() == reflect.TypeFor[record.Function]() && at.field == "Source" {
				at.function = v.Addr().Interface().(*record.Function)
			}
			w.value(field, at)
		}
	}
}

// nameOf returns a string as it is, and for a struct the path that its naming fields make.
func nameOf(v reflect.Value) string {
	if v.Kind() == reflect.String {
		return v.String()
	}
	var steps []string
	for _, name := range []string{"Store", "Path", "Key", "Name"} {
		if v.Kind() == reflect.Struct && v.FieldByName(name).Kind() == reflect.String {
			steps = append(steps, v.FieldByName(name).String())
		}
	}
	return strings.Join(steps, ".")
}

// copyOf returns a rewritten copy of a value that cannot be changed in place.
func (w rewriter) copyOf(v reflect.Value, at position) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	w.value(fresh, at)
	return fresh
}
