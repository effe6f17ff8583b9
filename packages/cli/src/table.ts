import { settle, type OptionsOf } from '@ign-train/base/internal';
import { generationTable, updateReadme } from '@ign-train/provenance';
import { tableOptions } from './options/project.js';

export type TableOptions = OptionsOf<typeof tableOptions, 'net'>;
export type WrittenTable = Awaited<ReturnType<typeof generationTable>> & { readme?: string; stale?: boolean };

/** Makes the generation table, and puts it in a README or compares it with the one there. */
export async function writeTable(nets: string[], options: TableOptions = {}): Promise<WrittenTable> {
  const { check, readme = check ? 'README.md' : undefined } = await settle(tableOptions, { ...options, net: nets });
  const table = await generationTable(nets);
  if (readme === undefined) return table;
  const { stale } = await updateReadme(readme, table.markdown, { dryRun: check });
  return { ...table, readme, stale };
}
