// Rescoring on the queue. A job carries its rows, so a worker needs no copy of the data set.
import { IgnError } from '@ign-train/base';
import { type Block, type Layout, allocateBlock, bytesOf, rowBytes, sliceBlock } from '@ign-train/core/internal';
import type { Identity } from '../engine.js';
import type { Game } from '../game.js';
import { areNeighbourSettings } from '../neighbours.js';
import { fixedPart, type Player } from '../player.js';
import { openPool } from '../process/pool.js';
import type { Labelling } from '../relabel.js';
import { BATCH_ROWS } from '../rescoring/batches.js';
import { parseTranscript, recite, transcribe, type LabelledBatch } from '../rescoring/transcript.js';
import type { BatchWork } from '../rescoring/write-rescored.js';
import { evenPlayers } from '../trial/units.js';
import { rangeSize, type Order, type RescoringRun, type Workbench, type Workshop } from './protocol.js';

const batchesInRange = ({ limit, neighbours }: Labelling): number => (limit && neighbours ? 1 : rangeSize(limit ?? {}));

const toText = ({ columns }: Block): string => Buffer.concat(Object.values(columns).map(bytesOf)).toString('base64');

function fromText(text: string, layout: Layout, maxRows: number): Block {
  const bytes = Buffer.from(text, 'base64');
  const block = allocateBlock(layout, Math.min(maxRows, Math.floor(bytes.length / rowBytes(layout))));
  let at = 0;
  for (const column of Object.values(block.columns)) at += bytes.copy(bytesOf(column), 0, at);
  return block;
}

export function orderBatches(game: Game, identity: Identity, work: BatchWork): Order<LabelledBatch> {
  const { labelling, unit, parent, rows, end } = work;
  const size = batchesInRange(labelling);
  return {
    run: { game: game.name, identity, parent, labelling, unit },
    size,
    end,
    inputOf: async (first) => toText(await rows(first * BATCH_ROWS, size * BATCH_ROWS)),
    async receive(line, number) {
      const record = parseTranscript(line, number);
      if (!record) throw new IgnError('BAD_RECORD', `batch ${number} is not a whole record`);
      return recite(game, await rows(number * BATCH_ROWS, BATCH_ROWS), record, labelling);
    },
  };
}

/** Only numbers are taken from the queue. */
function labellingOf({ labelling }: RescoringRun, game: Game): Labelling {
  const { limit, neighbours, variant, keepsExact, parentScale } = labelling;
  const { neighboursOf, staticQuestionAt } = game.records;
  if ((neighbours && !(neighboursOf && areNeighbourSettings(neighbours))) || !(limit || staticQuestionAt))
    throw new IgnError('JOB_REFUSED', `it asks for labels that ${game.name} does not have`);
  return {
    limit: limit && fixedPart(game.fixedLimit(fixedPart(limit))),
    neighbours,
    variant: { chess960: variant?.chess960 === true },
    keepsExact: keepsExact === true,
    parentScale: Number(parentScale),
  };
}

export function rescoringWorkbench(
  run: RescoringRun,
  { plays: game, opened, threads, onWarning }: Workshop,
): Workbench {
  const labelling = labellingOf(run, game);
  const { columns } = game.records.kind();
  const size = batchesInRange(labelling);
  const pool = openPool(
    // Labelling changes its batch, and begins again if the engine breaks.
    async ({ batch, number }: { batch: Block; number: number }, player: Player) =>
      (await transcribe(game, structuredClone(batch), number, player, labelling)).record,
    { factories: [() => evenPlayers(opened, run.unit)(labelling.variant)], threads, onWarning },
  );
  return {
    size,
    work({ first, input }) {
      const block = fromText(String(input), columns, size * BATCH_ROWS);
      const batches = Array.from({ length: Math.ceil(block.rows / BATCH_ROWS) }, (_, at) =>
        sliceBlock(columns, block, at * BATCH_ROWS, Math.min((at + 1) * BATCH_ROWS, block.rows)),
      );
      return Promise.all(batches.map((batch, at) => pool.run({ batch, number: first + at })));
    },
    close: pool.close,
  };
}
