// Showing a tree that the server drew, and laying a student's marks over it.
import { h, svg } from './dom.js';

const FLAGS = {
  missed: ['+', 'pruned, and you missed it'],
  extra: ['✗', 'evaluated, but you pruned it'],
  wrong: ['✗', 'your value is wrong or missing'],
  parts: ['!', 'your way first leaves the right search here'],
};

// frame returns the picture's box, and an empty layer that lies exactly over the drawing.
function frame(picture) {
  const drawing = new DOMParser().parseFromString(picture.svg, 'image/svg+xml').documentElement;
  const layer = svg('svg', { class: 'layer', viewBox: `0 0 ${picture.width} ${picture.height}` });
  const box = h('div', { class: 'tree' }, drawing, layer);
  box.style.width = `${picture.width * picture.scale}px`;
  return { box, layer };
}

const scroller = (box, picture) => [
  picture.width * picture.scale > document.getElementById('main').clientWidth - 42 && h('p', { class: 'quiet' }, 'Scroll the tree sideways to see all of it.'),
  h('div', { class: 'scroll' }, box),
  picture.sideways && h('p', { class: 'quiet' }, 'The tree is turned sideways: its left is at the top.'),
];
const inWords = (picture) => h('details', { class: 'words' }, h('summary', {}, 'The tree in words'), h('p', {}, picture.words));

// shownTree shows a picture, with a ring and a sign on each node that feedback flags.
export function shownTree(picture) {
  const { box, layer } = frame(picture);
  layer.setAttribute('aria-hidden', 'true');
  const flagged = picture.nodes.filter((node) => node.flag);
  for (const { glyph, flag } of flagged) {
    const x = glyph.X + glyph.Width;
    layer.append(svg('g', { class: `flag ${flag}` },
      svg('rect', { x: glyph.X - 1, y: glyph.Y - 1, width: glyph.Width + 2, height: glyph.Height + 2, rx: 2 }),
      svg('circle', { cx: x, cy: glyph.Y - 2, r: 4.6 }),
      svg('text', { x, y: glyph.Y + 0.7 }, FLAGS[flag][0])));
  }
  const legend = Object.entries(FLAGS).map(([flag, [sign, meaning]]) => {
    const labels = flagged.filter((node) => node.flag === flag).map((node) => node.label);
    return labels.length > 0 && h('li', {}, h('span', { class: `sign ${flag}` }, sign), ` ${labels.join(', ')}: ${meaning}`);
  });
  return h('div', {}, scroller(box, picture), flagged.length > 0 && h('ul', { class: 'legend' }, legend), inWords(picture));
}

const leavesOf = (node) => Array.from({ length: node.leaves[1] - node.leaves[0] + 1 }, (_, i) => node.leaves[0] + i);

// branch makes the control that prunes the edge into a node, and everything below it.
function branch(node, toggle) {
  const points = node.edge.map((p) => `${p.X},${p.Y}`).join(' ');
  const [from, to] = [node.edge[1], node.edge[2]];
  const { X, Y, Width, Height } = node.glyph;
  const name = node.value ? `leaf ${node.label}, value ${node.value}` : `node ${node.label} and all below it`;
  return svg('g', {
    class: 'branch', role: 'checkbox', tabindex: -1, 'aria-label': `Prune ${name}`, 'data-node': node.label, onclick: toggle,
    onkeydown: (event) => {
      if (event.key !== ' ' && event.key !== 'Enter') return;
      event.preventDefault();
      toggle();
    },
  },
  svg('polyline', { class: 'reach', points }),
  svg('polyline', { class: 'dashes', points }),
  svg('rect', { x: X - 1, y: Y - 1, width: Width + 2, height: Height + 2, rx: 2 }),
  svg('text', { x: from.X + 0.75 * (to.X - from.X), y: from.Y + 0.75 * (to.Y - from.Y) + 4 }, '✕'));
}

function valueBox(node, picture, work, changed) {
  const input = h('input', {
    class: 'value', tabindex: -1, autocomplete: 'off', maxlength: 24, 'aria-label': `Value of node ${node.label}`, 'data-value': node.label,
    value: work.values[node.label],
    oninput: () => {
      work.values[node.label] = input.value.trim();
      changed();
    },
  });
  const { X, Y, Width, Height } = node.foot;
  Object.assign(input.style, {
    left: `${(100 * X) / picture.width}%`, top: `${(100 * Y) / picture.height}%`,
    width: `${(100 * Width) / picture.width}%`, height: `${(100 * Height) / picture.height}%`,
  });
  return input;
}

// rove makes some controls one tab stop, within which the given arrow keys move.
function rove(controls, keys) {
  controls.forEach((control, i) => {
    control.addEventListener('focus', () => controls.forEach((other) => other.setAttribute('tabindex', other === control ? 0 : -1)));
    control.addEventListener('keydown', (event) => {
      if (!keys[event.key]) return;
      event.preventDefault();
      controls[(i + keys[event.key] + controls.length) % controls.length].focus();
    });
  });
  controls[0]?.setAttribute('tabindex', 0);
}

// workTree shows a tree to work on. work is {pruned: [leaf], values: {label: text}},
// and changed is called when the student changes either. show redraws the pruning.
export function workTree(picture, work, changed) {
  const { box, layer } = frame(picture);
  const below = picture.nodes.slice(1);
  const isPruned = (node) => leavesOf(node).every((leaf) => work.pruned.includes(leaf));
  const show = () => below.forEach((node, i) => branches[i].setAttribute('aria-checked', isPruned(node)));
  const branches = below.map((node) => branch(node, () => {
    const rest = work.pruned.filter((leaf) => !leavesOf(node).includes(leaf));
    work.pruned = (isPruned(node) ? rest : [...rest, ...leavesOf(node)]).sort((a, b) => a - b);
    show();
    changed();
  }));
  const inputs = picture.nodes.filter((node) => !node.value && node.foot.Width > 0).map((node) => valueBox(node, picture, work, changed));
  layer.setAttribute('role', 'group');
  layer.setAttribute('aria-label', 'Branches to prune');
  layer.append(...branches);
  box.append(...inputs);
  rove(branches, { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 });
  rove(inputs, { ArrowDown: 1, ArrowUp: -1 });
  show();
  const how = `Click or tap a branch to prune it${inputs.length > 0 ? ', and type values into the boxes' : ''}. By keyboard: Tab to the tree, move with the arrows, prune with Space.`;
  return { show, element: h('div', {}, scroller(box, picture), h('p', { class: 'quiet' }, how), inWords(picture)) };
}
