// Runs the built command once for each message, which spares the tests most of its start-up.
// A command has ended when it leaves nothing to wait for, as its own process would.
const [bin, endMark] = process.argv.slice(2);
let runs = 0;

for (const emitter of [process, process.stdout, process.stderr]) emitter.setMaxListeners(0);

process.on('message', ({ args, cwd }) => {
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...args);
  process.exitCode = undefined;
  process.once('beforeExit', () => {
    process.channel.ref();
    for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${process.exitCode ?? 0}\n`);
  });
  process.channel.unref();
  // A new query evaluates the entry again, and none of what it imports.
  void import(`${bin}?${runs++}`);
});
