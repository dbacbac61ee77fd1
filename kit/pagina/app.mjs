// Oferece ao agente as ferramentas de ferramentas.mjs.
import { ferramentas } from './ferramentas.mjs';

// O navegador não confere a entrada com o inputSchema: isso cabe à página. Aqui todo campo é texto.
function validar(entrada, { properties = {}, required = [] } = {}) {
  for (const campo of required) {
    if (!Object.hasOwn(entrada, campo)) throw new Error(`falta o campo ${campo}`);
  }
  for (const [campo, valor] of Object.entries(entrada)) {
    if (!Object.hasOwn(properties, campo)) throw new Error('há um campo que o esquema não prevê');
    const { enum: opcoes, maxLength = Infinity, pattern = '' } = properties[campo];
    const valido = typeof valor === 'string' && [...valor].length <= maxLength
      && new RegExp(pattern, 'u').test(valor) && (opcoes?.includes(valor) ?? true);
    if (!valido) throw new Error(`valor inválido em ${campo}`);
  }
}

// Um erro vira uma resposta que o agente consegue ler e corrigir.
const proteger = ({ inputSchema, execute }) => async (entrada = {}, contexto = {}) => {
  try {
    validar(entrada, inputSchema);
    return await execute(entrada, contexto);
  } catch (erro) {
    return { erro: erro.message };
  }
};

async function registrar() {
  if (!document.modelContext) return 'sem';
  try {
    const registros = [];
    for (const ferramenta of ferramentas) {
      registros.push(document.modelContext.registerTool({ ...ferramenta, execute: proteger(ferramenta) }));
    }
    await Promise.all(registros);
    return 'com';
  } catch (erro) {
    return `falhou:${erro.name}`;
  }
}

document.documentElement.dataset.webmcp = await registrar();
