// Shows the section that the address names.
import { guarded, h } from './dom.js';
import { explore } from './explore.js';
import { mock } from './mock.js';
import { practice } from './practice.js';
import { progress } from './progress.js';
import { worksheet } from './worksheet.js';

const sections = new Map(Object.entries({ practice, explore, mock, progress, worksheet }));

const route = guarded(async () => {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const name = sections.has(asked) ? asked : 'practice';
  for (const link of document.querySelectorAll('nav a')) {
    if (link.hash !== `#${name}`) link.removeAttribute('aria-current');
    else {
      link.setAttribute('aria-current', 'page');
      document.title = `${link.textContent} · gametree`;
    }
  }
  // Each visit gets its own element, so a late reply cannot draw over another section.
  const page = h('div', { 'data-section': name });
  document.getElementById('main').replaceChildren(page);
  await sections.get(name)(page, new URLSearchParams(query));
});

window.addEventListener('hashchange', route);
route();
