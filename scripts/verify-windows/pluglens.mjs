// The built command, under Wine.
import { CLI, passOn, windowsNode } from './wine.mjs';

passOn(windowsNode([CLI, ...process.argv.slice(2)]));
