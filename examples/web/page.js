import { nameOf } from './games.js';
import { openOpponent } from './nets.js';

const part = (id) => document.getElementById(id);
let opponent;
let game;
/** The first square of a chess move. */
let picked = '';

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function drawBoard() {
  const moves = game.moves();
  const squares = game.glyphs().map((glyph, at) => {
    const name = nameOf(at ^ game.flip);
    const button = element('button', glyph);
    button.ariaLabel = name;
    button.classList.toggle('dark', (at + (at >> 3)) % 2 === 1);
    button.classList.toggle('marked', name === picked || moves.includes(picked + name));
    button.onclick = inTurn(() => click(name));
    return button;
  });
  part('board').replaceChildren(...squares);
}

async function show() {
  drawBoard();
  const isOver = game.moves().length === 0;
  part('go').disabled = isOver;
  part('value').textContent = isOver ? '' : await opponent.value(game);
  part('status').textContent = isOver
    ? 'The game is over.'
    : `${game.isBlackToMove ? 'Black' : 'White'} is to move, and values are for that side.`;
}

/** The net moves, and again for as long as the other side must pass. */
async function netMoves() {
  const side = game.isBlackToMove;
  while (game.isBlackToMove === side && game.moves().length > 0) {
    part('status').textContent = 'Thinking…';
    await new Promise((resolve) => setTimeout(resolve, 20));
    const { move, text, table = [] } = await opponent.search(game);
    game.play(move);
    part('search').textContent = text;
    const rows = table.map((row, i) => element('tr', ...row.map((cell) => element(i ? 'td' : 'th', cell))));
    part('candidates').replaceChildren(...rows);
  }
  await show();
}

async function click(name) {
  const move = [picked + name, `${picked}${name}q`].find((one) => game.moves().includes(one));
  picked = !move && game.moves().some((one) => one.startsWith(name)) ? name : '';
  const side = game.isBlackToMove;
  if (move) game.play(move);
  drawBoard();
  await (game.isBlackToMove === side ? show() : netMoves());
}

async function restart() {
  game = new opponent.Game();
  picked = '';
  for (const id of ['search', 'candidates']) part(id).replaceChildren();
  document.querySelector('main').hidden = false;
  await show();
}

async function load(files) {
  opponent = await openOpponent(files);
  await restart();
}

let waiting = Promise.resolve();

/** An event's work waits for that of the events before it, and its error goes to the status line. */
const inTurn = (work) => () => {
  waiting = waiting.then(work).catch((error) => (part('status').textContent = error.message));
};

part('go').onclick = inTurn(netMoves);
part('restart').onclick = inTurn(restart);
part('files').onchange = inTurn(() => load([...part('files').files]));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  inTurn(() => load(files))();
};
