// UCI has no soft limit, so engines offer one as an option: a switch that makes `go nodes` soft, or a number of nodes.
import { IgnError } from '@ign-train/base';
import type { SearchLimit } from '@ign-train/play/internal';
import { optionText, type UciOption } from './protocol.js';

interface Offering {
  name: string;
  offered: UciOption[];
  options: Record<string, string>;
}

/** Beside a soft limit that is a number, `go` still needs a limit. This one is never meant to be reached. */
const HARD_FACTOR = 1000;

export function softOption({ offered }: Pick<Offering, 'offered'>): UciOption | undefined {
  const isSoft = ({ name, type }: UciOption): boolean =>
    /^(use ?)?soft ?nodes?( ?limit)?$/i.test(name) && /^(check|spin)$/.test(type);
  // PlentyChess's switch is called Datagen.
  return offered.find(isSoft) ?? offered.find(({ name, type }) => name === 'Datagen' && type === 'check');
}

/** The limit as the engine will take it. With the switch turned on by hand, its nodes are soft ones. */
export function settleNodes(engine: Offering, limit: SearchLimit): SearchLimit {
  const { nodes, softNodes } = limit;
  const option = softOption(engine);
  const byHand = option && engine.options[option.name];
  if (softNodes === undefined) {
    if (nodes === undefined || !byHand || byHand === 'false') return limit;
    if (option.type === 'check') return { ...limit, nodes: undefined, softNodes: nodes };
    return Number(byHand) > 0 && Number(byHand) < nodes ? { ...limit, softNodes: Number(byHand) } : limit;
  }
  const refuse = (cause: string): never => {
    throw new IgnError('BAD_SETTING', `${engine.name} ${cause}`);
  };
  if (!option) return refuse('has no option for a soft limit, such as SoftNodes; use --nodes');
  if (option.type === 'check' && nodes !== undefined)
    refuse('sets its own hard limit beside a soft one; leave out --nodes');
  if (byHand && byHand !== softValue(option, softNodes))
    refuse(`is given ${option.name}=${byHand} beside --soft-nodes`);
  softValue(option, softNodes);
  return limit;
}

export const softValue = (option: UciOption, softNodes: number): string =>
  optionText(option, option.type === 'check' || softNodes);

/** What to send after `go nodes`. */
export function nodesToSend(option: UciOption, { nodes, softNodes }: SearchLimit): number {
  return option.type === 'check' ? softNodes! : (nodes ?? Math.min(HARD_FACTOR * softNodes!, 2 ** 31 - 1));
}
