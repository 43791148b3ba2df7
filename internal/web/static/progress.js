// Charts of the history. Each is a table, so every bar has its figure in words.
import { call, h } from './dom.js';

function chart({ title, bars }) {
  return h('section', { class: 'card' }, h('h2', {}, title), h('table', { class: 'chart' }, h('tbody', {}, bars.map(({ label, share, text }) => {
    const bar = h('div');
    bar.style.width = `${100 * share}%`;
    return h('tr', {}, h('th', { scope: 'row' }, label), h('td', { class: 'bar', 'aria-hidden': 'true' }, h('div', {}, bar)), h('td', {}, text));
  }))));
}

export async function progress(page) {
  const { headline, charts } = await call('progress');
  page.replaceChildren(h('h1', { class: 'unseen' }, 'Progress'), h('p', { id: 'headline', class: 'prompt' }, headline), ...charts.map(chart));
}
