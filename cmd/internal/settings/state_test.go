package settings

import "testing"

func loadState(t *testing.T, state string) Settings {
	t.Helper()
	s, err := load(t, texts{"index.html": "", ConfigName: "storage-state: auth.json", "auth.json": state}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// inDatabase is the members of a storage state whose IndexedDB has these records.
func inDatabase(records string) string {
	return `"origins": [{"origin": "http://localhost", "indexedDB": [{"name": "auth", "version": 1, "stores": [
		{"name": "users", "keyPathArray": ["a", "b"], "indexes": [{"name": "c", "keyPath": ""}], "records": [` + records + `]}]}]}]`
}

func TestThePartsOfAStateThatAreNotLoadedAreNamed(t *testing.T) {
	same(t, loadState(t, `{
		"cookies": [{"name": "a", "value": "1", "Domain": "localhost", "partitionKey": "https://a.test"}],
		"credentials": [{"id": "x"}],
		"origins": [
			{"origin": "http://localhost", "opfs": [{"path": "a", "type": "directory"}], "sessionStorage": []},
			{"origin": "http://localhost:81", "opfs": [{"path": "b", "type": "directory"}]}
		]
	}`).UnloadedState, []string{"cookies[].partitionKey", "credentials", "origins[].opfs"})
	same(t, loadState(t, "{"+inDatabase(`{"value": {"any": {"thing": 1}}}, {"key": 1, "value": null, "blob": "AQI="}`)+"}").UnloadedState,
		[]string{"origins[].indexedDB[].stores[].records[].blob"})
}

func TestCredentialsInIndexedDBAreSecrets(t *testing.T) {
	same(t, loadState(t, "{"+inDatabase(`
		{"value": {"user": {"name": "Maria Aparecida", "accessToken": "plain-1111"}}},
		{"key": "token", "value": "keyed-2222"},
		{"key": "state", "value": "{\"jwt\": \"inner-3333\"}"},
		{"valueEncoded": ["o", "since", {"d": "2026-01-02T00:00:00.000Z"}, "all", ["a", ["m", "token", "newer-4444"]]]},
		{"valueEncoded": {"a": [{"o": [{"k": "order", "v": "order-1001"}, {"k": "secret", "v": "older-5555"}], "id": 2}], "id": 1}}`)+"}").Options.Secrets,
		[]string{"inner-3333", "keyed-2222", "newer-4444", "older-5555", "plain-1111"})
}

func TestACredentialInIndexedDBOutlastsAnExpiredCookie(t *testing.T) {
	s := loadState(t, `{"cookies": [{"name": "sid", "value": "s3cr3t-9f8e", "domain": "localhost", "expires": 1}], `+
		inDatabase(`{"value": {"refreshToken": "plain-1111"}}`)+"}")
	same(t, s.ExpiredCookies, []string{`"sid"`})
}
