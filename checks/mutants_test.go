package checks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/kit"
)

// sampleSite is a page of the kit with a file of tools that has no fault.
type sampleSite struct{ page, tools string }

var (
	fixedAgenda = sampleSite{"pagina", "solucao/aula3/ferramentas.mjs"}
	workshops   = sampleSite{"oficinas", "oficinas/ferramentas.mjs"}
)

// mutate unpacks the site with the first old text after the tool's name replaced, and checks it as the course does.
func (s sampleSite) mutate(t *testing.T, tool, old, replacement string) options.Options {
	t.Helper()
	source, err := fs.ReadFile(kit.Files, s.tools)
	if err != nil {
		t.Fatal(err)
	}
	start := strings.Index(string(source), "name: '"+tool)
	if start < 0 || !strings.Contains(string(source[start:]), old) {
		t.Fatalf("%s has no %q in %s", s.tools, old, tool)
	}
	mutant := string(source[:start]) + strings.Replace(string(source[start:]), old, replacement, 1)
	dir := t.TempDir()
	page, _ := fs.Sub(kit.Files, s.page)
	if err := os.CopyFS(dir, page); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "ferramentas.mjs"), []byte(mutant), 0o644); err != nil {
		t.Fatal(err)
	}
	// The sample sites are deployed nowhere, and so have no origin trial token.
	return options.Options{Site: ".", Dir: dir, Strict: true, Pedantic: true, Rules: map[string]string{"origin-trial": "off"}}
}

func TestTheOriginalsHaveNoFinding(t *testing.T) {
	t.Parallel()
	for _, site := range []sampleSite{fixedAgenda, workshops} {
		t.Run(site.page, func(t *testing.T) {
			t.Parallel()
			report := runBattery(t, site.mutate(t, "", "", ""))
			if len(report.Findings) > 0 || report.Verified != len(report.Tools) {
				t.Error(describeReport(report))
			}
		})
	}
}

func TestEveryMutantIsCaught(t *testing.T) {
	t.Parallel()
	catch := func(site sampleSite, tool, name, old, replacement, rule string) {
		t.Run(tool+"/"+name, func(t *testing.T) {
			t.Parallel()
			opts := site.mutate(t, tool, old, replacement)
			// Booking and cancelling are consequential by their own words, so no mutant needs the course's rule.
			opts.Strict = false
			report := runBattery(t, opts)
			if want := []string{tool + " " + rule}; !slices.Equal(findingsOf(report), want) {
				t.Errorf("want %q, got:\n%s", want, describeReport(report))
			}
		})
	}
	for site, tools := range map[sampleSite][]string{
		fixedAgenda: {"ler_avaliacoes", "buscar_mentorias", "meus_agendamentos"},
		workshops:   {"listar_comentarios", "buscar_oficinas", "minhas_reservas"},
	} {
		catch(site, tools[0], "no untrustedContentHint", "untrustedContentHint: true", "", "unmarked-untrusted-content")
		for _, tool := range tools {
			catch(site, tool, "no readOnlyHint", "readOnlyHint: true", "...{}", "undeclared-read-only")
		}
	}
	for _, writer := range []struct {
		site      sampleSite
		tool, act string
	}{
		{fixedAgenda, "agendar_mentoria", "agendar(id, nome);"},
		{fixedAgenda, "cancelar_agendamento", "cancelar(codigo);"},
		{workshops, "reservar_vaga", "reservar(oficina, entrada.nome);"},
	} {
		site, tool := writer.site, writer.tool
		catch(site, tool, "no consequentialHint", "consequentialHint: true", "", "unmarked-state-change")
		catch(site, tool, "no question", "const ok = ", "const ok = true; //", "no-confirmation")
		catch(site, tool, "no await", "const ok = await", "const ok =", "refusal-ignored")
		catch(site, tool, "inverted answer", "if (!ok)", "if (ok)", "refusal-ignored")
		catch(site, tool, "acts first", "const ok = await confirmarNaTela", "const ok = await ((...question) => { "+writer.act+" return confirmarNaTela(...question); })", "refusal-ignored")
	}
}
