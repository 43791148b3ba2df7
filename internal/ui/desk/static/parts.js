// Pieces that several pages share. Text only ever goes in as text.
import { button, field, fill, h, sheet, submitting } from './app/dom.js';
import { guarded } from './app/notice.js';

export const count = (n, one, several = `${one}s`) => `${n} ${n === 1 ? one : several}`;

export const number = (x) => String(Math.round(Number(x) * 100) / 100).replace('-', '−');

export const card = (title, ...content) => h('section', { class: 'card' }, title && h('h2', {}, title), content);

export const quiet = (...text) => h('p', { class: 'quiet' }, text);

export const row = (...content) => h('div', { class: 'line' }, content);

export const spacer = () => h('span', { class: 'spacer' });

export const kbd = (key) => h('kbd', { 'aria-hidden': 'true' }, key);

export const go = (href, text, attributes = {}) => h('a', { class: 'button', href, ...attributes }, text);

export const bullets = (lines, name = '') =>
  lines?.length > 0 &&
  h(
    'ul',
    { class: `bullets ${name}` },
    lines.map((line) => h('li', {}, line)),
  );

export function table(headers, rows, attributes = {}) {
  const cell = (tag) => (content) => (content?.tagName === 'TD' ? content : h(tag, {}, content));
  return h(
    'div',
    { class: 'scrolls' },
    h(
      'table',
      attributes,
      h('thead', {}, h('tr', {}, headers.map(cell('th')))),
      h(
        'tbody',
        {},
        rows.map((cells) => h('tr', {}, cells.map(cell('td')))),
      ),
    ),
  );
}

export function select(name, choices, chosen, attributes = {}) {
  return h(
    'select',
    { name, ...attributes },
    choices.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
  );
}

export const numberInput = (name, value, least) =>
  h('input', { type: 'number', name, value: String(value), min: least, required: true });

// option is a radio button with a line of explanation.
export function option(name, value, checked, title, about) {
  return h(
    'label',
    { class: 'option' },
    h('input', { type: 'radio', name, value, checked }),
    h('span', {}, title, about && h('small', {}, about)),
  );
}

export const values = (form) => Object.fromEntries(new FormData(form));

// heading is the top of a page, with its tabs as [address, title, current].
export function heading(title, about, tabs, ...actions) {
  return h(
    'div',
    { class: 'heading' },
    row(h('div', { class: 'spacer titles' }, h('h1', {}, title), quiet(about.filter(Boolean).join(' · '))), actions),
    tabs &&
      h(
        'div',
        { class: 'tabs', role: 'navigation' },
        tabs.map(([href, text, current]) => h('a', { href, 'aria-current': current && 'page' }, text)),
      ),
  );
}

const HALF_PAGE = 600; // pixels

// figure shows a tree that the desk drew.
export function figure(drawing) {
  if (!drawing) return quiet('This tree is too large to show here. It is in the PDFs.');
  const picture = () => new DOMParser().parseFromString(drawing, 'image/svg+xml').documentElement;
  const shown = picture();
  if (Number(shown.getAttribute('width')) <= HALF_PAGE) return h('div', { class: 'tree' }, shown);
  const enlarge = () => sheet('The tree', h('div', { class: 'tree' }, picture())).classList.add('vast');
  return h('div', { class: 'tree broad', onclick: enlarge, title: 'Click to enlarge' }, shown);
}

// numbered shows the i-th of a question's further trees, over its caption.
export const numbered = (drawing, i) => h('div', { class: 'numbered' }, figure(drawing), quiet(`Tree ${i + 1}`));

export const solved = (tree) => tree && [figure(tree.figure), quiet(tree.rules), quiet(tree.caption)];

export const told = (feedback) =>
  feedback && h('div', { class: 'told' }, quiet('The student is told:'), bullets(feedback, 'plain'));

// asked shows a part's wording and options, and if it is keyed, which is right.
export function asked(part, keyed = true) {
  const item = ({ letter, text, right }) =>
    h(
      'li',
      { class: keyed && right && 'right' },
      h('b', {}, letter),
      h('span', {}, text),
      keyed && right && h('i', { 'aria-label': 'right' }, '✓'),
    );
  return [
    part.text?.map((line) => h('p', {}, line)),
    h('p', {}, part.prompt),
    part.figures?.map(numbered),
    part.options
      ? h('ol', { class: 'lettered' }, part.options.map(item))
      : keyed && !part.byHand && h('p', { class: 'key' }, h('b', {}, 'Key '), part.key),
    keyed && part.solution?.map((line, i) => h('p', { class: 'key' }, i === 0 && h('b', {}, 'Solution '), line)),
  ];
}

// toast says what has just been done, and offers to undo it. With no text, it takes the last away.
export function toast(text, undo, key) {
  fill(
    document.getElementById('toast'),
    text && h('div', {}, h('span', {}, text), undo && button(['Undo', key && kbd(key)], undo, { id: 'undo' })),
  );
}

// working makes a form's handler that runs one at a time, and shows its failure in the form.
export function working(fault, handler) {
  let running = false;
  return submitting(async (event) => {
    if (running) return;
    running = true;
    fault.textContent = '';
    try {
      await handler(values(event.target));
    } catch (error) {
      if (!fault.isConnected) throw error;
      fault.textContent = error.message;
      fault.scrollIntoView({ block: 'nearest' });
    } finally {
      running = false;
    }
  });
}

export const faultLine = () => h('p', { class: 'slip lines', role: 'alert' });

// ask opens a form in a dialog, which closes once the handler has gone through.
export function ask(title, content, action, handler) {
  const fault = faultLine();
  const form = h(
    'form',
    {
      onsubmit: working(fault, async (given) => {
        await handler(given);
        dialog.close();
      }),
    },
    content,
    fault,
    h(
      'div',
      { class: 'actions' },
      button('Cancel', () => dialog.close()),
      h('button', { class: 'primary', id: 'confirm' }, action),
    ),
  );
  const dialog = sheet(title, form);
  dialog.addEventListener('close', () => dialog.remove());
  const first = form.querySelector('[autofocus]') ?? form.querySelector('#confirm');
  first.focus({ preventScroll: true });
  first.select?.();
  return dialog;
}

export const textField = (label, name, attributes = {}) =>
  field(label, h('input', { name, autocomplete: 'off', ...attributes }));

export const whyField = () => textField('Reason, which the student sees (optional)', 'why');

// filesIn returns the files that were dropped, with those in any folders.
async function filesIn(entries) {
  const files = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    if (entry.isFile) {
      files.push(await new Promise((resolve, reject) => entry.file(resolve, reject)));
      continue;
    }
    const reader = entry.createReader();
    const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await more(); some.length > 0; some = await more()) files.push(...(await filesIn(some)));
  }
  return files;
}

// dropZone takes files that are dropped on it, or chosen by a click.
export function dropZone(title, about, several, take) {
  const input = h('input', {
    type: 'file',
    class: 'unseen',
    multiple: several,
    onchange: guarded(async () => {
      const files = [...input.files];
      input.value = ''; // so that the same file can be chosen again
      if (files.length > 0) await take(files);
    }),
  });
  const zone = h(
    'label',
    {
      class: 'drop',
      ondragover: () => zone.classList.add('over'),
      ondragleave: () => zone.classList.remove('over'),
      ondrop: guarded(async ({ dataTransfer }) => {
        zone.classList.remove('over');
        const entries = [...dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
        const files = entries.length > 0 ? await filesIn(entries) : [...dataTransfer.files];
        if (files.length > 1 && !several) throw new Error('Drop one file here.');
        if (files.length > 0) await take(files);
      }),
    },
    input,
    h('strong', {}, title),
    h('span', { class: 'quiet' }, about),
    h('span', { class: 'button' }, several ? 'Choose files' : 'Choose a file'),
  );
  return zone;
}

// refill changes an element's content, and leaves the focus on what has the same id.
export function refill(element, ...content) {
  const id = element.contains(document.activeElement) && document.activeElement.id;
  fill(element, content);
  if (id) document.getElementById(id)?.focus();
}
