// `plugin details` also lists servers and hooks that the loader drops, so a session is asked instead.
import { once } from 'node:events';
import fs from 'node:fs';
import {
  folderOf,
  installEach,
  jsonLines,
  partOf,
  programIn,
  sendLine,
  standInModel,
  stemOf,
} from './program.mjs';

const REQUESTS = ['initialize', 'get_hooks_listing', 'get_context_usage'];

/** A session's first line, under `init`, and its answer to each request. */
async function askSession(claude, cwd) {
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json'];
  const child = claude.start(['-p', ...formats, '--verbose'], cwd);
  const closed = once(child, 'close');
  for (const subtype of REQUESTS)
    sendLine(child, { type: 'control_request', request_id: subtype, request: { subtype } });
  sendLine(child, { type: 'user', message: { role: 'user', content: 'hi' } });

  const answers = {};
  const isComplete = () => ['init', ...REQUESTS].every((name) => name in answers);
  for await (const line of jsonLines(child)) {
    if (line.subtype === 'init') answers.init = line;
    if (line.type === 'control_response')
      answers[line.response.request_id] = line.response.response;
    if (isComplete()) child.stdin.end();
  }
  await closed;
  if (!isComplete()) throw new Error('Claude Code did not say what it loaded.');
  return answers;
}

const lastWord = (name) => name.split(':').at(-1);

/** A plugin's skill without a description is listed only among the commands. */
function isSkill({ skills, plugins }, name) {
  if (skills.includes(name)) return true;
  const plugin = plugins.find(
    (each) => name.startsWith(`${each.name}:`) && each.path !== 'builtin',
  );
  const files = plugin ? fs.readdirSync(plugin.path, { recursive: true }) : [];
  return files.some(
    (file) => file.endsWith(`${lastWord(name)}/SKILL.md`) && !file.startsWith('commands/'),
  );
}

function partsIn({ init, get_hooks_listing: { hooks }, get_context_usage: context }) {
  // The model is not told of what only users invoke, and users are not offered what only the model does.
  const forModel = (context.skills?.skillFrontmatter ?? []).filter((each) => each.path);
  const offered = (name) =>
    partOf(isSkill(init, name) ? 'skills' : 'commands', lastWord(name), name);
  const told = (each) =>
    each.path.endsWith('/SKILL.md') && !each.path.includes('/commands/')
      ? partOf('skills', folderOf(each.path), each)
      : partOf('commands', lastWord(each.name), each);
  const isUntold = (name) => !forModel.some((each) => each.name === name);
  return [
    ...forModel.map(told),
    ...init.slash_commands.filter(isUntold).map(offered),
    ...context.agents
      .filter((each) => each.path)
      .map((each) => partOf('agents', stemOf(each.path), each)),
    ...hooks.map((each) => partOf('hooks', each.event, each)),
    ...init.mcp_servers.map((each) => partOf('servers', lastWord(each.name), each)),
  ];
}

export async function load(file, home, plugins, projects = []) {
  const claude = programIn(home, file, {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // Otherwise a long list of skills is cut short.
    SLASH_COMMAND_TOOL_CHAR_BUDGET: '1000000',
    ANTHROPIC_BASE_URL: await standInModel(),
    ANTHROPIC_API_KEY: 'stand-in',
  });
  const parts = [];
  for (const project of projects) parts.push(...partsIn(await askSession(claude, project)));

  const succeeds = async (...args) => (await claude.run('plugin', ...args)).succeeded;
  const installed = await installEach(
    plugins,
    (root) => succeeds('marketplace', 'add', root),
    (id) => succeeds('install', id),
  );
  const session = await askSession(claude, home);
  const ids = session.init.plugins.map(({ source }) => source);
  return {
    installed: installed.filter(({ name, catalog }) => ids.includes(`${name}@${catalog}`)),
    parts: [...parts, ...partsIn(session)],
  };
}
