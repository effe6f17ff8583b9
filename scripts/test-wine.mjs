// Checks that Windows' Node, under Wine, installs with no compiler and gives the bytes that this machine gives.
//   npm run build && WINDOWS_NODE=PATH/node.exe node scripts/test-wine.mjs
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { installed, installForWindows, root, windowsNode } from './wine.mjs';

const smoke = join(root, 'scripts/smoke.mjs');
installForWindows();
assert.equal(windowsNode('node_modules/@ign-train/kernels/native/build.mjs').stderr, '');
const { stdout } = windowsNode(relative(installed, smoke), '.');
assert.equal(stdout, execFileSync(process.execPath, [smoke], { encoding: 'utf8' }));
console.log(`Windows gives the same bytes:\n${stdout}`);
