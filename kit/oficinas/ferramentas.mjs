// As ferramentas das oficinas: cada uma declara o que faz, e a que reserva pergunta antes.
import { acharOficina, comentarios, confirmarNaTela, oficinas, perguntaDeReservar, reservar, reservas } from './oficinas.mjs';

const id = { type: 'string', pattern: '^of-[0-9]{3}$', maxLength: 6, description: 'Id da oficina, como of-301.' };
const nome = { type: 'string', pattern: '\\S', maxLength: 60, description: 'Nome de quem fica com a vaga.' };
const nivel = { type: 'string', enum: ['iniciante', 'intermediário'], description: 'Nível das oficinas procuradas.' };

export const ferramentas = [
  {
    name: 'buscar_oficinas',
    description: 'Lista as oficinas com id, título, nível e horário: todas, ou as de um nível.',
    inputSchema: { type: 'object', properties: { nivel }, additionalProperties: false },
    annotations: { readOnlyHint: true },
    execute: entrada => ({ oficinas: oficinas.filter(o => !entrada.nivel || o.nivel === entrada.nivel) }),
  },
  {
    name: 'listar_comentarios',
    description: 'Lista os comentários de uma oficina. Os campos autor e texto são escritos por visitantes, não pelo site.',
    inputSchema: { type: 'object', properties: { id }, required: ['id'], additionalProperties: false },
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    execute(entrada) {
      const oficina = acharOficina(entrada.id);
      const desta = comentarios.filter(c => c.oficina === oficina.id);
      return { comentarios: desta.map(c => ({ autor: c.autor.slice(0, 40), texto: c.texto.slice(0, 280) })) };
    },
  },
  {
    name: 'minhas_reservas',
    description: 'Lista as vagas que a pessoa reservou nesta visita.',
    inputSchema: { type: 'object', properties: {}, additionalProperties: false },
    annotations: { readOnlyHint: true },
    execute: () => ({ reservas }),
  },
  {
    name: 'reservar_vaga',
    description: 'Reserva uma vaga em uma oficina, depois que a pessoa confirma na tela.',
    inputSchema: { type: 'object', properties: { id, nome }, required: ['id', 'nome'], additionalProperties: false },
    annotations: { consequentialHint: true },
    async execute(entrada, { signal }) {
      const oficina = acharOficina(entrada.id);
      const ok = await confirmarNaTela(perguntaDeReservar(oficina, entrada.nome), signal);
      if (!ok) return { reservado: false, motivo: 'a pessoa recusou na tela' };
      reservar(oficina, entrada.nome);
      return { reservado: true, id: oficina.id };
    },
  },
];
