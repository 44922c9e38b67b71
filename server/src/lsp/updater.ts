import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { PROJECT_FILE } from '../core/config/project';
import type { FileEvent, Plugins } from '../workspace/plugins';
import { Projects } from '../workspace/project';
import type { Publisher } from './publisher';

/** File events come in bursts. The workspace is looked at again once they pause, or have gone on this long. */
const QUIET_MS = 150;
const LONGEST_WAIT_MS = 3000;
const SLICE_MS = 10;
/** Files that depend on an edited one follow this much later, so that its own answer leaves first. */
const DEPENDENTS_MS = 30;

/** Decides what is checked when: the edited file at once, and everything else in the background. */
export class Updater {
  private events: FileEvent[] = [];
  private timer?: NodeJS.Timeout;
  private waitingSince?: number;
  private readonly dependents = new Set<string>();
  private readonly editedRoots = new Set<string>();
  private dependentsTimer?: NodeJS.Timeout;
  private pass = 0;
  private running?: Promise<void>;

  /** `onChange` hears whether the whole workspace has settled, or only one file. */
  constructor(
    private readonly plugins: Plugins,
    private readonly publisher: Publisher,
    private readonly onChange: (settled: boolean) => void,
  ) {}

  /** A document was opened or edited, or closed when there is none. */
  edited(file: string, document?: TextDocument): void {
    const { plugins, publisher } = this;
    const isNew = !plugins.buffers.texts.has(file);
    if (document) plugins.buffers.set(file, document.getText());
    else plugins.buffers.delete(file);
    // It may have come or gone before a watcher has spoken, or be watched by none.
    const isMisjudged =
      (isNew || !document) &&
      plugins.disk.has(path.dirname(file), path.basename(file)) !== fs.existsSync(file);
    if (isMisjudged) plugins.notice([{ path: file, structural: true }]);
    if (path.basename(file) === PROJECT_FILE) plugins.projects = new Projects(plugins.disk);
    const reshaped = plugins.reshapes(file);
    const known = plugins.all.size;
    if (isNew || reshaped) plugins.admitAround(file);
    if (reshaped || isMisjudged || !document || plugins.all.size !== known) this.schedule();

    for (const {
      plugin: { root, check },
      file: relative,
    } of plugins.holding(file)) {
      for (const each of check.forget(relative))
        if (each !== relative) this.dependents.add(path.join(root, each));
      if (!relative.startsWith('skills/')) this.editedRoots.add(root);
    }
    publisher.publish(file, document);
    this.dependentsTimer ??= setTimeout(() => this.publishDependents(), DEPENDENTS_MS);
    this.onChange(false);
  }

  private publishDependents(): void {
    clearTimeout(this.dependentsTimer);
    this.dependentsTimer = undefined;
    // A new finding about one root file can stand in another, such as a native manifest.
    for (const root of this.editedRoots) {
      for (const { file } of this.plugins.all
        .get(root)
        ?.check.rootParts()
        .flatMap(({ findings }) => findings) ?? [])
        this.dependents.add(path.join(root, file));
    }
    for (const file of this.dependents) this.publisher.publish(file);
    this.dependents.clear();
    this.editedRoots.clear();
  }

  noticed(events: FileEvent[]): void {
    this.events = this.events.concat(events);
    this.schedule();
  }

  schedule(): void {
    this.waitingSince ??= Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.start(),
      Math.min(QUIET_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()),
    );
  }

  private start(): void {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    this.plugins.notice(this.events.splice(0));
    this.running = this.run(++this.pass);
  }

  /** Resolves once nothing is left to do. What is still waiting for a pause starts now. */
  async settled(): Promise<void> {
    this.publishDependents();
    if (this.waitingSince !== undefined) this.start();
    for (let seen: Promise<void> | undefined; seen !== this.running; await seen)
      seen = this.running;
  }

  private *work(): Generator<void> {
    const { plugins, publisher } = this;
    yield* plugins.scan();
    const files = new Set([...publisher.files, ...plugins.buffers.texts.keys()]);
    for (const { root, check, settings } of [...plugins.all.values()]) {
      for (const place of [...check.skillPlaces().values()]) {
        check.skillParts(place);
        yield;
      }
      for (const { findings } of check.parts())
        for (const { file } of findings) files.add(path.join(root, file));
      if (settings.file) files.add(settings.file);
      yield;
    }
    for (const file of files) {
      publisher.publish(file);
      yield;
    }
  }

  private async run(pass: number): Promise<void> {
    const steps = this.work();
    let sliceEnd = Date.now() + SLICE_MS;
    // A newer pass takes over, and keeps whatever this one has checked.
    while (pass === this.pass && !steps.next().done) {
      if (Date.now() < sliceEnd) continue;
      await letOthersRun();
      sliceEnd = Date.now() + SLICE_MS;
    }
    if (pass === this.pass) this.onChange(true);
  }
}
