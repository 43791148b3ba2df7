// Taking answers in, and what came of each file.
import { button, field, fill, h } from './app/dom.js';
import { guarded } from './app/notice.js';
import { call, query, sentence, upload, watch } from './api.js';
import { columnMenus, columnTable } from './columns.js';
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
  select,
  spacer,
  textField,
  values,
  working,
} from './parts.js';

const COLUMNS = [
  ['id', 'Ids'],
  ['names', 'Names'],
  ['paper', 'Paper ids or sets'],
];

function editionMenu(editions, chosen) {
  const earlier = Array.from({ length: editions - 1 }, (_, i) => [i + 1, `Edition ${i + 1}`]).reverse();
  return (
    editions > 1 &&
    field(
      'Edition, for rows that name no paper',
      select('edition', [[0, `The latest (${editions})`], ...earlier], chosen),
    )
  );
}

// retry is the form that says how to read a spreadsheet that was refused.
function retry(exam, { batch, name, outline }) {
  const fault = faultLine();
  const key = `${batch}/${name}`;
  const chosen = exam.chosen?.[key] ?? {};
  const again = async (given) => {
    const { edition, ...options } = given;
    exam.chosen = { ...exam.chosen, [key]: given };
    exam.show(await call('take', { ...exam.place, file: { batch, name, ...options }, edition: Number(edition ?? 0) }));
  };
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
    h('div', { class: 'menus wide' }, editionMenu(exam.view.mark.editions, Number(chosen.edition))),
    fault,
    h('div', {}, h('button', { class: 'primary', id: 'again' }, 'Try again')),
  );
}

function folded(title, lines, open) {
  return lines && h('details', { open: open && lines.length <= 8 }, h('summary', {}, title), bullets(lines));
}

function reportCard(exam, report) {
  const { name, summary, notes, rejected, changes, trouble, outline, sheets, restore, takeOut, doubted, ignored } = report;
  const tone = trouble ? 'wrong' : rejected || restore || doubted || ignored ? 'partial' : 'correct';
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
    rejected &&
      h(
        'div',
        { class: 'caution' },
        h('b', {}, `${count(rejected.length, 'page')} could not be read`),
        bullets(rejected),
      ),
    restore &&
      h(
        'div',
        { class: 'caution line' },
        h('p', { class: 'spacer' }, `It replaced the earlier answers of ${count(restore.length, 'student')}.`),
        button('Go back to the earlier answers', () => exam.rule(restore, 'The earlier answers count again.'), {
          id: 'restore',
        }),
      ),
    ignored &&
      h(
        'div',
        { class: 'caution line' },
        h('p', { class: 'spacer' }, `Set aside earlier, and so counting for nobody: ${count(ignored.length, 'row')}.`),
        button('Count them again', () => exam.undo(ignored), { id: 'count-again' }),
      ),
    takeOut &&
      h(
        'div',
        { class: doubted ? 'caution line' : 'line' },
        h('p', { class: 'spacer' }, doubted && `${count(doubted, 'row')} could not be matched to a student.`),
        button('Take this file out', () => exam.rule(takeOut, 'Its new rows are set aside.'), { id: 'take-out' }),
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
    mark: { bubbles, editions, running, reports },
    tally,
  } = exam.view;
  if (running) {
    guarded(async () => {
      await watch(running);
      await exam.load();
    })();
    return card(null, h('p', {}, 'Files are being taken in…'));
  }
  const edition = editionMenu(editions, 0);
  const take = async (files) => {
    const { sent, refused } = await upload(files);
    const request = {
      ...exam.place,
      file: { batch: sent[0]?.batch },
      edition: edition ? Number(edition.querySelector('select').value) : 0,
    };
    if (sent.length > 0) exam.show(await call('take', request));
    if (refused.length > 0) throw new Error(refused.join('\n'));
  };
  const spreadsheets =
    'a spreadsheet with a row for each student: your own, or a download from Moodle, Canvas or a form';
  const about = bubbles
    ? `Scans and photos of the answer sheets (PDF, JPEG, PNG, TIFF or HEIC), or ${spreadsheets}`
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
      edition && h('div', { class: 'menus wide' }, edition),
      quiet(
        'Add late files whenever they come. A student’s new answers take the place of their earlier ones, and nobody else’s change. To type answers in, use ',
        h('a', { href: `responses.xlsx?${query(exam.place)}` }, 'this blank spreadsheet'),
        '.',
      ),
    ),
    tally && nextCard(exam),
    reports?.map((report) => reportCard(exam, report)),
  ];
}
