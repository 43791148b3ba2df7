// The form in which a question is written or changed. Its values are those of a section of exam.toml.
import { field, fill, h, plainText } from './app/dom.js';
import { fold } from './chooser.js';
import { action, bind, choiceBox, proseBox, settingMenus, textBox, touch } from './controls.js';
import { quiet, row, select, spacer } from './parts.js';
import { treeField } from './treefield.js';

/** @typedef {import('#desk').ConfigWritten} Written */
/** @typedef {import('#desk').ConfigWrittenPart} Part */
/** @typedef {import('#page').MenusView} Menus */

export const SCHEMES = [
  ['gate', 'As in GATE: a wrong choice costs marks'],
  ['partial', 'Partial credit, never negative'],
  ['method', 'Partial credit, with errors carried forward'],
];

/** The sorts of part that the solver does not check, by their forms. */
const OWN_SORTS = [
  ['mcq', 'One right option'],
  ['msq', 'Several right options'],
  ['nat', 'A number'],
  ['written', 'Marked by hand'],
];

const FORMS = [['', 'What suits it'], ...OWN_SORTS.slice(0, 3), ['written', 'Writing']];

const MOST_OPTIONS = 6;

/** The longest text of a tree that is drawn beside the parts, and not below them. */
const SMALL_TREE = 45;

/** @returns {Part} */
const newPart = () => ({ form: 'mcq', marks: '1', options: ['', '', '', ''] });

/**
 * @param {Record<string, string>} rules
 * @returns {Written}
 */
export const newWritten = (rules) => ({ settings: { ...rules }, parts: [newPart()] });

const letter = (/** @type {number} */ i) => String.fromCharCode(65 + i);

const hasOptions = (/** @type {Part} */ { form }) => form === 'mcq' || form === 'msq';

/** @typedef {(change: () => unknown) => () => void} Changing Makes a handler that changes the form's structure. */

/**
 * @param {Part} part
 * @param {Changing} changing
 */
function optionRows(part, changing) {
  const options = (part.options ??= []);
  const right = () => options.map((_, i) => (part.key ?? '').split(';').includes(letter(i)));
  const setKey = (/** @type {boolean[]} */ ticks) => {
    part.key = ticks.flatMap((ticked, i) => (ticked ? [letter(i)] : [])).join(';');
  };
  const group = `key-${Math.random()}`;
  const rows = options.map((_, i) => {
    const mark = h('input', {
      type: part.form === 'msq' || part.kind ? 'checkbox' : 'radio',
      name: group,
      class: 'right-option',
      checked: right()[i],
      'aria-label': `Option ${letter(i)} is right`,
      oninput: () => setKey(right().map((was, j) => (j === i ? mark.checked : was && mark.type === 'checkbox'))),
    });
    const remove = changing(() => {
      setKey(right().toSpliced(i, 1));
      options.splice(i, 1);
    });
    return h(
      'div',
      { class: 'option-row small' },
      mark,
      h('b', {}, letter(i)),
      textBox(options, i, { name: `option-${letter(i)}`, 'aria-label': `Option ${letter(i)}` }),
      action('×', remove, { class: 'square', 'aria-label': `Remove option ${letter(i)}` }),
    );
  });
  const solved = 'The solver finds the right one. If you tick your key, it checks that.';
  const checked = options.length > 0 ? solved : 'gametree chooses the options.';
  return [
    rows,
    h(
      'div',
      { class: 'line small' },
      options.length < MOST_OPTIONS &&
        action(
          'Add an option',
          changing(() => options.push('')),
          { name: 'add-option' },
        ),
      part.kind &&
        options.length > 0 &&
        action(
          'Let gametree choose them',
          changing(() => options.splice(0)),
        ),
      quiet(part.kind ? checked : 'Tick what is right.'),
    ),
  ];
}

/**
 * @param {Part} part
 * @param {Changing} changing
 */
function rubricRows(part, changing) {
  const rubric = (part.rubric ??= []);
  const rows = rubric.map((item, i) =>
    h(
      'div',
      { class: 'option-row small' },
      h('b', {}, String(i + 1)),
      textBox(item, 'text', {
        name: 'rubric-text',
        placeholder: 'What earns marks',
        'aria-label': `Rubric item ${i + 1}`,
      }),
      h('label', { class: 'marks' }, 'Marks', textBox(item, 'marks', { name: 'rubric-marks', inputmode: 'decimal' })),
      action(
        '×',
        changing(() => rubric.splice(i, 1)),
        { class: 'square', 'aria-label': `Remove rubric item ${i + 1}` },
      ),
    ),
  );
  const add = changing(() => rubric.push({ text: '', marks: '1' }));
  return [rows, h('div', { class: 'line small' }, action('Add a rubric item', add, { name: 'add-rubric' }))];
}

/**
 * Returns the menu of what a part is. What was typed for another sort stays in the values, in case she goes back.
 * @param {Part} part
 * @param {Menus} menus
 * @param {Changing} changing
 */
function sortMenu(part, menus, changing) {
  const group = (/** @type {string} */ label, /** @type {string[][]} */ pairs) =>
    h('optgroup', { label }, [...select('', pairs).children]);
  const choose = () => {
    const own = OWN_SORTS.some(([form]) => form === menu.value);
    const keepsOptions = hasOptions(part) && part.options?.some(Boolean);
    if (own === Boolean(part.kind)) part.key = '';
    Object.assign(
      part,
      own ? { kind: '', form: menu.value } : { kind: menu.value, form: keepsOptions ? part.form : '' },
    );
    Object.assign(part, { target: '', usual: '' });
    if (!part.options?.some(Boolean)) part.options = own ? ['', '', '', ''] : [];
  };
  const menu = h(
    'select',
    { name: 'sort', 'aria-label': 'What is asked', onchange: changing(choose) },
    group('Your own question and key', OWN_SORTS),
    group(
      'About a tree: the solver gives the key',
      menus.kinds.map(({ value, title }) => [value, title]),
    ),
  );
  menu.value = part.kind || part.form;
  return menu;
}

/**
 * @param {Part[]} parts
 * @param {number} i
 * @param {Menus} menus
 * @param {Changing} changing
 */
function partForm(parts, i, menus, changing) {
  const part = parts[i];
  const prompt = proseBox(part, 'prompt', { placeholder: part.kind ? 'Leave it empty for the usual words' : '' });
  prompt.value ||= part.usual ?? '';
  const form = choiceBox(part, 'form', FORMS);
  form.addEventListener(
    'change',
    changing(() => {}),
  );
  const byHand = !part.kind && part.form === 'written';
  const lines = field('Lines to write on', textBox(part, 'lines', { inputmode: 'numeric' }));
  const solution = field('Solution, for the key (optional)', proseBox(part, 'solution'));
  const solved = h(
    'div',
    { class: 'menus' },
    field('Answer by', form),
    !hasOptions(part) && field('Your key, to be checked', textBox(part, 'key', { placeholder: 'optional' })),
    field('Node or leaf asked about', textBox(part, 'target', { placeholder: 'if it needs one' })),
  );
  const ownTree = field('Another tree for this part', textBox(part, 'tree', plainText));
  const rules = (part.rules ??= {});
  return h(
    'div',
    { class: 'part-form stack', 'data-part': i + 1 },
    h(
      'div',
      { class: 'line small' },
      parts.length > 1 && h('h3', {}, `(${letter(i).toLowerCase()})`),
      sortMenu(part, menus, changing),
      spacer(),
      h('label', { class: 'marks' }, 'Marks', textBox(part, 'marks', { inputmode: 'decimal' })),
      i > 0 &&
        action(
          '↑',
          changing(() => parts.splice(i - 1, 2, part, parts[i - 1])),
          { 'aria-label': 'Move the part up' },
        ),
      parts.length > 1 &&
        action(
          'Remove the part',
          changing(() => parts.splice(i, 1)),
        ),
    ),
    field('Question', prompt),
    part.kind && solved,
    hasOptions(part) && optionRows(part, changing),
    !part.kind && part.form === 'nat' && field('Key', textBox(part, 'key', { placeholder: '7, or 0.62 to 0.63' })),
    byHand && [solution, h('div', { class: 'menus' }, lines), rubricRows(part, changing)],
    !byHand &&
      fold(
        Boolean(part.solution || part.tree) || Object.values(rules).some(Boolean),
        'More for this part',
        h('div', { class: 'stack' }, solution, h('div', { class: 'menus' }, lines)),
        part.kind && h('div', { class: 'stack' }, ownTree, settingMenus(rules, partRules(menus))),
      ),
  );
}

/**
 * Returns the menus of a part's rules, where an empty choice means the question's own rule.
 * @param {Menus} menus
 */
const partRules = (menus) =>
  menus.rules.map((menu) => {
    const usual = { root: 'max', order: 'ltr', cutoff: 'ge' }[menu.name];
    const listed = menu.choices
      ?.map((one) => ({ ...one, value: one.value || (usual ?? '') }))
      .filter(({ value }) => value);
    return { ...menu, choices: listed && [{ value: '', title: 'As in the question' }, ...listed] };
  });

/**
 * Returns a part without what was typed for another sort of part.
 * @param {Part} part
 * @returns {Part}
 */
function finished(part) {
  const byHand = !part.kind && part.form === 'written';
  const options = hasOptions(part) ? [...(part.options ?? [])] : [];
  while (options.at(-1) === '') options.pop();
  const ticked = options.map((_, i) => letter(i)).filter((one) => part.key?.split(';').includes(one));
  const key = part.kind && hasOptions(part) ? ticked.join(';') : part.key;
  if (!part.kind && !byHand && !key) {
    throw new Error(hasOptions(part) ? 'Tick the right option.' : 'Type the number that is the key.');
  }
  return {
    ...part,
    prompt: part.prompt === part.usual ? '' : part.prompt,
    options,
    key: byHand ? '' : key,
    rubric: byHand ? part.rubric : [],
  };
}

/**
 * Returns the form, and read, which gives the question.
 * @param {Written & import('./treefield.js').TreeValues} written
 * @param {Menus} menus
 * @param {string} [treeNote] what changing the tree would do
 */
export function questionForm(written, menus, treeNote) {
  const parts = h('div', { class: 'stack' });
  /** @type {Changing} */
  const changing = (change) => () => {
    const boxes = () => [...parts.querySelectorAll('input')];
    const before = boxes().map(({ name }) => name);
    change();
    touch(parts);
    draw();
    // The words of an option or a rubric item that was added are typed next.
    const added = boxes().filter(({ name }) => /^(option-|rubric-text)/.test(name));
    if (added.length === before.filter((name) => /^(option-|rubric-text)/.test(name)).length + 1)
      added.findLast(({ value }) => value === '')?.focus();
  };
  const draw = () =>
    fill(
      parts,
      written.parts.map((_, i) => partForm(written.parts, i, menus, changing)),
    );
  draw();
  const settings = (written.settings ??= {});
  const rules = () => Object.fromEntries(menus.rules.map(({ name }) => [name, settings[name] ?? '']));
  const broad = (written.tree ?? '').length > SMALL_TREE;
  const tree = treeField(written, rules, 'Tree (optional)', menus.forms, broad ? 1100 : undefined);
  const figures = { text: written.figures?.join('\n') };
  const figuresBox = bind(figures, 'text', h('textarea', { ...plainText, name: 'figures', rows: 2 }));
  figuresBox.addEventListener(
    'input',
    () => (written.figures = figuresBox.value.split('\n').filter((line) => line.trim())),
  );
  const usualNote = 'With no tree here, a part that the solver answers gets a fresh tree on each paper.';
  const around = h(
    'div',
    { class: 'stack' },
    field('Section title, above the question', textBox(written, 'title', { name: 'section' })),
    field('Setting, which the question opens with', proseBox(written, 'text')),
  );
  const further = h(
    'div',
    { class: 'stack' },
    field('Marking', choiceBox(written, 'scheme', [['', 'As for the whole paper'], ...SCHEMES])),
    field('Tree 1, Tree 2…, one to a line', figuresBox),
  );
  const addPart = action(
    'Add a part',
    changing(() => written.parts.push(newPart())),
    { id: 'add-part' },
  );
  const element = h(
    'div',
    { class: 'stack chooser' },
    fold(Boolean(written.title || written.text), 'Section title and setting', around),
    h(
      'div',
      { class: broad ? 'stack broad-form' : 'beside' },
      h('div', { class: 'stack' }, parts, row(addPart, quiet('Write *emphasis* between stars, and powers as b^d.'))),
      h(
        'div',
        {},
        tree.element,
        quiet(treeNote ?? (!written.tree && usualNote)),
        fold(Object.values(settings).some(Boolean), 'Rules of the search', settingMenus(settings, menus.rules)),
        fold(Boolean(written.figures?.length || written.scheme), 'Marking and further trees', further),
      ),
    ),
  );
  const read = async () => {
    await tree.finish();
    return { ...written, parts: written.parts.map(finished) };
  };
  return { element, read };
}
