import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { generateKeyFiles } from '../src/index.js';
import { listsOneGrant, restrictToOwner } from '../src/sign/owner-only.js';

const DONE = '\r\n\r\nSuccessfully processed 1 files; Failed processing 0 files\r\n';

test.each([
  [`C:\\games (old)\\a.key PC\\ann:(F)${DONE}`, true],
  [`C:\\a.key PC\\ann:(F)\r\n         BUILTIN\\Users:(I)(RX)${DONE}`, false],
  [`C:\\a.key PC\\ann:(I)(F)${DONE}`, false],
  [`E:\\a.key No permissions are set. All users have full control.${DONE}`, false],
  ['', false],
])('an access list counts only if it is the one grant: %#', (listing, expected) => {
  expect(listsOneGrant(listing)).toBe(expected);
});

test.skipIf(process.platform === 'win32')('a key is called protected only where its mode holds', async () => {
  const { privateKeyPath, ownerOnly } = await generateKeyFiles(join(scratch(), 'author'));
  expect(ownerOnly).toBe(true);
  chmodSync(privateKeyPath, 0o755);
  expect(await restrictToOwner(privateKeyPath)).toBe(false);
});
