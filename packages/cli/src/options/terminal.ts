import { option } from '@ign-train/base/internal';
import { limitOptions } from '@ign-train/play/internal';
import { gameOption } from './play.js';

export const playOptions = {
  net: option.path('an NNUE net, a zero net or an eval.dat', { unlessGiven: 'the handcrafted evaluation' }),
  game: gameOption,
  side: option.choice('your side', ['white', 'black'], { unlessGiven: 'the side to move' }),
  position: option.text('start from this FEN or OBF position'),
  moveTime: option.count('milliseconds for each move of the engine', {
    complete: (time: number | undefined, { depth, nodes }: { depth?: number; nodes?: number }) =>
      time ?? ((depth ?? nodes) ? undefined : 1000),
    unlessGiven: '1000, without another limit',
  }),
  depth: option.count('search to this depth'),
  nodes: option.count('search this many nodes, or simulations with a zero net'),
};

export const engineCommandOptions = {
  net: playOptions.net,
  game: playOptions.game,
  depth: option.count('Reversi: search to this depth, unless NBoard sets another'),
  moveTime: option.count('Reversi: the most milliseconds for a move', {
    unlessGiven: '1000 over GTP, 10000 over NBoard',
  }),
  solve: { ...limitOptions.solve, heading: undefined },
};
