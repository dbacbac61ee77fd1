package settings

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// unloadedParts names the members of a storage state's file that hold something and have no place in the state, as
// "origins[].opfs".
func unloadedParts(file []byte, state options.StorageState) []string {
	var given, kept any
	encoded, err := json.Marshal(state)
	if err != nil || json.Unmarshal(file, &given) != nil || json.Unmarshal(encoded, &kept) != nil {
		return nil
	}
	parts := missingFrom(kept, given, "")
	slices.Sort(parts)
	return slices.Compact(parts)
}

func missingFrom(kept, given any, path string) (parts []string) {
	switch given := given.(type) {
	case []any:
		elements, _ := kept.([]any)
		for index := range min(len(given), len(elements)) {
			parts = append(parts, missingFrom(elements[index], given[index], path+"[]")...)
		}
	case map[string]any:
		members, _ := kept.(map[string]any)
		for name, member := range given {
			at := strings.TrimPrefix(path+"."+name, ".")
			if counterpart, ok := memberOf(members, name); ok {
				parts = append(parts, missingFrom(counterpart, member, at)...)
			} else if !isEmpty(member) {
				parts = append(parts, at)
			}
		}
	}
	return parts
}

// memberOf matches names as encoding/json does: exactly, or else in any case.
func memberOf(members map[string]any, name string) (any, bool) {
	if member, ok := members[name]; ok {
		return member, true
	}
	for other, member := range members {
		if strings.EqualFold(other, name) {
			return member, true
		}
	}
	return nil, false
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false
}
