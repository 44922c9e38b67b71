// Writes docs/rules.md from the rules themselves.
import fs from 'node:fs';
import { importSource } from './import-source.mjs';

const { rulesPage } = await importSource('server/src/core/operations/explain.ts');
fs.writeFileSync('docs/rules.md', rulesPage());
