// `node scripts/verify-windows/node.mjs ARGS…` is `node ARGS…` under Wine. Output comes at the end.
import { windowsNode } from './wine.mjs';

const { status, stdout, stderr } = windowsNode(process.argv.slice(2));
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = status ?? 1;
