// Starts the command from code that the build has compiled already. Compiling takes longer than checking
// a plugin. Under another version of Node, V8 turns the cache down and compiles as usual.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

const [filename, cache] = [path.join(__dirname, 'main.js'), path.join(__dirname, 'main.cache')];
const isBuilding = process.env.PLUGLENS_WRITE_CODE_CACHE !== undefined;
const script = new vm.Script(`(function (require, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`, { filename, cachedData: isBuilding ? undefined : fs.readFileSync(cache) });
if (isBuilding) process.on('exit', () => fs.writeFileSync(cache, script.createCachedData()));
(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
