// The mock test. The server holds the answers and the clock; this only shows them.
import { button, call, field, guarded, h, submitting } from './dom.js';
import { asked, heading, marked } from './question.js';

function stateOf(place) {
  let answer = place.visited ? ['not answered', '○'] : ['not visited', ''];
  if (place.typed.trim()) answer = place.trouble ? ['the answer cannot be read', '!'] : ['answered', '●'];
  return { words: answer[0] + (place.marked ? ', marked for review' : ''), signs: answer[1] + (place.marked ? '?' : ''), answered: answer[0] === 'answered' };
}

function palette(view, go) {
  return view.places.map((place, i) => {
    const { words, signs, answered } = stateOf(place);
    return button(`${i + 1} ${signs}`, () => go(i + 1), {
      class: `${answered ? 'answered' : ''} ${place.marked ? 'marked' : ''}`,
      'aria-label': `Question ${i + 1}, ${words}`, 'aria-current': i + 1 === view.number && 'true',
    });
  });
}

// countdown shows the time left for as long as it is on the page, and then calls timeUp.
function countdown(seconds, timeUp) {
  const end = performance.now() + 1000 * seconds;
  const clock = h('strong', { id: 'clock', role: 'timer' });
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    clock.textContent = `Time left ${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
    setTimeout(() => clock.isConnected && (left > 0 ? tick() : guarded(timeUp)()), 250);
  };
  tick();
  return clock;
}

export async function mock(page) {
  const act = async (request) => show(await call('mock', request));

  function show(view) {
    page.replaceChildren(h('h1', { class: 'unseen' }, 'Mock test'), ...(view.item ? sitting(view) : lobby(view)));
    page.querySelector('h2').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function lobby(view) {
    const count = h('input', { type: 'number', min: 1, max: 65, value: 10, required: true });
    return [
      h('form', { class: 'card', onsubmit: submitting(() => act({ start: Number(count.value) })) },
        h('h2', { id: 'score', tabindex: -1 }, view.score ? `Your score: ${view.score}` : 'A timed test, as in GATE'),
        h('p', {}, `You have 1.8 minutes a mark, and no feedback until the end. ${view.marking}`),
        h('div', { class: 'row' }, field('Questions', count), h('button', { id: 'begin', class: 'primary' }, view.score ? 'Start another' : 'Start'))),
      ...(view.results ?? []).map((result, i) => marked(`Question ${i + 1}`, result)),
    ];
  }

  function sitting(view) {
    const { number } = view;
    const go = (to) => act({ number: to });
    const onward = () => go((number % view.places.length) + 1);
    const buttons = h('div', { class: 'palette' }, palette(view, go));
    const message = h('p', { class: 'message', role: 'alert' }, view.places[number - 1].trouble);
    let latest = view;
    const save = async (change) => {
      latest = await call('mock', { number, ...change });
      if (!latest.item) return show(latest);
      message.textContent = '';
      return buttons.replaceChildren(...palette(latest, go));
    };
    const question = asked(view.item, guarded((answer) => save({ answer })));
    question.set(view.places[number - 1].typed);
    const next = async () => {
      await save({});
      if (!latest.item) return;
      message.textContent = latest.places[number - 1].trouble;
      if (!message.textContent) await onward();
    };
    const confirm = h('dialog', { 'aria-labelledby': 'sure' });
    const submit = () => {
      const open = latest.places.filter((place) => !stateOf(place).answered).length;
      confirm.replaceChildren(h('p', { id: 'sure' }, `End the test now? Not answered, or unreadable: ${open}. Marked for review: ${latest.places.filter((place) => place.marked).length}.`),
        h('div', { class: 'row' }, button('Keep working', () => confirm.close()), button('End the test', () => act({ submit: true }), { id: 'end-test', class: 'primary' })));
      confirm.showModal();
    };
    const review = h('input', { id: 'review', type: 'checkbox', checked: view.places[number - 1].marked, onchange: guarded(() => save({ marked: review.checked })) });
    return [
      h('div', { class: 'row spread pinned' }, countdown(view.seconds, () => act({})), button('Submit the test', submit, { id: 'submit' })),
      h('section', { class: 'card', 'aria-label': 'Question palette' },
        buttons, h('p', { class: 'quiet' }, '● answered · ○ not answered · ! unreadable · ? marked for review'), confirm),
      h('form', { class: 'card', onsubmit: submitting(next) },
        heading(`Question ${number} of ${view.places.length}`, view.item), question.element, message,
        h('div', { class: 'row' },
          h('button', { id: 'onward', class: 'primary' }, 'Save and next'),
          button('Clear', () => { question.set(''); question.keep(); }, { id: 'clear' }),
          h('label', { class: 'option' }, review, h('span', {}, 'Mark for review')))),
    ];
  }

  await act({});
}
