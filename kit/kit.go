// Package kit holds the course's sample sites.
package kit

import "embed"

// Files holds pagina, which has three planted failures; solucao/aula2 and solucao/aula3, whose ferramentas.mjs take the
// place of pagina's and leave two and none; oficinas, which has no fault; and exposicao, the pages of the origin cases.
//
//go:embed all:pagina all:solucao all:oficinas all:exposicao
var Files embed.FS
