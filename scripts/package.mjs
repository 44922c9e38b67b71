// Writes the .vsix at the root.
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './editor/setup.mjs';

await createVSIX({
  packagePath: VSIX,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
