// Menus that say how to read a spreadsheet, where it does not show that itself.
import { field, h } from './app/dom.js';
import { select, table } from './parts.js';

const ENCODINGS = [
  ['', 'UTF-8 (the usual)'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1254', 'Turkish'],
  ['windows-1256', 'Arabic'],
  ['gb18030', 'Chinese, simplified'],
  ['big5', 'Chinese, traditional'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
];

const columnsIn = (sheets, chosen) => (sheets.find(({ name }) => name === chosen.sheet) ?? sheets[0])?.columns ?? [];

// columnTable shows the top of the chosen sheet, under its columns' letters.
export function columnTable({ sheets }, chosen) {
  const columns = columnsIn(sheets, chosen);
  const cells = (name) => columns.map((column) => column[name].slice(0, 24));
  return columns.length > 0 && table(cells('letter'), [cells('header'), cells('sample')], { class: 'top' });
}

// columnMenus returns a menu for each of some [name, title] pairs, after any for the sheet and the encoding.
export function columnMenus({ sheets, encoding }, wanted, chosen) {
  const columns = columnsIn(sheets, chosen).map(({ letter, header, sample }) => [
    letter,
    `${letter}: ${header || sample}`.slice(0, 40),
  ]);
  return h(
    'div',
    { class: 'menus' },
    (encoding || chosen.encoding) && field('Encoding', select('encoding', ENCODINGS, chosen.encoding)),
    sheets.length > 1 &&
      field('Sheet', select('sheet', [['', 'All that fit'], ...sheets.map(({ name }) => [name, name])], chosen.sheet)),
    columns.length > 0 &&
      wanted.map(([name, title]) => field(title, select(name, [['', 'Find it for me'], ...columns], chosen[name]))),
  );
}
