import { expect, test } from 'vitest';
import { Folder } from '../../server/src/core/files/folder';
import { detect } from '../../server/src/core/formats/detect';
import { parseServer } from '../../server/src/core/operations/parse-server';
import { Disk } from '../../server/src/workspace/disk';
import { plugin } from '../support/plugin';

const files = { 'my server/main.mjs': '', 'tools.v2/run': '', 'dist.new/run': '' };
const parsed = (text) => parseServer(new Folder(new Disk().filesOf(plugin(files))), text).entry;

test.each([
  ['localhost:3000/mcp', 'http://localhost:3000/mcp'],
  ['localhost/mcp', 'http://localhost/mcp'],
  ['127.0.0.1:8080', 'http://127.0.0.1:8080'],
  ['[::1]:8080/mcp', 'http://[::1]:8080/mcp'],
  [':3000/mcp', 'http://localhost:3000/mcp'],
  ['http://0.0.0.0:8000/mcp', 'http://localhost:8000/mcp'],
  ['example.com:8443/mcp?a=1&b=2', 'https://example.com:8443/mcp?a=1&b=2'],
  ['mcp.example.com/mcp', 'https://mcp.example.com/mcp'],
  ['mcp.example.com', 'https://mcp.example.com'],
  [' "https://example.com/mcp" ', 'https://example.com/mcp'],
])('%s is an address', (text, url) => {
  expect(parsed(text)).toEqual({ type: 'streamable-http', url });
});

const raw = String.raw;
test.each([
  [raw`C:\Program Files\nodejs\npx.cmd -y a`, ['npx', '-y', 'a']],
  [raw`C:\Program Files (x86)\My Cool App\srv.exe serve data\x`, ['srv', 'serve', raw`data\x`]],
  [raw`C:/Program Files/Acme/srv --stdio`, ['srv', '--stdio']],
  [raw`"C:\Program Files\Acme\srv.exe" "a b"`, ['srv', 'a b']],
  [raw`& 'C:\Program Files\Acme\srv.exe' x`, ['srv', 'x']],
  [raw`C:\Users\Pat O'Brien\srv.exe`, ['srv']],
  [raw`\\host\my share\srv.exe x`, ['srv', 'x']],
  [raw`srv --root=D:\My Data\in -v`, ['srv', raw`--root=D:\My Data\in`, '-v']],
  ['srv "D:\\My Data\\" D:\\x\\ y', ['srv', 'D:\\My Data\\', 'D:\\x\\', 'y']],
  [
    raw`C:\Program Files\nodejs\node.exe "my server\main.mjs"`,
    ['node', '${PLUGIN_ROOT}/my server/main.mjs'],
  ],
  [raw`node my\ server/main.mjs`, ['node', '${PLUGIN_ROOT}/my server/main.mjs']],
  ['srv “a b” \'c d\' ""', ['srv', 'a b', 'c d', '']],
  ['docker run -p 80:80 image:1', ['docker', 'run', '-p', '80:80', 'image:1']],
  ['dist.new/run x', ['./dist.new/run', 'x']],
  ['dist.new/run', ['./dist.new/run']],
])('%s is a command', (text, words) => {
  const { command, args = [] } = parsed(text) as any;
  expect([command, ...args]).toEqual(words);
});

test.each([
  ['localhost:3000/mcp --verbose', /address alone/],
  ['192.168.1.5:3000/mcp', /https/i],
  [raw`"C:\Program Files\srv.exe`, /quotes closed/],
  [raw`C:\Program Files\srv.exe | more`, /Only a shell/],
  [raw`C:\Tools\My Server.exe`, /cannot have a space/],
])('%s is refused', (text, message) => {
  expect(() => parsed(text)).toThrow(message);
});

test.each([
  [{ id: 'nodebb-plugin-a', url: 'x' }, 'foreign'],
  [{ name: 'a', library: './a.js', hooks: [{ hook: 'static:app.load', method: 'a' }] }, 'foreign'],
  [{ type: 'panel', name: 'A', id: 'acme-a-panel' }, 'foreign'],
  [{ id: 'a', name: 'A', version: '1.0.0', description: 'A', min_server_version: '6' }, 'foreign'],
  [{ name: 'a', entry: 'a.lua', engine: '2', load: 'late' }, 'foreign'],
  [{ name: 'a', id: 'a', main: 'a.js' }, 'plugin'],
  [{ Name: 'a', Version: '1.0.0', Description: 'A' }, 'plugin'],
  [{ name: 'a', hooks: './hooks.json' }, 'native'],
  [{ skills: './skills', id: 'a', entry: 'a', engine: '2' }, 'native'],
  [
    { $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', staticDirs: {} },
    'plugin',
  ],
])('%j beside skills is %s', (fields, expected) => {
  const has = (file) => file === 'skills';
  expect(detect({ folder: '/a', named: true, text: JSON.stringify(fields), has })).toBe(expected);
});
