// One question after the exam: its key, what the class answered, and accepting a further answer.
import { button, field, h, more } from './app/dom.js';
import { ask, asked, bullets, card, count, go, quiet, row, select, solved, spacer, table, textField, whyField } from './parts.js';
import { changeItems } from './rubric.js';
import { rulingList } from './students.js';

/** @import { AnsweredView, PaperStudent, ResponsesView, Ruling } from '#desk' */
/**
 * @typedef {object} Exam
 * @property {{question: AnsweredView}} view
 * @property {(section: string, more?: object) => string} address
 * @property {(rulings: Ruling[], said: string) => Promise<void>} rule
 */

/** @type {Record<string, string>} */
const VERDICTS = {
  correct: 'Right',
  partial: 'Partly right',
  wrong: 'Wrong',
  blank: 'Blank',
  unreadable: 'Not read',
  unmarked: 'To be marked',
};

/**
 * @param {Exam} exam
 * @param {PaperStudent[]} students
 */
export function studentLinks(exam, students) {
  const links = students.map(({ id, name }, i) => [
    i > 0 && '; ', // a name may hold a comma
    h('a', { href: exam.address('student', { student: id }) }, name || id),
  ]);
  return students.length > 8 ? more(count(students.length, 'student'), h('p', {}, links)) : links;
}

/**
 * treeCard shows one tree that the question was asked about, with each answer and who gave it.
 * @param {Exam} exam
 * @param {ResponsesView} responses
 */
function treeCard(exam, { part, solved: solution, answers }) {
  const rows = answers.map(({ text, verdict, students }) => [text, VERDICTS[verdict], studentLinks(exam, students)]);
  const items = part.rubric?.map(({ text, marks }) => `${text} (${count(Number(marks), 'mark')})`);
  return card(
    null,
    h(
      'div',
      { class: 'beside' },
      h('div', { class: 'stack' }, asked(part), bullets(items)),
      h('div', { class: 'stack' }, solution && solved(solution)),
    ),
    table(['Answer', '', 'Given by'], rows),
  );
}

/**
 * missesCard lists the answers that are not right, where there are too many trees to show each.
 * @param {Exam} exam
 * @param {ResponsesView[]} trees
 */
function missesCard(exam, trees) {
  const rows = trees.flatMap(({ part, answers }) =>
    answers
      .filter(({ verdict }) => verdict !== 'correct')
      .map(({ text, verdict, students }) => [studentLinks(exam, students), text, part.key, VERDICTS[verdict]]),
  );
  return card(
    `Answers that are not right, on all ${trees.length} trees`,
    rows.length > 0 ? table(['Student', 'Answered', 'Key', ''], rows) : quiet('There are none.'),
  );
}

/** @param {Exam} exam */
function acceptAnswer(exam) {
  const { label, edition, trees } = exam.view.question;
  ask(
    `Accept a further answer to question ${label}`,
    [
      asked(trees[0].part),
      textField('The answer that is right too', 'text', { required: true, autofocus: true, spellcheck: 'false' }),
      quiet(`For example: ${trees[0].part.example}`),
      whyField(),
    ],
    'Accept it',
    (/** @type {object} */ given) => exam.rule([{ act: 'accept', question: label, edition, ...given }], 'It is accepted.'),
  );
}

/** @param {Exam} exam */
function acceptRule(exam) {
  const { label, edition, rules = [] } = exam.view.question;
  const choices = rules.map(({ title }, i) => [i, title]);
  /** @param {{rule: string, why: string}} given */
  const accept = ({ rule, why }) => {
    const { name, setting } = rules[Number(rule)];
    return exam.rule([{ act: 'accept', question: label, edition, rules: { [name]: setting }, why }], 'It is accepted.');
  };
  ask(
    `Accept another rule for question ${label}`,
    [
      field('Rule', select('rule', choices, rules.findIndex(({ name }) => name === 'cutoff'))),
      quiet('What that rule gives on each student’s own tree is then right too. Nobody loses marks.'),
      whyField(),
    ],
    'Accept it',
    accept,
  );
}

/** @param {Exam} exam */
export function questionSection(exam) {
  const { label, edition, trees, rules, rulings } = exam.view.question;
  const [{ part }] = trees;
  const allDrawn = trees.length === 1 || trees.every((tree) => tree.solved);
  return [
    card(
      null,
      row(h('h2', {}, `Question ${label}: ${part.title}`), spacer(), go(exam.address('results'), 'All results')),
      h(
        'div',
        { class: 'line small' },
        trees.length === 1 &&
          !part.byHand &&
          button('Accept a further answer…', () => acceptAnswer(exam), { id: 'accept-answer' }),
        part.rubric && button('Change the items’ marks…', () => changeItems(exam, part, edition), { id: 'change-items' }),
        rules && button('Accept another rule…', () => acceptRule(exam), { id: 'accept-rule' }),
      ),
      rulings && rulingList(exam, rulings),
    ),
    allDrawn ? trees.map((tree) => treeCard(exam, tree)) : [treeCard(exam, trees[0]), missesCard(exam, trees)],
  ];
}
