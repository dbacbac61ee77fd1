// Tenta registrar uma ferramenta. Devolve o nome do erro, ou '' quando o navegador a aceita.
export async function registrar(name, opcoes) {
  try {
    await document.modelContext.registerTool({
      name,
      description: 'Diz em que origem esta ferramenta foi registrada.',
      inputSchema: { type: 'object', properties: {}, additionalProperties: false },
      annotations: { readOnlyHint: true },
      execute: () => ({ origem: location.origin }),
    }, opcoes);
    return '';
  } catch (erro) {
    return erro.name;
  }
}
