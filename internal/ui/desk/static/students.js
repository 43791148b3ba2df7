// The class, one student's paper, and the rulings that stand.
import { button, field, fill, h, more } from './app/dom.js';
import { fileAddress, sentence } from './api.js';
import {
  ask,
  asked,
  bullets,
  card,
  count,
  go,
  number,
  quiet,
  row,
  select,
  solved,
  spacer,
  table,
  textField,
  told,
  whyField,
} from './parts.js';
import { Ticks } from './rubric.js';

const STATES = { graded: 'Marked', review: 'Under review', absent: 'Absent' };
const VERDICTS = {
  correct: ['✓', 'Right'],
  partial: ['½', 'Partly right'],
  wrong: ['✗', 'Wrong'],
  blank: ['–', 'Blank'],
  unreadable: ['?', 'Not read'],
  unmarked: ['?', 'To be marked by hand'],
};

const stateChip = (state) => h('span', { class: `chip ${state}` }, STATES[state]);

// folded spells a name so that it can be found without its accents or capitals.
const folded = (text) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

const SORTS = {
  Name: ({ name, id }) => name || id,
  Id: ({ id }) => id,
  Paper: ({ set, paper }) => set ?? paper,
  Score: ({ score }) => score,
  Status: ({ status }) => STATES[status],
};

let sorted = {}; // it outlasts a look at one student's paper

// compare puts what is missing last, whichever way the rest is sorted.
function compare(a, b, sign) {
  if (a == null || b == null) return (a == null) - (b == null);
  return sign * (typeof a === 'number' ? a - b : a.localeCompare(b, undefined, { numeric: true }));
}

export function studentsSection(exam) {
  const { students = [] } = exam.view;
  const list = h('div');
  const draw = () => {
    const wanted = folded(exam.sought ?? '');
    const found = students.filter(({ id, name, status }) => folded(`${id} ${name} ${STATES[status]}`).includes(wanted));
    const cells = ({ id, name, status, score, max, paper, set }) => [
      h('a', { href: exam.address('student', { student: id }) }, name || id),
      id,
      set ? `Set ${set}` : paper,
      score == null ? '' : `${number(score)} / ${max}`,
      stateChip(status),
    ];
    const { by, sign } = sorted;
    if (by) found.sort((a, b) => compare(SORTS[by](a), SORTS[by](b), sign));
    const head = (title) =>
      button([title, by === title && (sign > 0 ? ' ▲' : ' ▼')], () => sort(title), { id: `sort-${title}`, class: 'sort' });
    fill(
      list,
      found.length > 0
        ? table(Object.keys(SORTS).map(head), found.map(cells), { id: 'students' })
        : quiet('Nobody fits that.'),
    );
  };
  const sort = (by) => {
    sorted = { by, sign: by === sorted.by ? -sorted.sign : 1 };
    draw();
    document.getElementById(`sort-${by}`).focus();
  };
  const oninput = ({ target }) => {
    exam.sought = target.value.trim();
    draw();
  };
  draw();
  const search = h('input', {
    type: 'search',
    id: 'find',
    value: exam.sought,
    placeholder: 'A name, an id, or “absent”',
    oninput,
  });
  return card(
    null,
    h('div', { class: 'menus wide' }, field(`Find among ${count(students.length, 'student')}`, search)),
    list,
  );
}

export function rulingList(exam, rulings, linked) {
  const line = ({ numbers, words, student }) =>
    h(
      'li',
      {},
      h('span', { class: 'quiet number' }, '#', numbers[0], numbers.length > 1 && `–${numbers.at(-1)}`),
      h('p', { class: 'spacer' }, words),
      linked && student && h('a', { href: exam.address('student', { student }) }, 'Paper'),
      button('Undo', () => exam.undo(numbers), { 'data-ruling': numbers[0] }),
    );
  return h('ul', { class: 'rulings small' }, rulings.map(line));
}

export function rulingsSection(exam) {
  const { rulings } = exam.view;
  return card(
    null,
    quiet(
      'Each decision of yours is a ruling, here or on the command line. It stands, whatever files come later, until you undo it.',
    ),
    rulings ? rulingList(exam, rulings, true) : h('p', {}, 'There are none yet.'),
  );
}

function resultCard(exam, student, result) {
  const { label, title, status, score, marks, ruled, shown, typed, example, feedback, picture } = result;
  const [sign, verdict] = VERDICTS[status];
  const rule = (act, said) => (given) => exam.rule([{ act, student, question: label, ...given }], said);
  const setMarks = () =>
    ask(
      `Marks for question ${label}`,
      [
        textField(`Marks, out of ${marks}`, 'marks', {
          value: score,
          autofocus: true,
          required: true,
          inputmode: 'decimal',
        }),
        whyField(),
      ],
      'Set the marks',
      rule('set', `The marks for question ${label} are changed.`),
    );
  const tick = () => {
    const ticks = new Ticks(result, new Set(result.earned));
    const give = ({ why }) => rule('set', `The marks for question ${label} are changed.`)({ rubric: [...ticks.earned], why });
    ask(`Rubric for question ${label}`, [ticks.element, h('p', {}, ticks.total), whyField()], 'Set the marks', give);
  };
  const setAnswer = () =>
    ask(
      `Answer to question ${label}`,
      [
        textField('What the student answered', 'text', { value: typed, autofocus: true, spellcheck: 'false' }),
        quiet(`For example: ${example}. Leave it empty for no answer.`),
        ruled === 'set by hand' &&
          h('p', { class: 'caution' }, 'You set these marks by hand, and that stands until you undo it.'),
        whyField(),
      ],
      'Mark it again',
      rule('answer', `The answer to question ${label} is changed.`),
    );
  return h(
    'section',
    { class: 'card', id: `result-${label}` },
    row(
      h('span', { class: `sign ${status}`, title: verdict, 'aria-label': verdict }, sign),
      h('h2', {}, `${label}. ${title}`),
      h('b', { class: 'score' }, ruled === 'dropped' ? '' : `${number(score)} / ${marks}`),
      ruled && h('span', { class: 'chip' }, ruled),
      spacer(),
      h(
        'div',
        { class: 'line small' },
        button('Change marks', setMarks, { id: `set-${label}`, disabled: ruled === 'dropped' }),
        result.rubric && button('Tick the rubric', tick, { id: `tick-${label}`, disabled: ruled === 'dropped' }),
        !result.byHand && button('Change answer', setAnswer, { id: `answer-${label}` }),
      ),
    ),
    h(
      'div',
      { class: 'beside' },
      h(
        'div',
        { class: 'stack' },
        asked(result),
        picture && h('img', { class: 'cutout', src: exam.picture(picture), alt: 'What is on the sheet' }),
        (typed || !(picture || result.byHand)) && h('p', {}, h('b', {}, 'Answered '), status === 'blank' || !typed ? 'nothing' : shown),
        told(feedback),
      ),
      h('div', { class: 'stack' }, result.solved && solved({ ...result.solved, caption: '' })),
    ),
  );
}

// typeIn takes the answers of a student who has none.
function typeIn(exam, { id, possible, blankSheet }) {
  const enter = ({ paper, ...given }) => {
    const rulings = Object.entries(given)
      .filter(([, text]) => text.trim())
      .map(([question, text]) => ({ act: 'answer', student: id, question, text, paper }));
    if (rulings.length === 0) throw new Error('Type at least one answer.');
    return exam.rule(rulings, 'The answers are marked.');
  };
  const boxes = () => {
    const answers = h('div', { class: 'menus' });
    const draw = ({ labels }) => {
      const typed = Object.fromEntries([...answers.querySelectorAll('input')].map(({ name, value }) => [name, value]));
      const box = (label, i) =>
        textField(`Question ${label}`, label, { value: typed[label], autofocus: i === 0, spellcheck: 'false' });
      fill(answers, labels.map(box));
    };
    draw(possible[0]);
    const papers = possible.map((paper) => [paper.id, paper.words]);
    const onchange = ({ target }) => draw(possible[target.selectedIndex]);
    return [field('The paper that they sat', select('paper', papers, possible[0].id, { onchange })), answers];
  };
  return card(
    null,
    row(
      h('p', { class: 'spacer' }, 'No answers have come in for this student.', blankSheet && ' Their sheet is blank.'),
      blankSheet &&
        button('Count it as handed in', () => exam.rule([{ act: 'assign', entry: blankSheet, student: id }], 'It counts now.')),
      button('Type them in…', () => ask('Their answers', boxes(), 'Mark them', enter), { id: 'type-in' }),
    ),
  );
}

// move asks whose an entry is, as when a student bubbled another's roll number.
function move(exam, entry, roster = []) {
  const choices = roster.map(({ id, name }) => [id, name ? `${name} (${id})` : id]);
  ask(
    'Whose answers are these?',
    [
      roster.length > 0
        ? field('Student', select('student', [['', 'Choose…'], ...choices], '', { required: true, autofocus: true }))
        : textField('The student’s id', 'student', { required: true, autofocus: true }),
      textField('Paper id or set, if the answers do not say it or say it wrongly', 'paper'),
      quiet('If that student has other answers already, both go to Review for you to choose.'),
    ],
    'Move them',
    (given) => exam.rule([{ act: 'assign', entry, ...given }], `They now count for ${given.student}.`),
  );
}

function sources(exam, { id, entries, roster }) {
  const line = ({ number: entry, origin, counts }) =>
    h(
      'li',
      {},
      h('p', { class: 'spacer' }, origin),
      counts
        ? [
            h('span', { class: 'chip graded' }, 'Counts'),
            button('Set aside', () => exam.rule([{ act: 'ignore', entry }], 'Set aside.')),
          ]
        : button('Count this one', () => exam.rule([{ act: 'assign', entry, student: id }], 'It counts now.')),
      button('Move to another student…', () => move(exam, entry, roster), { id: `move-${entry}` }),
    );
  return entries && more('Where the answers came from', h('ul', { class: 'rulings small' }, entries.map(line)));
}

export function studentSection(exam) {
  const { student, book } = exam.view;
  const {
    id,
    name,
    status,
    score,
    max,
    paper,
    set,
    before,
    after,
    adjustment,
    feedback,
    pictures,
    doubts,
    results,
    rulings,
  } = student;
  const neighbour = (other, text) => other && go(exam.address('student', { student: other }), text);
  const adjust = () =>
    ask(
      'Adjust the total',
      [
        textField('Marks to add, or with a minus sign to take off', 'marks', { autofocus: true, required: true }),
        whyField(),
      ],
      'Adjust',
      (given) => exam.rule([{ act: 'adjust', student: id, ...given }], 'The total is adjusted.'),
    );
  const picture = (file) =>
    h(
      'a',
      { href: exam.picture(file), target: '_blank' },
      h('img', { class: 'whole', src: exam.picture(file), alt: 'The answer sheet, with what was read framed' }),
    );
  return [
    card(
      null,
      row(
        h(
          'div',
          { class: 'spacer' },
          h('h2', {}, name || id),
          quiet([id, set && `Set ${set}`, paper && `paper ${paper}`].filter(Boolean).join(' · ')),
        ),
        stateChip(status),
        score != null && h('p', { class: 'figure', id: 'total' }, `${number(score)} / ${max}`),
      ),
      adjustment && quiet(`The total includes an adjustment of ${number(adjustment)}.`),
      student.cautions && h('div', { class: 'caution' }, bullets(student.cautions.map(sentence), 'plain')),
      doubts &&
        h(
          'div',
          { class: 'caution' },
          bullets(doubts.map(sentence), 'plain'),
          h('a', { href: exam.address('review') }, 'Go to the review'),
        ),
      h(
        'div',
        { class: 'line small' },
        results && button('Adjust the total…', adjust, { id: 'adjust' }),
        feedback && go(fileAddress(book, feedback), 'Feedback PDF', { target: '_blank' }),
        spacer(),
        neighbour(before, '‹ Previous'),
        neighbour(after, 'Next ›'),
      ),
      rulings && rulingList(exam, rulings),
      (pictures || student.entries) &&
        h(
          'div',
          {},
          pictures && more('The answer sheet', h('div', { class: 'line' }, pictures.map(picture))),
          sources(exam, student),
        ),
    ),
    student.possible && typeIn(exam, student),
    results?.map((result) => resultCard(exam, id, result)),
  ];
}
