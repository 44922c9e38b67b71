// Which finding explains what a client did.
import { ignoredByGit } from '../../components/common/rules/ignored-by-git';
import { fileNameCase, fileOutsidePlugin } from '../../components/common/rules/paths';
import { bundledPathMissing, commandNotExecutable } from '../../components/mcp/rules/bundled';
import { commandLine, commandNotRelative, commandPath } from '../../components/mcp/rules/command';
import { cwdInvalid } from '../../components/mcp/rules/environment';
import { serverPathInProject } from '../../components/mcp/rules/native';
import { placeholderLiteral } from '../../components/mcp/rules/placeholders';
import { urlInvalid } from '../../components/mcp/rules/remote';
import { type Fate } from '../../clients/predict';
import type { Finding } from '../../engine/finding';
import type { Cause } from '../../spec/trial';

/** The rules whose findings keep a server from starting, the surest first. Others only stand nearby. */
const STOPPING = [
  ignoredByGit,
  fileNameCase,
  bundledPathMissing,
  commandNotExecutable,
  commandLine,
  commandPath,
  commandNotRelative,
  serverPathInProject,
  fileOutsidePlugin,
  cwdInvalid,
  urlInvalid,
  placeholderLiteral,
].map(({ id }) => id);

export function causeOf(finding: Finding | undefined): Cause | undefined {
  if (!finding) return undefined;
  const { rule, file, range, message } = finding;
  return { rule, file, line: range.start.line + 1, message };
}

/** For a part that the client did not take. */
export function whyLost(fate: Fate | undefined): Cause | undefined {
  return fate?.outcome === 'loads' ? undefined : causeOf(fate?.finding);
}

/** For a server that the client took, and could not start. */
export function whyFailed(fate: Fate | undefined): Cause | undefined {
  const findings = fate?.part.findings ?? [];
  const [stopping] = STOPPING.flatMap((id) => findings.filter(({ rule }) => rule === id));
  return causeOf(stopping ?? findings.find(({ effect }) => effect !== null));
}
