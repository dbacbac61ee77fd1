package protocol

import (
	"strings"
	"testing"
)

func TestIsID(t *testing.T) {
	const ids = `7 -3 2027-01-02 1,2,3 o-4100 b-1 inv_8f3k2 inv_a3zxz INV-2024-001 order-4100 A1234 3f9a1c
		550e8400-e29b-41d4-a716-446655440000 507f1f77bcf86cd799439011 01ARZ3NDEKTSV4RRFFQ69G5FAV cus_NffrFeUfNV2Hib
		cjld2cjxh0000qzrmn831i7rn tz4a98xxat96iws9zmbrgj3a V1StGXR8_Z5jdHi6B-myT k3j9x0qp2ab ana@example.com
		ana%40example.com eyJhbGciOiJub25lIn0.eyJhIjoxfQ.`
	const names = `v1 v2beta1 v1.2 v20240101 api-v2 oauth2 2fa enable-2fa enable-2step s3 i18n sha256 base64url hash_sha256
		orders facade decade mark-all-read deleteAccount deleteAPIKeyByID getMyIP resetUser2FA DELETE_ALL_ITEMS
		internationalization oauth2-authorization-callback exportCSVToS3Bucket cart.get @me :id`
	for _, id := range strings.Fields(ids) {
		if !IsID(id) {
			t.Errorf("%q is an id", id)
		}
	}
	for _, name := range append(strings.Fields(names), "") {
		if IsID(name) {
			t.Errorf("%q is no id", name)
		}
	}
}
