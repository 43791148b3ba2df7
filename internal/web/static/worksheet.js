// The teacher's form: a preview of the questions, and the exam's folder as a zip.
import { button, call, difficulties, field, guarded, h, menu, ruleMenus, submitting } from './dom.js';
import { heading, listedOptions, prompt } from './question.js';
import { shownTree } from './tree.js';

const tick = (name, value, text, checked) => h('label', { class: 'option' }, h('input', { type: 'checkbox', name, value, checked }), h('span', {}, text));
const ticks = (legend, boxes) => h('fieldset', { class: 'ticks' }, h('legend', {}, legend), boxes);

export async function worksheet(page) {
  const kinds = await call('choices');
  const preview = h('section', { id: 'preview', class: 'card', 'aria-label': 'Preview' });
  let seed = '';

  function request() {
    const data = new FormData(form);
    const settings = Object.fromEntries(['root', 'order', 'cutoff', 'kind', 'difficulty', 'ragged'].map((name) => [name, data.getAll(name).join(',')]));
    if (!settings.kind || !settings.difficulty) throw new Error('Tick at least one kind and one difficulty.');
    return {
      settings, seed, title: data.get('title'), course: data.get('course'), page: data.get('page'),
      count: Number(data.get('count')), papers: Number(data.get('papers')), selfCheck: data.has('selfCheck'),
    };
  }

  async function refresh() {
    const view = await call('worksheet/preview', request());
    ({ seed } = view);
    preview.replaceChildren(...view.notes.map((note) => h('p', { class: 'message' }, `Note: ${note}.`)),
      h('p', { class: 'quiet' }, 'A preview of the questions. The PDF adds name lines, instructions and room to work.'),
      h('h2', { class: 'title' }, view.title), h('p', {}, view.under),
      ...view.items.map((item, i) => h('article', {}, heading(`Q${i + 1}`, item), prompt(item), shownTree(item.picture), listedOptions(item))));
  }

  async function download() {
    const address = URL.createObjectURL(await call('worksheet/zip', request()));
    h('a', { href: address, download: 'exam.zip' }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60000);
  }

  const form = h('form', { class: 'card', onchange: guarded(refresh), onsubmit: submitting(download) },
    h('div', { class: 'row' },
      h('label', { class: 'field grow' }, h('span', {}, 'Title'), h('input', { name: 'title', maxlength: 300, placeholder: 'Minimax and Alpha-Beta Pruning' })),
      h('label', { class: 'field grow' }, h('span', {}, 'Course'), h('input', { name: 'course', maxlength: 300 }))),
    h('div', { class: 'row' },
      field('Questions', h('input', { name: 'count', type: 'number', min: 1, max: 100, value: 6, required: true })),
      field('Different papers', h('input', { name: 'papers', type: 'number', min: 1, max: 50, value: 1, required: true })),
      field('Page', menu('page', [['a4', 'A4'], ['letter', 'Letter']])), ruleMenus()),
    ticks('Kinds', kinds.map((kind) => tick('kind', kind.name, kind.name, kind.default))),
    ticks('Difficulty', difficulties.map(([value, text]) => tick('difficulty', value, text, true))),
    ticks('Options', [tick('ragged', 'true', 'Leaves at different depths'), tick('selfCheck', 'true', 'Students can grade themselves (for homework)')]),
    h('div', { class: 'row' },
      h('button', { id: 'download', class: 'primary' }, 'Download worksheet and key'),
      button('Other questions', () => { seed = ''; return refresh(); }, { id: 'shuffle' })));

  page.replaceChildren(h('h1', { class: 'unseen' }, 'Worksheet'), form, preview);
  await refresh();
}
