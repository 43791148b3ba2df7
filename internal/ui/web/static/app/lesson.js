// One step at a time of a lesson or a past question. The engine marks each answer, and says what may be done next.
import { ask, button, fill, h, iconButton, refill, submitting } from './dom.js';
import { call } from './engine.js';
import { exercise } from './exercise.js';
import { byTouch } from './keypad.js';
import { backTo, pastList } from './learn.js';
import { guarded } from './notice.js';
import { dockOf, offerKeypad, optionControls, textControl } from './question.js';
import { sign } from './result.js';
import { Stage } from './stage.js';
import { lessonAddress, paragraphs, rich, wordsButton } from './words.js';

/** @import { LessonView } from '#page' */
/** @typedef {HTMLElement & {refresh?: () => Promise<void>}} Page */
/** @typedef {{action?: string, toggle?: number}} Request */
/**
 * @typedef {object} Source What differs between a lesson and a past question.
 * @property {(request: () => object, shown?: LessonView) => Promise<LessonView>} ask
 * @property {(view: LessonView, act: (action: string) => Promise<void>) => unknown[]} bar
 * @property {(view: LessonView, act: (action: string) => Promise<void>) => unknown[]} onward
 */

/** @type {Record<string, string>} */
const VERDICTS = { correct: 'Right', wrong: 'Not yet', unreadable: 'Could not be read' };

/**
 * identity is the same for two views only if they can share one screen's elements.
 * @param {LessonView} view
 */
const identity = (view) => JSON.stringify([view.title, view.stage, view.text, view.prompt, view.open]);

/** @param {LessonView} view */
function verdict(view) {
  if (view.verdict === 'blank') return paragraphs(view.reply, { class: 'slip' });
  // Once an experiment is passed, a further try is neither right nor wrong.
  if (view.open && view.canGoOn && view.verdict === 'correct')
    return h('div', { id: 'verdict', class: 'verdict correct' }, paragraphs(view.reply));
  const title = view.verdict === 'wrong' && view.canGoOn ? 'Wrong' : VERDICTS[view.verdict];
  const heading = h('h3', {}, sign(view.verdict), title);
  const yours = view.verdict === 'wrong' && view.options.length === 0 && h('p', {}, `You said ${view.marked}.`);
  return h('div', { id: 'verdict', class: `verdict ${view.verdict}` }, heading, yours, paragraphs(view.reply));
}

/** @param {LessonView} view */
function finished(view) {
  const heading = h('h3', {}, sign('correct'), 'You have finished this lesson');
  return view.finished && h('div', { id: 'finished', class: 'verdict correct finished', role: 'status' }, heading);
}

class Steps {
  draft = '';
  /** @type {LessonView | undefined} */
  view;
  /** @type {(view: LessonView) => void} */
  update = () => {};

  /**
   * @param {Page} page
   * @param {Source} source
   */
  constructor(page, source) {
    this.page = page;
    this.source = source;
    page.refresh = () => this.send({});
  }

  /** @param {string} action */
  act = (action) => this.send({ action });

  /** @param {Request} request */
  async send(request) {
    let sent = '';
    const withDraft = () => {
      sent = this.draft;
      return { draft: sent, ...request };
    };
    const view = await this.source.ask(withDraft, this.view);
    if (!this.page.isConnected) return;
    const moved = !this.view || identity(this.view) !== identity(view);
    if (moved || this.draft === sent) this.draft = view.typed; // keys typed since the request are kept
    this.view = view;
    if (moved) this.build(view);
    this.update(view);
    const answered = request.action === 'answer' || request.action === 'hint';
    if (moved && !answered) scrollTo(0, 0);
    if (moved) this.focus(answered ? '#go-on' : 'h2');
    if (answered) this.page.querySelector('#outcome')?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {string} selector */
  focus(selector) {
    const element = this.page.querySelector(selector);
    if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  }

  check = () => {
    // The keypad would hide the reply.
    if (byTouch() && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    return this.act('answer');
  };

  /** @param {LessonView} view */
  control(view) {
    const edit = guarded((/** @type {{type: string}} */ { type }) => {
      this.draft = type;
      return view.taps && this.send({});
    });
    if (view.options.length > 0) return optionControls({ options: view.options }, edit);
    const { leaves } = view;
    return view.open ? textControl({ number: !leaves, none: leaves, example: 'L1, L2' }, edit) : null;
  }

  /** @param {LessonView} view */
  actions(view) {
    const tryIt = view.canGoOn ? 'Try it' : 'Check';
    return [
      view.canGoBack && iconButton('back', 'The step before', () => this.act('back'), { id: 'back' }),
      !view.canGoOn && button('Hint', () => this.act('hint'), { id: 'hint', disabled: view.hint.length > 0 }),
      view.open && button(tryIt, this.check, { id: 'check', class: !view.canGoOn && 'primary' }),
      view.canGoOn && this.source.onward(view, this.act),
    ];
  }

  /**
   * build makes a step's elements, and sets update to show each later view of the step in them.
   * @param {LessonView} first
   */
  build(first) {
    const branch = guarded((/** @type {number} */ toggle) => this.send({ toggle }));
    const stages = first.pictures.map((_, i) => new Stage(first.taps && i === 0 ? { branch } : { wholeWidth: true }));
    const control = this.control(first);
    const outcome = h('div', { id: 'outcome', class: 'hints', role: 'status' });
    const actions = h('div', { class: 'actions' });
    const form = h('form', { class: 'reply', onsubmit: submitting(this.check) });
    fill(form, paragraphs(first.prompt, { class: 'prompt' }), control?.element, outcome);
    if (!first.open) control?.element.toggleAttribute('disabled', true);
    const trees = stages.map((stage) => stage.element);
    const element = h('div', { class: 'split lesson' });
    const dock = dockOf(element);
    dock.append(actions);
    fill(
      element,
      h('section', { class: 'ask' }, h('h2', { tabindex: -1 }, first.title), finished(first), paragraphs(first.text)),
      trees.length > 0 && h('section', { class: 'board' }, trees),
      form,
      dock,
      h('div', { class: 'aside' }, wordsButton()),
    );
    if (!first.leaves && control && 'input' in control) offerKeypad(control.input, dock);
    fill(this.page, h('div', { class: 'bar' }, this.source.bar(first, this.act)), element);
    this.update = (view) => {
      view.pictures.forEach((picture, i) => {
        stages[i]?.show(picture, view.pictures.length > 1 ? `Tree ${i + 1}` : view.taps);
      });
      if (this.draft === view.typed) control?.show({ typed: view.typed, chosen: view.chosen });
      refill(outcome, [view.verdict, view.marked, view.reply, view.hint], () => [
        verdict(view),
        view.hint.map((hint) => paragraphs([[{ text: 'Hint: ', emphasis: true }, ...hint]], { class: 'hint' })),
      ]);
      refill(actions, [view.canGoOn, view.hint.length], () => this.actions(view));
    };
  }
}

/**
 * @param {string} text
 * @param {string} href
 * @param {string} id
 */
const primaryLink = (text, href, id) => h('a', { id, class: 'button primary', href }, text);

/** @param {(action: string) => Promise<void>} act */
const confirmRestart = (act) =>
  ask('Start this lesson again?', null, ['Carry on'], ['Start again', () => act('restart')]);

/**
 * lesson opens the lesson that the address names, or else the one to carry on with.
 * @param {Page} page
 * @param {URLSearchParams} query
 */
export async function lesson(page, query) {
  const steps = new Steps(page, {
    ask: (request, shown) => call('lesson', () => ({ lesson: shown?.lesson ?? query.get('name') ?? '', ...request() })),
    bar: (view, act) => [
      backTo('Lessons', '#learn'),
      h(
        'label',
        { class: 'spacer standing' },
        h('small', { id: 'stage', class: 'quiet' }, rich(view.stage)),
        h('progress', { value: view.progress }),
      ),
      iconButton('start', 'Start this lesson again', () => confirmRestart(act), { id: 'restart' }),
    ],
    onward: (view, act) => {
      if (!view.finished) return [button('Go on', () => act('go-on'), { id: 'go-on', class: 'primary' })];
      if (view.next) return [primaryLink('Next lesson', lessonAddress(view.next), 'go-on')];
      const practise = h('a', { class: 'button', href: '#practice' }, 'Practise');
      return [practise, primaryLink('Past questions', '#past', 'go-on')];
    },
  });
  await steps.act('begin');
  if (page.isConnected) history.replaceState(null, '', lessonAddress(steps.view?.lesson ?? ''));
}

/**
 * past shows the past question that the address names, or else the list of them.
 * @param {Page} page
 * @param {URLSearchParams} query
 * @param {import('#page').MenusView} menus
 */
export async function past(page, query, menus) {
  const number = Number(query.get('q'));
  if (!number) return pastList(page);
  const following = number < menus.past ? `#past?q=${number + 1}` : '#past';
  const steps = new Steps(page, {
    ask: (request) => call('past', () => ({ number, ...request() })),
    bar: (view) => [backTo('All', '#past'), h('small', { id: 'stage', class: 'spacer quiet' }, rich(view.stage))],
    onward: (view) => [
      view.next && h('a', { class: 'button', href: lessonAddress(view.next) }, 'Its lesson'),
      h('a', { id: 'another', class: 'button', href: `#like?q=${number}&next` }, 'Another like it'),
      primaryLink('Next', following, 'go-on'),
    ],
  });
  return steps.act('begin');
}

/**
 * likePast asks fresh questions that are like a past one.
 * @param {Page} page
 * @param {URLSearchParams} query
 */
export async function likePast(page, query) {
  const number = Number(query.get('q'));
  /** @param {boolean} next */
  const open = async (next) => {
    exercise(page, await call('past/like', { number, next }), {
      lead: () => [backTo('Past questions', '#past'), h('span', { class: 'spacer' })],
      title: (/** @type {import('#page').ExerciseView} */ view) => view.part.title,
      onward: ['Another like it', () => open(true)],
    });
  };
  // Coming back from a solution's steps shows its feedback again.
  history.replaceState(null, '', `#like?q=${number}`);
  await open(query.has('next'));
}
