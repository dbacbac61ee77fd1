package options

import "encoding/json"

// IndexedDB is one database of an origin, as Playwright saves it.
type IndexedDB struct {
	Name    string        `json:"name"`
	Version int64         `json:"version"`
	Stores  []ObjectStore `json:"stores"`
}

// KeyPath says where in a record its key is. With neither member, keys stand beside the records.
type KeyPath struct {
	Single   *string  `json:"keyPath,omitempty"`
	Compound []string `json:"keyPathArray,omitempty"`
}

// ObjectStore is one store of an IndexedDB.
type ObjectStore struct {
	Name string `json:"name"`
	KeyPath
	AutoIncrement bool           `json:"autoIncrement"`
	Indexes       []Index        `json:"indexes"`
	Records       []StoredRecord `json:"records"`
}

// Index is one index of an ObjectStore.
type Index struct {
	Name string `json:"name"`
	KeyPath
	MultiEntry bool `json:"multiEntry"`
	Unique     bool `json:"unique"`
}

// StoredRecord is one record of an ObjectStore. A key or a value that JSON cannot hold, such as one with a date in it,
// is in Playwright's encoding.
type StoredRecord struct {
	Key          json.RawMessage `json:"key,omitempty"`
	KeyEncoded   json.RawMessage `json:"keyEncoded,omitempty"`
	Value        json.RawMessage `json:"value,omitempty"`
	ValueEncoded json.RawMessage `json:"valueEncoded,omitempty"`
}
