import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratch, systemProgram } from 'test-support';
import type { TestContext } from 'vitest';

/** A server on a free port of the loopback address, which lasts as long as the test. */
export async function serve(context: TestContext, answer: (request: Buffer) => Buffer | string): Promise<string> {
  const server = createServer(async (request, response) => response.end(answer(await buffer(request))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** OpenSSL as an RFC 3161 authority. */
export async function authority(context: TestContext, keyType: 'ec' | 'rsa' = 'ec', digest = 'sha256') {
  const [program, cwd] = [systemProgram(context, 'openssl'), scratch()];
  const openssl = (args: string) => execFileSync(program, args.split(' '), { cwd, stdio: 'pipe' });
  writeFileSync(
    join(cwd, 'config'),
    `[req]\ndistinguished_name=name\nx509_extensions=uses\n[name]\n[uses]\nextendedKeyUsage=critical,timeStamping
[tsa]\ndefault_tsa=test\n[test]\nserial=serial\nsigner_cert=tsa.pem\nsigner_key=tsa.key\nsigner_digest=${digest}
default_policy=1.2.3\ndigests=sha256\nclock_precision_digits=3\n`,
  );
  const key = keyType === 'ec' ? 'ec -pkeyopt ec_paramgen_curve:P-256' : 'rsa:2048';
  openssl(`req -config config -x509 -newkey ${key} -nodes -subj /CN=test -days 2 -keyout tsa.key -out tsa.pem`);
  const reply = (query: Buffer) => {
    writeFileSync(join(cwd, 'query'), query);
    return openssl('ts -reply -config config -queryfile query');
  };
  return { url: await serve(context, reply), certificate: join(cwd, 'tsa.pem'), reply };
}
