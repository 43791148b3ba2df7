// The explorer: any tree, any rules, a step at a time. The address holds all three.
import { button, call, guarded, h, ruleMenus, submitting } from './dom.js';
import { shownTree } from './tree.js';

const EXAMPLE = '[[[3,5],[6,9]],[[1,2],[0,-1]]]';

export async function explore(page, query) {
  let step = Number.parseInt(query.get('step'), 10) || 0;
  let steps = Infinity;
  const text = h('textarea', { name: 'tree', rows: 2, spellcheck: 'false', autocapitalize: 'off' }, query.get('tree') ?? EXAMPLE);
  const form = h('form', { class: 'card', onsubmit: submitting(() => go(0, true)) },
    h('label', { class: 'field wide' }, h('span', {}, 'Tree, in brackets. Also max[…], min[…], chance[…], and ? for a hidden subtree'), text),
    h('div', { class: 'row', onchange: guarded(() => go(0, true)) }, ruleMenus(Object.fromEntries(query)), h('button', { id: 'draw', class: 'primary' }, 'Draw')));
  let shown = Object.fromEntries(new FormData(form));

  const fault = h('pre', { class: 'message', role: 'alert' });
  const picture = h('div');
  const narration = h('p', { id: 'narration', class: 'prompt', role: 'status' });
  const count = h('p', { id: 'count' });
  const results = h('dl');
  const slider = h('input', { type: 'range', min: 0, 'aria-label': 'Step', oninput: guarded(() => go(Number(slider.value))) });
  const view = h('section', { class: 'card' },
    h('div', { class: 'row' },
      button('Start', () => go(0), { id: 'start' }), button('← Back', () => go(step - 1), { id: 'back' }),
      button('Forward →', () => go(step + 1), { id: 'forward', class: 'primary' }), button('End', () => go(steps), { id: 'end' }), slider),
    narration, count, picture, h('details', {}, h('summary', {}, 'The result'), results));

  // go shows a step, of the tree in the form if it is fresh, and else of the one that is drawn.
  async function go(to, fresh = false) {
    if (fresh) shown = Object.fromEntries(new FormData(form));
    step = Math.max(0, Math.min(to, steps, 1e6));
    let reply;
    try {
      reply = await call('explore', { ...shown, step });
    } catch (error) {
      fault.textContent = error.message;
      view.hidden = true;
      return;
    }
    if (!page.isConnected) return;
    fault.textContent = '';
    view.hidden = false;
    steps = reply.steps;
    step = Math.min(step, steps);
    Object.assign(slider, { max: steps, value: reply.step });
    narration.textContent = (steps > 0 ? `Step ${reply.step} of ${steps}. ` : '') + reply.narration;
    count.textContent = `Leaves read: ${reply.read} by alpha-beta so far, against ${reply.leaves} by plain minimax.`;
    picture.replaceChildren(shownTree(reply.picture));
    results.replaceChildren(...reply.results.flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]));
    results.parentElement.open = reply.step === steps;
    history.replaceState(null, '', `#explore?${new URLSearchParams({ ...shown, step: reply.step })}`);
  }

  page.replaceChildren(h('h1', { class: 'unseen' }, 'Explore'), form, fault, view);
  await go(step);
}
