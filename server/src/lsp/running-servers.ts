import { serverFailed, serverStrayOutput } from '../core/components/mcp/tool-rules';
import { bundledBy } from '../core/components/parts';
import type { Finding } from '../core/engine/finding';
import { type Part, verdictOf } from '../core/engine/verdict';
import { Folder } from '../core/files/folder';
import { field, objectIn } from '../core/syntax/json';
import { isWithin, parentOf } from '../core/text/paths';
import { oneLine } from '../core/text/words';
import type { Host } from '../mcp/host';
import { Loader, type RemoteSession } from '../mcp/loader-client';
import { entryKey, type Grant, type Live, type Target } from '../protocol';
import { relativePath } from '../workspace/paths';
import type { Plugin } from '../workspace/plugins';

export interface Run extends Target {
  /** The entry as it was consented to. */
  key: string;
  dataDir: string;
  live: Live;
  session: RemoteSession;
  /** The folders that hold its bundled code. */
  code: string[];
  stale: boolean;
}

const MOST_TOOL_FINDINGS = 50;
const CODE_FILE = /\.([cm]?[jt]sx?|py|rb|php|sh|ps1|cmd|bat|exe|jar|dll|wasm|node)$|(^|\/)[^./]+$/;

function codeFolders({ check }: Plugin, id: string): string[] {
  const folder = new Folder(check.files);
  const member = field(field(objectIn(folder.peek('mcp.json')), 'mcpServers'), id)?.owner;
  const paths = member ? bundledBy(folder, member) : [];
  return paths.map(({ path: each }) =>
    folder.locate(each).kind === 'folder' ? each.replace(/^\.$|\/$/, '') : parentOf(each),
  );
}

/** The servers that the host has started. Nothing here starts one by itself. */
export class Servers {
  private readonly runs = new Map<string, Map<string, Run>>();
  private readonly loader = new Loader();

  constructor(private readonly onChange: (root: string) => void) {}

  of(root: string): ReadonlyMap<string, Run> {
    return this.runs.get(root) ?? new Map();
  }

  async connect(
    plugin: Plugin,
    id: string,
    key: string,
    grant: Grant,
    host: Pick<Host, 'authorize' | 'saveAuth'>,
  ): Promise<void> {
    const { root } = plugin;
    while (this.of(root).has(id)) await this.stop({ root, id });
    const entry = verdictOf(plugin.check.rootParts()).servers.find(
      ({ name }) => name === id,
    )?.entry;
    // The entry may have changed while the question was on screen.
    if (!entry || entryKey(entry) !== key) return;
    const changed = (live: Live): void => {
      run.live = live;
      this.onChange(root);
    };
    const run: Run = {
      root,
      id,
      key,
      dataDir: grant.dataDir,
      code: codeFolders(plugin, id),
      stale: false,
      live: { status: 'connecting', detail: 'starting', tools: [], prompts: [], resources: [] },
      session: this.loader.connect({ root, entry, grant }, { ...host, changed }),
    };
    this.runs.set(root, new Map(this.of(root)).set(id, run));
    this.onChange(root);
    await run.session.settled;
  }

  async stop({ root, id }: Partial<Target>): Promise<void> {
    await this.stopWhere((run) => (root ?? run.root) === run.root && (id ?? run.id) === run.id);
  }

  async stopWhere(test: (run: Run) => boolean): Promise<void> {
    const chosen = [...this.runs.values()].flatMap((runs) => [...runs.values()]).filter(test);
    for (const { root, id } of chosen) this.runs.get(root)?.delete(id);
    for (const root of new Set(chosen.map((run) => run.root))) this.onChange(root);
    await Promise.all(chosen.map(({ session }) => session.stop()));
  }

  /** Marks the servers whose bundled code a changed file may be part of. */
  noticeChange(changed: string): void {
    for (const [root, runs] of this.runs) {
      const file = relativePath(root, changed);
      if (file.startsWith('..') || !CODE_FILE.test(file) || /(^|\/)(\.|__pycache__)/.test(file))
        continue;
      for (const run of runs.values()) {
        if (
          run.stale ||
          !run.code.some(
            (folder) =>
              isWithin(file, folder) && isWithin(file, 'skills') === isWithin(folder, 'skills'),
          )
        )
          continue;
        run.stale = true;
        this.onChange(root);
      }
    }
  }

  /** What running has shown, as findings on the entries that are still the ones that ran. */
  liveParts({ root, check }: Plugin): Part[] {
    return check.rootParts().flatMap((part) => {
      const run = part.scope === 'server' ? this.of(root).get(part.name) : undefined;
      if (!run || run.key !== entryKey(part.entry)) return [];
      const { status, detail = '', stray, tools } = run.live;
      const problems = [
        ...(status === 'failed' || status === 'needs-auth'
          ? [{ rule: serverFailed.id, message: detail }]
          : []),
        ...(stray ? [{ rule: serverStrayOutput.id, message: stray }] : []),
        ...tools.flatMap((tool) => tool.problems).slice(0, MOST_TOOL_FINDINGS),
      ];
      const findings = problems.map(({ rule, message }): Finding => ({
        rule,
        message: oneLine(message),
        severity: 'warning',
        effect: null,
        file: part.file,
        range: part.range,
        fixes: [],
      }));
      return [{ ...part, findings }];
    });
  }
}
