// `node scripts/verify-windows/node.mjs ARGS…` is `node ARGS…` under Wine. Output comes at the end.
import { passOn, windowsNode } from './wine.mjs';

passOn(windowsNode(process.argv.slice(2)));
