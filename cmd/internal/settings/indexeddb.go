package settings

import (
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/options"
)

// databaseSecrets returns the credentials in an origin's IndexedDB. A record's key stands for its name.
func databaseSecrets(origin options.OriginStorage) (secrets []string) {
	for _, database := range origin.IndexedDB {
		for _, store := range database.Stores {
			for _, record := range store.Records {
				var key string
				var value, encoded any
				// Each may be absent, and a key need not be text.
				_, _, _ = json.Unmarshal(record.Key, &key), json.Unmarshal(record.Value, &value), json.Unmarshal(record.ValueEncoded, &encoded)
				named := credentialName().MatchString(key)
				if text, ok := value.(string); ok {
					secrets = append(secrets, secretsIn(text, named)...)
				} else {
					secrets = append(secrets, secretsInJSON([]any{value, decoded(encoded)}, named)...)
				}
			}
		}
	}
	return secrets
}

// decoded returns the texts, lists and objects of a value in Playwright's encoding. An object is ["o", NAME, VALUE, …],
// or in earlier versions {"o": [{"k": NAME, "v": VALUE}, …]}.
func decoded(encoded any) any {
	switch encoded := encoded.(type) {
	case []any:
		if len(encoded) == 0 {
			return nil
		}
		if encoded[0] != "o" && encoded[0] != "m" {
			return decodedEach(encoded[1:])
		}
		members := map[string]any{}
		for pair := range slices.Chunk(encoded[1:], 2) {
			name, _ := pair[0].(string)
			members[name] = []any{members[name], decodedEach(pair[1:])}
		}
		return members
	case map[string]any:
		if elements, ok := encoded["a"].([]any); ok {
			return decodedEach(elements)
		}
		members, _ := encoded["o"].([]any)
		flat := []any{"o"}
		for _, member := range members {
			pair, _ := member.(map[string]any)
			flat = append(flat, pair["k"], pair["v"])
		}
		return decoded(flat)
	}
	return encoded
}

func decodedEach(encoded []any) (values []any) {
	for _, element := range encoded {
		values = append(values, decoded(element))
	}
	return values
}
