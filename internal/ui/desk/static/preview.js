// A question as the teacher looks it over: its words, trees and key.
import { field, h } from './app/dom.js';
import { guarded } from './app/notice.js';
import { asked, bullets, figure, numbered, quiet, row, select } from './parts.js';

/** @typedef {import('#desk').QuestionView} QuestionView */
/** @typedef {import('#desk').PartView} PartView */

/**
 * Returns one of the teacher's texts as it is printed.
 * @param {QuestionView} question
 * @param {string} text
 */
function styled(question, text) {
  const paragraphs = question.styled[text].map((spans) =>
    spans.map(({ Text, Emphasis, Power }) => {
      const words = Emphasis ? h('em', {}, Text) : Text;
      return Power ? h('sup', {}, words) : words;
    }),
  );
  return h(
    'span',
    {},
    paragraphs.flatMap((spans, i) => [i > 0 && h('br'), ...spans]),
  );
}

/**
 * Returns the i-th part with the teacher's prompt and options as they are printed, and without her solution.
 * @param {QuestionView} question
 * @param {number} i
 */
function withStyle(question, i) {
  const part = question.parts[i];
  const { prompt, options = [] } = question.written.parts[i];
  return {
    ...part,
    prompt: prompt ? styled(question, prompt) : part.prompt,
    options: part.options?.map((option, j) => ({ ...option, text: styled(question, options[j]) })),
    solution: undefined,
  };
}

/**
 * @param {QuestionView} question
 * @param {(part: PartView, index: number) => unknown} [marks] returns what to show for a part's marks
 * @returns {HTMLElement}
 */
export function preview(question, marks = (part) => h('span', { class: 'marks' }, `Marks ${part.marks}`)) {
  const { written, parts, rules } = question;
  const blocks = parts.map((part, i) => {
    const { solution, kind, key } = written.parts[i];
    const title = h('h3', {}, parts.length > 1 && `(${part.label.at(-1)}) `, part.title);
    const about = quiet(kind ? part.about : key && 'The solver does not check your key.');
    return h(
      'div',
      { class: 'part' },
      row(h('div', { class: 'spacer' }, title, about), marks(part, i)),
      asked(withStyle(question, i)),
      solution && h('p', { class: 'key' }, h('b', {}, 'Solution '), styled(question, solution)),
      bullets(part.rubric?.map((item) => `${item.text} (${item.marks})`)),
    );
  });
  const trees = [
    rules && [figure(question.figure), quiet(rules)],
    question.figures?.map(numbered),
  ].filter(Boolean);
  const columns = [trees.length > 0 && h('div', { class: 'stack' }, trees), h('div', { class: 'stack' }, blocks)];
  return h(
    'div',
    { class: 'stack preview' },
    written.text && h('p', {}, styled(question, written.text)),
    h('div', { class: trees.length > 0 && 'beside' }, columns),
  );
}

/**
 * Returns the heading of the section that a question begins, if it begins one.
 * @param {QuestionView} question
 */
export const sectionTitle = (question) =>
  question.written.title && h('h2', { class: 'section-title' }, styled(question, question.written.title));

/**
 * Returns a menu of the papers to look at, if there is a choice.
 * @param {import('#desk').PaperView[]} papers
 * @param {number} shown
 * @param {boolean} bySet offers one paper of each set
 * @param {(paper: number) => unknown} turn
 */
export function paperMenu(papers, shown, bySet, turn) {
  let listed = papers.map(({ id, set, student }, i) => {
    const names = [student && `${student.name} (${student.id})`, set && `Set ${set}`].filter(Boolean);
    return [i, names.join(' · ') || `Spare ${id}`];
  });
  if (bySet && papers[0].set) {
    const sets = [...new Set(papers.map(({ set }) => set))];
    listed = sets.map((set) => [
      set === papers[shown].set ? shown : papers.findIndex((p) => p.set === set),
      `Set ${set}`,
    ]);
  }
  const menu = select('paper', listed, shown, { id: 'paper', onchange: guarded(() => turn(Number(menu.value))) });
  return listed.length > 1 && field('Paper shown', menu);
}
