package checks_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

// databaseReader has a tool that tells what the database "auth" held when the page was loaded.
const databaseReader = `-- app.js --
import { READS, tool } from './lib.js';
const result = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result); });
const [listed] = await indexedDB.databases();
const transaction = (await result(indexedDB.open('auth'))).transaction(['users', 'values']);
const [users, values] = [transaction.objectStore('users'), transaction.objectStore('values')];
const { unique } = users.index('byMail');
const [user, tagged, nothing, rich, collections] = await Promise.all([
  users.get(['shop', 7]), users.index('byTag').get('staff'), values.get('nothing'), values.get(new Date(0)), values.get('collections'),
].map(result));
const shown = value => value?.constructor.name + ':' + (value?.[Symbol.iterator] ? [...value] : value instanceof Date ? +value : value);
tool({ name: 'get_state', annotations: READS, execute: () => [
  listed.name, listed.version, user.id, tagged.id, unique, values.autoIncrement, String(nothing),
  shown(rich.since), shown(rich.big), 'none' in rich && String(rich.none), String(rich.empty), rich.low, shown(rich.pattern), shown(rich.bytes),
  rich.pair[0] === rich.pair[1], collections.after[1].n, new Uint8Array(collections.buffer), shown(collections.map), shown(collections.set),
].join(' ') });
`

// The files in testdata/states are as Playwright saved them.
func TestAStorageStatesIndexedDBIsLoaded(t *testing.T) {
	t.Parallel()
	const common = "auth 3 7 7 true true null Date:86400000 BigInt:5 undefined null -Infinity RegExp:/a+/i Uint8Array:1,2 true 1 3 "
	for version, want := range map[string]string{
		// This version saves a Map and a Set as empty objects.
		"1.60": common + "Object:[object Object] Object:[object Object]",
		"1.66": common + "Map:a,1 Set:2",
	} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			saved, err := os.ReadFile("testdata/states/playwright-" + version + ".json")
			if err != nil {
				t.Fatal(err)
			}
			site, _, err := checks.Call(t.Context(), withState(t, startBackend(t, databaseReader), string(saved)), "get_state", json.RawMessage("{}"), false)
			if err != nil {
				t.Fatal(err)
			}
			if got := site.Tools[0].Trials[0].Reply.Text; got != want {
				t.Errorf("the page found\n%s, want\n%s", got, want)
			}
		})
	}
}

func withState(t *testing.T, b *backend, state string) options.Options {
	t.Helper()
	opts := b.Options()
	if err := json.Unmarshal([]byte(strings.ReplaceAll(state, "{{SITE}}", b.URL)), &opts.StorageState); err != nil {
		t.Fatal(err)
	}
	return opts
}

func TestARefusedDatabaseIsNamed(t *testing.T) {
	t.Parallel()
	for records, cause := range map[string]string{
		`{"value": {"name": "Ana"}}`:                 "key path did not yield a value",
		`{"value": {"id": 1}}, {"value": {"id": 1}}`: "Key already exists",
		`{"valueEncoded": {"blob": "AQI="}}`:         "unknown encoding",
	} {
		b := startBackend(t, "-- app.js --\nimport { READS, tool } from './lib.js';\ntool({ name: 'get_hours', annotations: READS, execute: () => 'Nine' });")
		_, err := checks.Run(t.Context(), withState(t, b, `{"origins": [{"origin": "{{SITE}}", "indexedDB": [
			{"name": "auth", "version": 1, "stores": [{"name": "users", "keyPath": "id", "records": [`+records+`]}]}]}]}`))
		if err == nil || !strings.Contains(err.Error(), `the store "users" of "auth"`) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want the store's name and %q", records, err, cause)
		}
	}
}
