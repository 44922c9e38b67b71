import { field, type JsonNode } from '../../syntax/json';
import type { Program } from '../common/programs';
import type { Started } from '../common/subjects';
import type { HooksDialect } from './dialect';
import type { Script } from './scripts';

/** What the rules on bundled programs need to know of hooks. */
export function startedPrograms(
  handlers: readonly JsonNode[],
  scripts: readonly Script[],
  { windowsField }: HooksDialect,
): Started {
  const forWindows = handlers.flatMap((handler) => {
    const command = windowsField === undefined ? undefined : field(handler, windowsField);
    return command ?? [];
  });
  const isForWindows = ({ at }: Script): boolean =>
    forWindows.some(({ start, end }) => start <= at.start && at.end <= end);
  const programs = scripts
    .filter((script) => (script.isProgram || script.isReadByShell) && !isForWindows(script))
    .map(({ target, at, isProgram }): Program => ({
      target,
      at,
      startedBy: isProgram ? 'system' : 'shell',
    }));
  const started = { programs, failure: 'this hook fails' };
  if (windowsField === undefined || forWindows.length > 0) return started;
  return {
    ...started,
    windowsAdvice: `For users there, give the hook a "${windowsField}" command.`,
  };
}
