import path from 'node:path';
import ts from 'typescript';

const RESOLUTION = { moduleResolution: ts.ModuleResolutionKind.Bundler };

/** The project's own files that a text imports, each with the offset of its name. */
export function importsIn(text, file) {
  const imports = [];
  for (const { fileName, pos } of ts.preProcessFile(text).importedFiles) {
    if (!fileName.startsWith('.')) continue;
    const { resolvedModule } = ts.resolveModuleName(fileName, file, RESOLUTION, ts.sys);
    if (!resolvedModule) continue;
    imports.push({ target: path.resolve(resolvedModule.resolvedFileName), offset: pos });
  }
  return imports;
}
