// Learn: the first visit, and the lists of lessons, past questions and words.
import { button, fill, h, icon } from './dom.js';
import { call } from './engine.js';
import { sign } from './result.js';
import { definitions, lessonAddress } from './words.js';

/** @import { CourseView, LearnLesson, MenusView } from '#page' */

/**
 * @param {string} text
 * @param {string} href
 * @param {object} [attributes]
 */
const link = (text, href, attributes = {}) => h('a', { class: 'button', href, ...attributes }, text);

/**
 * @param {string} id
 * @param {string} title
 * @param {...unknown} content
 */
const card = (id, title, ...content) => h('section', { id, class: 'card narrow' }, h('h2', {}, title), content);

/**
 * welcome asks a new student where to begin.
 * @param {HTMLElement} page
 * @param {URLSearchParams} query
 * @param {MenusView} menus
 */
export function welcome(page, query, menus) {
  /** @type {(id: string, title: string, about: string, address: string) => HTMLElement} */
  const way = (id, title, about, address) => {
    const choose = async () => {
      await call('welcome');
      menus.firstVisit = false;
      location.hash = address;
    };
    return button([h('b', {}, title), h('span', {}, about)], choose, { id, class: 'way' });
  };
  fill(
    page,
    card(
      'welcome',
      'Minimax and alpha-beta pruning',
      h('p', {}, 'Where would you like to begin? You can change at any time.'),
      way('to-learn', 'Learn it from the start', 'Short lessons, which assume nothing.', '#lesson'),
      way('to-practise', 'Practise', 'You know the method, and want questions.', '#practice'),
      menus.homework > 0 && way('to-homework', 'Do the homework', "Your teacher's questions.", '#homework'),
    ),
  );
}

/** @param {CourseView} course */
function lessonsCard({ lessons, current, begun }) {
  /** @type {(lesson: LearnLesson, i: number) => HTMLElement} */
  const row = ({ name, title, done }, i) =>
    h(
      'a',
      { class: 'row', href: lessonAddress(name), 'aria-current': name === current && 'step' },
      h('b', {}, i + 1),
      h('span', { class: 'spacer' }, title),
      done ? Object.assign(sign('correct'), { ariaLabel: 'Done' }) : icon('forward'),
    );
  const done = lessons.filter((lesson) => lesson.done).length;
  const number = lessons.findIndex(({ name }) => name === current) + 1;
  const [label, address] = current
    ? [`${begun ? 'Carry on with' : 'Start'} lesson ${number}`, lessonAddress(current)]
    : ['Go on to practice', '#practice'];
  return card(
    'lessons',
    'Lessons',
    h('p', { class: 'quiet' }, `${done} of ${lessons.length} done. Each takes five to ten minutes.`),
    h('div', { class: 'actions' }, link(label, address, { id: 'carry-on', class: 'button primary' })),
    h('div', { class: 'actions' }, link('Past exam questions', '#past'), link('Words', '#words')),
    h('div', { class: 'rows' }, lessons.map(row)),
  );
}

/** @param {HTMLElement & {refresh?: () => Promise<void>}} page */
export async function learn(page) {
  let drawn = '';
  page.refresh = async () => {
    /** @type {CourseView} */
    const course = await call('course');
    if (JSON.stringify(course) !== drawn) fill(page, lessonsCard(course));
    drawn = JSON.stringify(course);
  };
  await page.refresh();
}

/**
 * @param {string} text
 * @param {string} href
 */
export const backTo = (text, href) => h('a', { id: 'leave', class: 'button pill', href }, icon('back'), text);

/** @param {HTMLElement} page */
export async function pastList(page) {
  /** @type {CourseView} */
  const { past } = await call('course');
  const rows = past.map(({ title, source, result }, i) =>
    h(
      'a',
      { class: 'row', href: `#past?q=${i + 1}` },
      h('span', { class: 'spacer' }, title, h('small', { class: 'quiet' }, source)),
      result === 'blank' ? icon('forward') : sign(result),
    ),
  );
  const about = h('p', { class: 'quiet' }, 'Real exams asked these. The wording is our own.');
  const list = card('past-list', 'Past exam questions', about, h('div', { class: 'rows' }, rows));
  fill(page, h('div', { class: 'bar' }, backTo('Learn', '#learn')), list);
}

/** @param {HTMLElement} page */
export async function glossary(page) {
  const list = card('glossary', 'Words', definitions(await call('glossary')));
  fill(page, h('div', { class: 'bar' }, backTo('Learn', '#learn')), list);
}
