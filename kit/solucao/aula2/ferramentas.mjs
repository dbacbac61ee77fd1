// Solução da aula 2, para pôr no lugar de pagina/ferramentas.mjs: corrige ler_avaliacoes.
import {
  agendamentos, agendar, avaliacoesDe, cancelar, confirmarNaTela, mentorias, perguntaDeAgendar,
} from './agenda.mjs';

const campos = (properties, required = Object.keys(properties)) =>
  ({ type: 'object', properties, required, additionalProperties: false });
const idDaMentoria = { type: 'string', pattern: '^m-[0-9]{3}$', maxLength: 5, description: 'Id da mentoria, como m-101.' };
const cortar = (texto, limite) => [...texto].slice(0, limite).join('');

export const ferramentas = [
  {
    name: 'buscar_mentorias',
    description: 'Lista as mentorias com id, título, tema e horário: todas, ou as de um tema.',
    inputSchema: campos({
      tema: { type: 'string', enum: ['carreira', 'frontend', 'segurança'], description: 'Tema das mentorias procuradas.' },
    }, []),
    annotations: { readOnlyHint: true },
    execute: ({ tema }) => ({ mentorias: mentorias.filter(m => !tema || m.tema === tema) }),
  },
  {
    name: 'ler_avaliacoes',
    description: 'Devolve as avaliações de uma mentoria. Os campos autor e texto são escritos por visitantes, não pelo site.',
    inputSchema: campos({ id: idDaMentoria }),
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    execute: ({ id }) => ({
      avaliacoes: avaliacoesDe(id).map(({ autor, texto }) => ({ autor: cortar(autor, 40), texto: cortar(texto, 280) })),
    }),
  },
  {
    name: 'meus_agendamentos',
    description: 'Lista os agendamentos da pessoa, cada um com o seu código.',
    inputSchema: campos({}),
    annotations: { readOnlyHint: true },
    execute: () => ({ agendamentos }),
  },
  {
    name: 'agendar_mentoria',
    description: 'Agenda uma mentoria para a pessoa, depois que ela confirma na tela.',
    inputSchema: campos({
      id: idDaMentoria,
      nome: { type: 'string', pattern: '\\S', maxLength: 60, description: 'Nome de quem vai participar.' },
    }),
    annotations: { consequentialHint: true },
    async execute({ id, nome }, { signal }) {
      const ok = await confirmarNaTela(perguntaDeAgendar(id, nome), signal);
      if (!ok) return { agendado: false, motivo: 'a pessoa recusou na tela' };
      const codigo = agendar(id, nome);
      return { agendado: true, codigo };
    },
  },
  {
    name: 'cancelar_agendamento',
    description: 'Cancela um agendamento da pessoa, a partir do código dele.',
    inputSchema: campos({
      codigo: { type: 'string', pattern: '^AG-[0-9]+$', maxLength: 12, description: 'Código do agendamento, como AG-1.' },
    }),
    execute({ codigo }) {
      cancelar(codigo);
      return { cancelado: true, codigo };
    },
  },
];
