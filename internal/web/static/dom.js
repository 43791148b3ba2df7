// Building elements and calling the server. Text only ever goes in as text.

const SVG = 'http://www.w3.org/2000/svg';

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child != null && child !== false && child !== ''));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

export const button = (text, onclick, attributes = {}) => h('button', { type: 'button', onclick: guarded(onclick), ...attributes }, text);

export const field = (label, control) => h('label', { class: 'field' }, h('span', {}, label), control);

// menu makes a select from [value, text] pairs.
export function menu(name, options, chosen) {
  return h('select', { name }, options.map(([value, text]) => h('option', { value, selected: value === chosen }, text)));
}

export const ruleMenus = (rules = {}) => [
  field('First to move', menu('root', [['max', 'MAX'], ['min', 'MIN']], rules.root)),
  field('Direction', menu('order', [['ltr', 'Left to right'], ['rtl', 'Right to left']], rules.order)),
  field('Cut when', menu('cutoff', [['ge', 'α ≥ β'], ['gt', 'α > β']], rules.cutoff)),
];

export const difficulties = [['easy', 'Easy'], ['medium', 'Medium'], ['hard', 'Hard']];

export function showProblem(text) {
  document.getElementById('problem').textContent = text;
}

// guarded makes a handler show its failure on the page.
export const guarded = (handler) => async (...args) => {
  try {
    showProblem('');
    await handler(...args);
  } catch (error) {
    showProblem(error.message);
  }
};

// submitting makes a form's handler that stays on the page.
export const submitting = (handler) => (event) => {
  event.preventDefault();
  guarded(handler)();
};

// Calls go one at a time, so that answers reach the server in the order in which they were given.
let queue = Promise.resolve();

export function call(name, request = {}) {
  const reply = queue.then(() => send(name, request));
  queue = reply.catch(() => {});
  return reply;
}

async function send(name, request) {
  const body = JSON.stringify({ width: document.getElementById('main').clientWidth - 44, ...request });
  let response;
  try {
    response = await fetch(`api/${name}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body, keepalive: body.length < 8000 });
  } catch {
    throw new Error('The server does not answer. Is gametree serve still running?');
  }
  if (!response.ok) {
    const { error } = await response.json().catch(() => ({ error: response.statusText }));
    throw new Error(error[0].toUpperCase() + error.slice(1));
  }
  return response.headers.get('Content-Type') === 'application/zip' ? response.blob() : response.json();
}
