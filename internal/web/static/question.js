// A question with its answer controls, and a marked answer with its solution.
import { h } from './dom.js';
import { shownTree, workTree } from './tree.js';

const LETTERS = 'ABCD';
const VERDICTS = { correct: '✓ Correct', partial: '~ Partly right', wrong: '✗ Wrong', blank: '– Not answered', unreadable: '? Could not be read' };

export const heading = (title, item) => h('h2', { tabindex: -1 }, title, ' ', h('small', {}, item.about));
export const prompt = (item) => h('p', { class: 'prompt' }, item.prompt);
export const listedOptions = (item) => item.options.map((text, i) => h('p', { class: 'option' }, `(${LETTERS[i]}) ${text}`));

// savedWork returns the marks and the answer for a question, which outlast a reload.
function savedWork(id) {
  const work = JSON.parse(sessionStorage.getItem(id)) ?? { pruned: [], values: {}, answer: '' };
  return { work, save: () => sessionStorage.setItem(id, JSON.stringify(work)) };
}

// fromTree returns the answer that the marks on the tree spell, which is empty if they spell none.
function fromTree(item, work) {
  const pruned = work.pruned.map((leaf) => `L${leaf + 1}`);
  switch (item.fills) {
    case 'leaves': return pruned.join(', ');
    case 'options': return [...LETTERS].filter((_, i) => pruned.includes(item.options[i])).join(';');
    case 'root': return work.values.A ?? '';
    case 'values': return item.picture.nodes.filter((node) => work.values[node.label]).map((node) => `${node.label}=${work.values[node.label]}`).join(', ');
    default: return '';
  }
}

// plainLeaves returns the leaves in an answer that is only a list of labels.
function plainLeaves(item, answer) {
  if (item.fills !== 'leaves' || !/^[\s,;]*(L\d+[\s,;]*)*$/i.test(answer)) return undefined;
  const leaves = [...new Set((answer.match(/\d+/g) ?? []).map((number) => number - 1))].sort((a, b) => a - b);
  return leaves.every((leaf) => leaf >= 0 && leaf <= item.picture.nodes[0].leaves[1]) ? leaves : undefined;
}

function optionControls(item, changed) {
  const inputs = item.options.map((_, i) => h('input', { type: item.form === 'mcq' ? 'radio' : 'checkbox', name: 'option', value: LETTERS[i], onchange: changed }));
  return {
    element: h('fieldset', {}, h('legend', {}, item.form === 'mcq' ? 'Choose one' : 'Choose all that apply'),
      inputs.map((input, i) => h('label', { class: 'option' }, input, h('span', {}, `(${LETTERS[i]}) ${item.options[i]}`)))),
    get: () => inputs.filter((input) => input.checked).map((input) => input.value).join(';'),
    set: (answer) => inputs.forEach((input) => { input.checked = answer.includes(input.value); }),
  };
}

function textControl(item, changed) {
  const input = h('input', { id: 'answer', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', maxlength: 2000, oninput: changed });
  const label = item.form === 'nat' ? 'Your answer, a number' : `Your answer, in the style of ${item.example}`;
  return {
    element: h('label', { class: 'field wide' }, h('span', {}, label), input),
    get: () => input.value,
    set: (answer) => { input.value = answer; },
  };
}

// asked returns a question to work on, and a way to read and set its answer.
export function asked(item, onAnswer = () => {}) {
  const { work, save } = savedWork(item.id);
  let spelled = fromTree(item, work);
  const keep = () => {
    work.answer = control.get();
    const leaves = plainLeaves(item, work.answer);
    if (leaves) {
      work.pruned = leaves;
      tree.show();
    }
    save();
    onAnswer(work.answer);
  };
  // Marks on the tree fill the answer in, but never replace one that the student wrote another way.
  const marksChanged = () => {
    const following = ['', spelled].includes(control.get()) || plainLeaves(item, control.get());
    const changed = spelled !== fromTree(item, work);
    spelled = fromTree(item, work);
    if (!following || !(changed || item.fills === 'leaves')) return save();
    control.set(spelled);
    return keep();
  };
  const control = (item.options.length > 0 ? optionControls : textControl)(item, keep);
  const tree = item.workable ? workTree(item.picture, work, marksChanged) : { element: shownTree(item.picture) };
  control.set(work.answer);
  return { ...control, keep, element: h('div', {}, prompt(item), h('p', { class: 'quiet' }, item.rules), tree.element, control.element) };
}

export function marked(title, result) {
  const { item } = result;
  return h('article', { class: 'card result' },
    heading(title, item), prompt(item), listedOptions(item),
    h('div', { class: `verdict ${result.status}`, tabindex: -1 },
      h('strong', {}, `${VERDICTS[result.status]}: ${result.score}`),
      h('p', {}, `Your answer: ${result.yours}`),
      result.status !== 'correct' && h('p', {}, `Right answer: ${result.right}`),
      result.feedback.map((line) => h('p', {}, line))),
    shownTree(item.picture),
    h('p', { class: 'quiet' }, result.legend),
    result.steps.length > 0 && h('details', {}, h('summary', {}, 'Worked steps'), h('ul', {}, result.steps.map((step) => h('li', {}, step)))),
    result.explore && h('p', {}, h('a', { href: `#explore?${new URLSearchParams(result.explore)}` }, 'Step through this search')));
}
