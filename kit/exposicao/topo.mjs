// Monta o caso de ?caso=X&filho=ORIGEM e deixa em window.medicao a promessa do que o navegador fez:
// topo e quadro (o nome do erro de registerTool, ou ''), visto e origem (a ferramenta do quadro, como o topo a vê).
import { registrar } from './registrar.mjs';

// allow: o quadro recebe allow="tools". expor: o exposedTo do quadro. pedir: o topo usa fromOrigins.
// Com outra origem, fora do caso C, o topo sempre pede, para que não ver a ferramenta nunca se deva a não ter pedido.
const casos = new Map([
  ['0', { mesmaOrigem: true }],
  ['A', { expor: location.origin, pedir: true }],
  ['B', { allow: true, pedir: true }],
  ['C', { allow: true, expor: location.origin }],
  ['D', { allow: true, expor: location.origin, pedir: true }],
  ['E', { allow: true, expor: location.origin, pedir: true }],
  ['F', { allow: true, expor: 'http://exemplo.com', pedir: true }],
]);

function abrirQuadro(origem, { allow, expor }) {
  const quadro = Object.assign(document.createElement('iframe'), { title: 'Quadro', srcdoc: '' });
  const endereco = `${origem}${new URL('filho.html', location).pathname}?${
    new URLSearchParams({ topo: location.origin, ...(expor && { expor }) })}`;
  if (allow) quadro.allow = 'tools';
  // O Chromium às vezes perde o registro feito no primeiro documento de um quadro da mesma origem. Por isso o filho é o segundo.
  quadro.addEventListener('load', () => {
    quadro.src = endereco;
    quadro.removeAttribute('srcdoc');
  }, { once: true });
  return new Promise(resolve => {
    addEventListener('message', ({ source, origin, data }) => {
      if (source === quadro.contentWindow && origin === origem) resolve(data);
    });
    document.body.append(quadro);
  });
}

async function medir(parametros) {
  if (!document.modelContext) throw new Error('este navegador não tem WebMCP');
  const caso = casos.get(parametros.get('caso'));
  if (!caso) throw new Error('escolha um caso: ?caso=0, ou de A a F');
  const origem = caso.mesmaOrigem ? location.origin : URL.parse(parametros.get('filho'))?.origin;
  if (!caso.mesmaOrigem && (!origem?.startsWith('http') || origem === location.origin)) {
    throw new Error('dê em filho= a origem da outra porta');
  }

  const [topo, quadro] = await Promise.all([registrar('do_topo'), abrirQuadro(origem, caso)]);
  const ferramentas = await document.modelContext.getTools(caso.pedir ? { fromOrigins: [origem] } : {}).catch(erro => {
    // A política que recusa o registro do topo recusa também a listagem. Outro erro não é uma medição.
    if (erro.name === topo) return [];
    throw erro;
  });
  const vista = ferramentas.find(ferramenta => ferramenta.name === 'do_quadro');
  return { topo, quadro, visto: Boolean(vista), origem: vista?.origin ?? '' };
}

window.medicao = medir(new URLSearchParams(location.search));
document.querySelector('pre').textContent = await window.medicao.then(visto => JSON.stringify(visto, null, 2), erro => erro.message);
