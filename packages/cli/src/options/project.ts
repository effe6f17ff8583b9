// The options of the commands that work on a whole project.
import { ARGUMENT, option, threadsOption } from '@ign-train/base/internal';
import { signingOption } from '@ign-train/provenance/internal';
import { deviceOption } from './train.js';

/** Where the workflow looks for the action unless told: a submodule that holds ign-train. */
export const ACTION_SUBMODULE = './.github/ign-train';

export const initOptions = {
  dir: option.path('the folder', { argument: true, default: '.' }),
  game: option.choice('an NNUE net, an eval.dat or a small AlphaZero', ['chess', 'reversi', 'zero'], {
    default: 'chess',
  }),
  engineName: option.text('the engine that the policy allows', {
    default: ({ game }: { game: string }) => (game === 'zero' ? 'ign-zero' : 'ign-train'),
    unlessGiven: 'the built-in one',
  }),
  action: option.text("where the workflow finds ign-train's action, such as OWNER/REPOSITORY@REF", {
    default: ACTION_SUBMODULE,
  }),
};

/** All but the first and the last take the place of the recipe's keys. */
export const runOptions = {
  recipe: option.path('a YAML or JSON file', ARGUMENT),
  out: option.path('the folder for all results', { unlessGiven: 'out/NAME beside the recipe' }),
  threads: option.count(threadsOption.description, { unlessGiven: threadsOption.unlessGiven }),
  device: deviceOption,
  signing: signingOption,
  passphrase: option.text("of the recipe's key", { flag: false, env: 'IGN_TRAIN_PASSPHRASE' }),
};

export const tableOptions = {
  net: option.texts('the best net of each generation, patterns, and history files', ARGUMENT),
  readme: option.path('put the table between the markers of this file instead of printing it'),
  check: option.toggle('change nothing, and exit 1 when the README (README.md unless given) is stale'),
};
