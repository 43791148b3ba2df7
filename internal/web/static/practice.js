// The practice page: one question at a time, marked at once.
import { button, call, difficulties, field, guarded, h, menu, submitting } from './dom.js';
import { asked, heading, marked } from './question.js';

const hint = (text) => h('p', {}, `Hint: ${text}`);

export async function practice(page) {
  const [kinds, first] = await Promise.all([call('choices'), call('practice/question')]);
  const body = h('div');
  const next = async () => show(await call('practice/question', { next: true, settings: Object.fromEntries(new FormData(choose)) }));
  const choose = h('form', { class: 'row', onchange: guarded(next) },
    field('Kind', menu('kind', [['', 'Adapt to me'], ...kinds.map(({ name }) => [name, name])], first.settings?.kind)),
    field('Difficulty', menu('difficulty', [['', 'Any'], ...difficulties], first.settings?.difficulty)));

  function show(view) {
    const choosing = choose.contains(document.activeElement);
    if (view.result) {
      body.replaceChildren(marked('Question', view.result));
      body.querySelector('.verdict').append(h('p', {}, button('Next question', next, { id: 'next', class: 'primary' })));
      body.querySelector('.verdict').focus();
      return;
    }
    const { id } = view.item;
    const question = asked(view.item);
    const hints = h('div', { class: 'hints', role: 'status' }, (view.hints ?? []).map(hint));
    const message = h('p', { class: 'message', role: 'alert' });
    const send = async (answer) => {
      const reply = await call('practice/answer', { id, answer });
      if (reply.unreadable) message.textContent = reply.unreadable;
      else show(reply);
    };
    const check = async () => {
      if (question.get().trim() !== '') await send(question.get());
      else message.textContent = view.item.fills === 'leaves' ? 'Prune some branches, or type none.' : 'Marks on the tree are only your working here. Give an answer below it, or skip.';
    };
    body.replaceChildren(h('form', { class: 'card', onsubmit: submitting(check) },
      heading('Question', view.item), question.element, message, hints,
      h('div', { class: 'row' },
        h('button', { id: 'check', class: 'primary' }, 'Check'),
        button('Hint', async () => hints.append(hint(await call('practice/hint', { id }))), { id: 'hint' }),
        button('Skip', () => send(''), { id: 'skip' }))));
    if (!choosing) body.querySelector('h2').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  page.replaceChildren(h('h1', { class: 'unseen' }, 'Practice'), choose, body);
  show(first);
}
