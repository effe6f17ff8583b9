import type { Command } from 'commander';
import { similarity } from '../train/similarity.js';
import { example, perform } from './support.js';

export function addSimilarity(program: Command): void {
  program
    .command('similarity')
    .description('tell from the weights whether one chess net descends from another')
    .argument('<first>')
    .argument('<second>')
    .option('--arch <name>', "needed only for nets in bullet's layout from another trainer")
    .addHelpText('after', example('similarity suspect.nnue original.nnue'))
    .action((first: string, second: string, flags: { arch?: string }, command: Command) =>
      perform(command, async () => {
        const result = await similarity(first, second, flags);
        const { related, score, threshold, neurons } = result;
        const meaning = related
          ? 'One descends from the other, or both from the same weights. Two runs with the same --seed start from the same weights.'
          : 'This does not show where their training data came from.';
        const verdict = `${related ? 'related' : 'not related'}: score ${score.toFixed(2)} over ${neurons} neurons, threshold ${threshold}`;
        return { result, text: `${verdict}\n${meaning}` };
      }),
    );
}
