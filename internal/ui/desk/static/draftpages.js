// A draft's real pages, beside what the sheets say, and saving it.
import { button, field, fill, h, tick } from './app/dom.js';
import { link, query, sentence } from './api.js';
import { fold } from './chooser.js';
import { choiceBox, onEnter, proseBox, redraw, submitButton, textBox } from './controls.js';
import { Kept, newID } from './kept.js';
import { bullets, card, faultLine, quiet, row, spacer } from './parts.js';
import { SCHEMES } from './questionform.js';

/** @typedef {import('./draft.js').Draft} Draft */

const PAGE_SIZES = [
  ['a4', 'A4'],
  ['letter', 'Letter'],
];

/** How long after the last key a typed heading is sent, in milliseconds. */
const TYPING_PAUSE = 700;

let handout = 'worksheet';

/**
 * @param {Draft} draft
 * @param {HTMLElement} frame
 */
function drawProof(draft, frame) {
  const { id, version, paper, looks } = draft.view;
  const sheets = looks.bubbles ? [['answer-sheets', 'Answer sheet']] : [];
  const handouts = [['worksheet', 'Question paper'], ...sheets, ['key', 'Key']];
  if (!handouts.some(([name]) => name === handout)) handout = 'worksheet';
  const address = `proof/${handout}.pdf?${query({ id, version, paper })}`;
  if (frame.dataset.address === address) return;
  frame.dataset.address = address;
  const tabs = handouts.map(([name, title]) => {
    const show = () => {
      handout = name;
      drawProof(draft, frame);
    };
    return button(title, show, { id: name, 'aria-pressed': String(name === handout) });
  });
  redraw(
    frame,
    row(
      h('div', { class: 'segments' }, tabs),
      spacer(),
      h('a', { href: address, target: '_blank' }, 'Open in a new tab'),
    ),
    h('iframe', { src: `${address}#navpanes=0&view=FitH`, title: 'The pages, as they will be printed' }),
  );
}

/** @param {Draft} draft */
function headingForm(draft) {
  const { edits, view } = draft;
  const looks = { ...view.looks, ...edits.typed('heading') };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const value = { checkbox: target.checked, number: Number(target.value) }[target.type] ?? target.value;
    edits.type('heading', { name: 'present', title: 'the heading', request: { [target.name]: value } }, TYPING_PAUSE);
  };
  const text = (/** @type {string} */ label, /** @type {'title' | 'course' | 'date' | 'duration'} */ name) =>
    field(label, textBox(looks, name, { id: name }));
  const box = (/** @type {keyof typeof looks} */ name, /** @type {string} */ label) =>
    tick({ name, checked: looks[name] }, label);
  const digits = h('input', {
    name: 'roll_digits',
    type: 'number',
    min: 1,
    placeholder: '8',
    value: looks.roll_digits || '',
  });
  return h(
    'div',
    { class: 'stack', oninput, onchange: () => edits.flush() },
    text('Title', 'title'),
    text('Course', 'course'),
    h('div', { class: 'halves' }, text('Date', 'date'), text('Duration', 'duration')),
    field('Your own instructions', proseBox(looks, 'instructions', { id: 'instructions' })),
    field('Marking', choiceBox(looks, 'scheme', [['', 'What suits the questions'], ...SCHEMES])),
    h('div', {}, box('bubbles', 'Answer sheets with bubbles, to scan'), box('room', 'More room to work')),
    fold(
      false,
      'More',
      field('Page size', choiceBox(looks, 'page', PAGE_SIZES)),
      view.seating.students === 0 && field('Digits in a roll number, for the bubbles', digits),
      view.forClass
        ? [box('solutions', 'Worked solutions in the key'), box('split', 'A file for each student, to send')]
        : box('self_check', 'Homework that students mark themselves (they can work out the key from its file)'),
    ),
  );
}

/**
 * Returns the links to an exam.toml of a draft or of a saved exam.
 * @param {Record<string, unknown>} which
 */
export const configLinks = (which) =>
  quiet(
    'Download exam.toml, with ',
    h('a', { href: `exam.toml?${query(which)}`, id: 'toml' }, 'this very paper'),
    ' or with ',
    h('a', { href: `exam.toml?${query({ ...which, fresh: 1 })}`, id: 'toml-fresh' }, 'fresh trees each time'),
    '.',
  );

/** @param {Draft} draft */
export function pagesStep(draft) {
  const { edits } = draft;
  const [frame, warnings, fault] = [h('section', { class: 'card proof' }), h('div'), faultLine()];
  const folder = new Kept(`${edits.id} folder`, { folder: '' });
  const folderBox = textBox(folder.value, 'folder', { id: 'folder' });
  folder.watch(folderBox);
  draft.onstored = () => {
    drawProof(draft, frame);
    fill(warnings, bullets(draft.view.warnings?.map(sentence), 'caution'));
    if (!folder.typed) folderBox.value = draft.view.folder;
  };
  draft.onstored();
  // The request is worked out once all that was typed has been sent, since a title names the folder.
  const request = () => {
    if (edits.unconfirmed.size > 0) throw new Error('It is not saved, since something that you typed is not stored.');
    const [unfinished] = draft.unfinished();
    if (unfinished) throw new Error(`It is not saved. ${unfinished[1]}`);
    return { folder: folder.typed ? folder.value.folder : draft.view.folder };
  };
  const edit = newID();
  const save = async () => {
    const saved = await edits.send('save', request, edit);
    for (const kept of [folder, draft.student]) kept.forget();
    document.body.dataset.keepNotes = 'yes';
    location.replace(link('print', saved));
  };
  const submit = submitButton('Save, and go on to print', fault, save, 'save');
  const saving = card(
    null,
    draft.view.of
      ? quiet('The exam as it was is kept too, as an earlier edition.')
      : field('Save in the folder', folderBox),
    fault,
    submit,
    quiet('Only a saved exam can be marked, so save before you print.'),
  );
  const heading = card(null, draft.paperMenu(), headingForm(draft), configLinks({ id: edits.id }));
  return h(
    'div',
    { class: 'sidebar' },
    h('div', { class: 'stack' }, onEnter(saving, submit), warnings, heading),
    frame,
  );
}
