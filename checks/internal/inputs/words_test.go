package inputs

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"orderIDs": "order id", "SKUs": "sku", "address2": "address 2", "status-bus": "status bus",
		"categories_boxes_movies": "category box movie", "Inscrições, itens": "inscricao item",
		"direcciones": "direccion", "país mês": "pais mes", "don't": "don t",
	} {
		if got := strings.Join(words(text), " "); got != want {
			t.Errorf("words(%q) = %q, want %q", text, got, want)
		}
	}
}
