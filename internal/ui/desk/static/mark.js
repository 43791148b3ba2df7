// Taking answers in, and what came of each file.
import { button, fill, h } from './app/dom.js';
import { guarded } from './app/notice.js';
import { call, query, sentence, upload, watch } from './api.js';
import { approve, columnMenus, columnTable } from './columns.js';
import { standing } from './home.js';
import {
  bullets,
  card,
  count,
  dropZone,
  faultLine,
  go,
  quiet,
  row,
  spacer,
  textField,
  values,
  working,
} from './parts.js';
import { studentLinks } from './question.js';

const COLUMNS = [
  ['id', 'Ids'],
  ['names', 'Names'],
  ['paper', 'Paper ids or sets'],
];

// takeAgain takes a spreadsheet that was refused in again, with all that has been said about it so far.
async function takeAgain(exam, { batch, name }, said) {
  const key = `${batch}/${name}`;
  exam.chosen = { ...exam.chosen, [key]: { ...exam.chosen?.[key], ...said } };
  const { edition, ...options } = exam.chosen[key];
  exam.show(await call('take', { ...exam.place, file: { batch, name, ...options }, edition }));
}

const editionButtons = (exam, report) =>
  h(
    'div',
    { class: 'choices' },
    report.editions.map(({ number, about }) =>
      button(sentence(about), () => takeAgain(exam, report, { edition: number }), { id: `edition-${number}` }),
    ),
  );

// retry is the form that says how to read a spreadsheet that was refused.
function retry(exam, { batch, name, outline }) {
  const fault = faultLine();
  const chosen = exam.chosen?.[`${batch}/${name}`] ?? {};
  const again = (given) => takeAgain(exam, { batch, name }, given);
  const menus = h('div', { class: 'stack' });
  const draw = (given) => {
    const controls = columnMenus(outline, COLUMNS, given);
    controls.append(
      textField('Answers, in order', 'answers', { value: given.answers, placeholder: 'such as E:N, or E,G,I' }),
    );
    fill(menus, columnTable(outline, given), controls);
  };
  draw(chosen);
  const otherSheet = ({ target }) => target.name === 'sheet' && draw(values(target.form));
  return h(
    'form',
    { class: 'stack', onsubmit: working(fault, again), onchange: otherSheet },
    menus,
    fault,
    h('div', {}, h('button', { class: 'primary', id: 'again' }, 'Try again')),
  );
}

function folded(title, lines, open) {
  return lines && h('details', { open: open && lines.length <= 8 }, h('summary', {}, title), bullets(lines));
}

const takeOut = (exam, upload) =>
  exam.rule([{ act: 'remove', upload }], 'It is taken out. The marks are as if it had never come.');

function uploadsCard(exam, uploads) {
  const line = ({ number, file, about, removed_by: removedBy }) =>
    h(
      'li',
      {},
      h('span', { class: 'quiet number' }, number),
      h('p', { class: 'spacer' }, h(removedBy ? 's' : 'b', {}, file), ` · ${about}`),
      removedBy
        ? button('Put it back', () => exam.undo([removedBy]), { id: `put-back-${number}` })
        : button('Take it out', () => takeOut(exam, number), { id: `remove-${number}` }),
    );
  return card('Files in the book', h('ul', { class: 'rulings small', id: 'uploads' }, uploads.map(line)));
}

function classListLine(exam, roster) {
  const add = async (file) => exam.show(await call('classlist', { ...exam.place, file }));
  const input = h('input', {
    type: 'file',
    class: 'unseen',
    id: 'class-list',
    onchange: guarded(async () => {
      const files = [...input.files];
      input.value = ''; // so that the same file can be chosen again
      if (files.length > 0) await approve(files, add);
    }),
  });
  return row(
    quiet(
      roster > 0 ? `The class list has ${count(roster, 'student')}. ` : 'There is no class list. ',
      'Adding one here needs no new papers.',
    ),
    spacer(),
    h('label', { class: 'button' }, input, 'Add a class list…'),
  );
}

function reportCard(exam, report) {
  const { name, summary, notes, rejected, changes, trouble, outline, sheets, cautions, ignored, editions } = report;
  const tone = trouble && !editions ? 'wrong' : editions || rejected || cautions || ignored ? 'partial' : 'correct';
  const bare = (text) => sentence(text.startsWith(`${name}: `) ? text.slice(name.length + 2) : text);
  return h(
    'section',
    { class: 'card report' },
    row(
      h('span', { class: `sign ${tone}`, 'aria-hidden': 'true' }, tone === 'correct' ? '✓' : '!'),
      h('h2', {}, name),
      h('p', {}, summary ?? 'was not taken in'),
    ),
    trouble && h('p', { class: 'slip lines', role: 'alert' }, bare(trouble)),
    (outline?.sheets.length > 0 || outline?.encoding) && retry(exam, report),
    editions && editionButtons(exam, report),
    rejected &&
      h(
        'div',
        { class: 'caution' },
        h('b', {}, `${count(rejected.length, 'page')} could not be read`),
        bullets(rejected),
      ),
    cautions &&
      h(
        'div',
        { class: 'caution line' },
        h('div', { class: 'spacer' }, bullets(cautions.map(sentence), 'plain')),
        report.upload && button('Take it out again', () => takeOut(exam, report.upload), { id: 'take-out' }),
      ),
    ignored &&
      h(
        'div',
        { class: 'caution line' },
        h('p', { class: 'spacer' }, `Set aside earlier, and so counting for nobody: ${count(ignored.length, 'row')}.`),
        button('Count them again', () => exam.undo(ignored), { id: 'count-again' }),
      ),
    (notes || changes || sheets) &&
      h(
        'div',
        {},
        folded('How it was read', notes?.map(bare), true),
        folded('Whose each sheet is', sheets, true),
        folded(`Marks changed for ${count(changes?.length, 'student')}`, changes, true),
      ),
  );
}

function nextCard(exam) {
  const { tally } = exam.view;
  const next = tally.cases > 0 ? ['review', `Next: review ${tally.cases}`] : ['results', 'Next: the results'];
  return row(
    h('p', { id: 'standing' }, `So far: ${standing(tally)}.`),
    spacer(),
    go(exam.address(next[0]), next[1], { id: 'next', class: 'button primary' }),
  );
}

export function markSection(exam) {
  const {
    mark: { bubbles, roster, running, reports, uploads, missing },
    tally,
  } = exam.view;
  if (running) {
    guarded(async () => {
      await watch(running);
      await exam.load();
    })();
    return card(null, h('p', {}, 'Files are being taken in…'));
  }
  const take = async (files) => {
    const { sent, refused } = await upload(files);
    if (sent.length > 0) exam.show(await call('take', { ...exam.place, file: { batch: sent[0].batch } }));
    if (refused.length > 0) throw new Error(refused.join('\n'));
  };
  const spreadsheets =
    'a spreadsheet with a row for each student: your own, or a download from Moodle, Canvas or a form';
  const about = bubbles
    ? `Scans and photos of the answer sheets (PDF, JPEG, PNG, WebP, TIFF or HEIC), or ${spreadsheets}`
    : sentence(spreadsheets);
  return [
    card(
      null,
      dropZone(
        bubbles ? 'Drop scans, photos or spreadsheets here' : 'Drop a spreadsheet of answers here',
        about,
        true,
        take,
      ),
      quiet(
        'Add late files whenever they come. A student’s new row takes the place of their earlier one. Two sheets that differ go to Review. To type answers in, use ',
        h('a', { href: `responses.xlsx?${query(exam.place)}` }, 'this blank spreadsheet'),
        '.',
      ),
      classListLine(exam, roster),
    ),
    tally && nextCard(exam),
    missing && card('No answers yet from', h('div', { id: 'missing' }, studentLinks(exam, missing))),
    reports?.map((report) => reportCard(exam, report)),
    uploads && uploadsCard(exam, uploads),
  ];
}
