// A tree that the engine drew, with colour laid over it, in a frame that zooms, scrolls and takes taps and keys.
import { fill, h, iconButton, svg } from './dom.js';
import { nearest, neighbour } from './reach.js';

// Pixels for each point of a figure. At LEGIBLE its smallest type is 9 pixels high.
const LEGIBLE = 1.28;
const roomy = () => (innerWidth < 560 ? 1.9 : Math.max(2.6, innerWidth / 400));
const CLOSEST = 6;
const MARGIN = 7; // points round the figure, for rings and badges

const grown = ({ X, Y, Width, Height }, by) => ({
  x: X - by,
  y: Y - by,
  width: Width + 2 * by,
  height: Height + 2 * by,
});
const line = (points, name) => svg('polyline', { class: name, points: points.map((p) => `${p.X},${p.Y}`).join(' ') });

function outline({ shape, glyph: { X, Y, Width, Height } }) {
  if (shape === 'chance') return svg('circle', { cx: X + Width / 2, cy: Y + Height / 2, r: Height / 2 });
  const path = {
    max: `M${X + Width / 2} ${Y}l${Width / 2} ${Height}H${X}z`,
    min: `M${X} ${Y}h${Width}l${-Width / 2} ${Height}z`,
  }[shape];
  return svg('path', { d: path ?? `M${X} ${Y}h${Width}v${Height}H${X}z` });
}

// tints returns the colours of a node and of its branch.
function tints(node) {
  const state = node.pruned ? 'pruned' : node.state;
  return [
    node.edge && (node.pruned || node.best) && line(node.edge.slice(1, 3), node.pruned ? 'pruned' : 'best'),
    svg('g', { class: `tint ${node.player} ${state ?? ''}` }, outline(node)),
  ];
}

// badge rings a part of a node, and puts a sign on its corner. The leaves of a sideways tree are stacked, with
// their labels to the right, so a sign goes to the left of such a leaf.
function badge(box, sign, name, stacked = false) {
  const [x, y] = stacked ? [box.X - 5, box.Y + box.Height / 2] : [box.X + box.Width, box.Y - 1.5];
  return svg(
    'g',
    { class: `badge ${name}` },
    svg('rect', { ...grown(box, 1), rx: 2 }),
    sign && [svg('circle', { cx: x, cy: y, r: 4.6 }), svg('text', { x, y: y + 2.3 }, sign)],
  );
}

const spotOf = (node, spot) => (node[spot]?.Width > 0 ? node[spot] : node.glyph);

export class Stage {
  picture = null;
  zoom = null; // pixels for each point, once the student has chosen
  cursor = 0; // the node that the keyboard is on
  selection = null; // {node, spot}

  // handlers may have branch(id), for a branch or a leaf, and node(id, spot), for an inner node.
  // A bounded stage has the height that the style sheet gives it; any other takes what its tree needs.
  // With wholeWidth it opens with nothing off its sides, however small that makes the type.
  constructor(options = {}) {
    const { branch, node, bounded, branchesFirst, wholeWidth } = options;
    Object.assign(this, { onBranch: branch, onNode: node, bounded, branchesFirst, wholeWidth });
    this.canvas = h('div', { class: `canvas ${branch ? 'tappable' : ''}` });
    this.frame = h('div', { class: 'frame' }, this.canvas);
    this.turned = h('p', { class: 'quiet turned' });
    this.caption = h('p', { class: 'quiet' });
    this.element = h(
      'div',
      { class: `stage ${bounded ? 'bounded' : ''}` },
      this.turned,
      this.frame,
      h(
        'div',
        { class: 'tools' },
        this.caption,
        iconButton('minus', 'Zoom out', () => this.zoomTo(this.scale / 1.3)),
        iconButton('plus', 'Zoom in', () => this.zoomTo(this.scale * 1.3), { class: 'square zoom-in' }),
        iconButton('fit', 'Show the whole tree', () => this.zoomTo(this.whole())),
      ),
    );
    this.listen();
    new ResizeObserver(() => requestAnimationFrame(() => this.reframe())).observe(this.frame);
  }

  // scrollsAlone says that following a node scrolls the frame, and never the page.
  get scrollsAlone() {
    return this.bounded || this.wholeWidth;
  }

  listen() {
    const { canvas, frame } = this;
    canvas.addEventListener('click', (event) => this.act(this.under(event)));
    canvas.addEventListener('keydown', (event) => this.key(event));
    canvas.addEventListener('pointermove', (event) => event.pointerType === 'mouse' && this.hover(this.under(event)));
    canvas.addEventListener('pointerleave', () => this.hover(null));
    frame.addEventListener(
      'wheel',
      (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.zoomTo(this.scale * Math.exp(-event.deltaY / 300), event);
      },
      { passive: false },
    );
    const gap = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    let perPixel = 0;
    frame.addEventListener(
      'touchstart',
      ({ touches }) => {
        perPixel = touches.length === 2 ? this.scale / gap(touches) : 0;
      },
      { passive: true },
    );
    frame.addEventListener(
      'touchmove',
      (event) => {
        if (!perPixel || event.touches.length !== 2) return;
        if (event.cancelable) event.preventDefault();
        const [a, b] = event.touches;
        const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
        this.zoomTo(perPixel * gap(event.touches), middle);
      },
      { passive: false },
    );
  }

  show(picture, caption = '') {
    const focused = this.canvas.contains(document.activeElement);
    if (picture.nodes.length !== this.picture?.nodes.length) this.cursor = 0;
    this.picture = picture;
    const viewBox = `${-MARGIN} ${-MARGIN} ${picture.width + 2 * MARGIN} ${picture.height + 2 * MARGIN}`;
    const drawing = new DOMParser().parseFromString(picture.svg, 'image/svg+xml').documentElement;
    drawing.setAttribute('viewBox', viewBox);
    drawing.querySelector('rect')?.remove(); // its white ground
    this.pointer = svg('g', { class: 'pointer' });
    this.ring = svg('g', {});
    this.targets = this.onBranch ? picture.nodes.map((node, id) => this.target(node, id)) : [];
    const badges = (picture.badges ?? []).map(({ node, spot, sign, tone }) =>
      badge(spotOf(picture.nodes[node], spot), sign, tone, picture.sideways && picture.nodes[node].leaf),
    );
    const role = this.onBranch ? { role: 'group', 'aria-label': 'The nodes of the tree' } : { 'aria-hidden': 'true' };
    fill(
      this.canvas,
      drawing,
      svg('svg', { class: 'colour', viewBox, 'aria-hidden': 'true' }, picture.nodes.map(tints), this.pointer),
      svg('svg', { viewBox, ...role }, badges, this.ring, this.targets),
    );
    this.caption.textContent = caption;
    this.select(this.selection);
    this.resize();
    if (focused) this.focus();
  }

  // target is where the keyboard and a screen reader find a node. Taps go by distance instead.
  target(node, id) {
    const [from, to] = node.edge?.slice(1) ?? [];
    return svg(
      'g',
      {
        class: 'target',
        role: 'button',
        tabindex: id === this.cursor ? 0 : -1,
        'aria-label': node.words,
        'aria-pressed': id > 0 && String(Boolean(node.pruned || node.state === 'picked')),
        'data-node': node.label,
      },
      svg('rect', { ...grown(node.glyph, 2.5), rx: 3 }),
      from && line([from, to], 'branch'),
    );
  }

  select(selection) {
    const node = this.picture.nodes[selection?.node];
    this.selection = node ? selection : null;
    fill(this.ring, node && badge(spotOf(node, selection.spot), '', 'selected'));
  }

  focus(id = this.cursor) {
    this.targets[this.cursor]?.setAttribute('tabindex', -1);
    this.cursor = id;
    this.targets[id]?.setAttribute('tabindex', 0);
    this.targets[id]?.focus({ preventScroll: true });
  }

  under({ clientX, clientY }) {
    if (!this.onBranch || !this.picture) return null;
    const { left, top } = this.canvas.getBoundingClientRect();
    const point = { X: (clientX - left) / this.scale - MARGIN, Y: (clientY - top) / this.scale - MARGIN };
    return nearest(this.picture.nodes, point, 28 / this.scale, this.branchesFirst);
  }

  act(hit) {
    if (!hit) return;
    if (hit.spot && this.onNode) this.onNode(hit.id, hit.spot);
    else this.onBranch(hit.id);
  }

  hover(hit) {
    if (!this.pointer) return;
    const node = this.picture.nodes[hit?.id];
    fill(this.pointer, node && [outline(node), !hit.spot && node.edge && line(node.edge, 'branch')]);
  }

  key(event) {
    const to = neighbour(this.picture, this.cursor, event.key);
    const inner = !this.picture.nodes[this.cursor].leaf;
    if (to !== undefined) {
      this.focus(to);
      this.follow(to);
    } else if (event.key === ' ' || event.key === 'Enter') {
      this.act({ id: this.cursor, spot: inner && event.key === 'Enter' && 'glyph' });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // whole returns the scale at which all of the tree is in view.
  whole() {
    const limit = this.bounded ? this.frame.offsetHeight : Number.parseFloat(getComputedStyle(this.frame).maxHeight);
    const across = (this.frame.offsetWidth - 1) / (this.picture.width + 2 * MARGIN);
    return Math.min(roomy(), across, ((limit || Infinity) - 1) / (this.picture.height + 2 * MARGIN));
  }

  resize() {
    if (!this.picture || !this.frame.offsetWidth) return;
    // A sideways tree keeps its leaves a finger apart, and scrolls.
    const across = (this.frame.offsetWidth - 1) / (this.picture.width + 2 * MARGIN);
    const legible = Math.max(LEGIBLE, Math.min(across, this.picture.sideways ? (innerWidth < 900 ? 1.6 : 2) : 0));
    const least = this.wholeWidth ? Math.min(across, LEGIBLE) : legible;
    this.scale = this.zoom ?? Math.max(least, this.whole());
    this.canvas.style.width = `${Math.floor((this.picture.width + 2 * MARGIN) * this.scale)}px`;
    this.canvas.style.height = `${Math.floor((this.picture.height + 2 * MARGIN) * this.scale)}px`;
    // An upright tree has its leaves at the bottom, so the frame grows to show them.
    const grows = this.wholeWidth && !this.picture.sideways;
    this.frame.style.minHeight = grows ? `${Math.floor((this.picture.height + 2 * MARGIN) * least)}px` : '';
    const hidden = this.picture.sideways && Math.max(least, this.whole()) > across + 0.01;
    const drag = hidden ? ' Drag it to see the leaves.' : '';
    const turned = `Turned sideways: the left of the tree is at the top.${drag}`;
    this.turned.textContent = this.picture.sideways ? turned : '';
  }

  reframe() {
    this.resize();
    if (this.scrollsAlone && this.followed !== undefined) this.follow(this.followed);
  }

  // zoomTo keeps the point under the fingers, or the middle, where it is.
  zoomTo(scale, about) {
    const frame = this.frame.getBoundingClientRect();
    const { clientX = frame.left + frame.width / 2, clientY = frame.top + frame.height / 2 } = about ?? {};
    const before = this.canvas.getBoundingClientRect();
    this.zoom = Math.min(CLOSEST, Math.max(scale, Math.min(this.whole(), LEGIBLE)));
    this.resize();
    const after = this.canvas.getBoundingClientRect();
    const ratio = after.width / before.width;
    this.frame.scrollBy(
      after.left + ratio * (clientX - before.left) - clientX,
      after.top + ratio * (clientY - before.top) - clientY,
    );
    if (!about && this.followed !== undefined) this.follow(this.followed);
  }

  // follow scrolls just enough to bring a node and its surroundings into view.
  follow(id) {
    const node = this.picture.nodes[id];
    if (!node) return;
    this.followed = id;
    const canvas = this.canvas.getBoundingClientRect();
    const x = canvas.left + (MARGIN + node.glyph.X + node.glyph.Width / 2) * this.scale;
    const y = canvas.top + (MARGIN + node.glyph.Y + node.glyph.Height / 2) * this.scale;
    const shift = (at, from, to) => {
      const space = Math.min(70 * this.scale, (to - from) / 2);
      return Math.min(0, at - space - from) + Math.max(0, at + space - to);
    };
    const frame = this.frame.getBoundingClientRect();
    const { scrollTop } = this.frame;
    this.frame.scrollBy(shift(x, frame.left, frame.right), shift(y, frame.top, frame.bottom));
    if (this.scrollsAlone) return;
    // The page scrolls too, where a dock may cover the bottom of it. It shows all of the tree if it can.
    const dock = document.querySelector('.dock');
    const floor = dock && getComputedStyle(dock).position === 'fixed' ? dock.getBoundingClientRect().top : innerHeight;
    const ceiling = document.querySelector('.pinned')?.getBoundingClientRect().bottom ?? 0;
    if (frame.height <= floor - ceiling)
      scrollBy(0, Math.min(0, frame.top - ceiling) + Math.max(0, frame.bottom - floor));
    else scrollBy(0, shift(y + scrollTop - this.frame.scrollTop, ceiling, floor));
  }
}
