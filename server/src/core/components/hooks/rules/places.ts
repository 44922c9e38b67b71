import { changeTo } from '../../../edits/json-edits';
import { json, manifest, native } from '../../../engine/examples';
import { moveFix } from '../../../engine/move';
import type { Rule } from '../../../engine/rule';
import { remedyFor, whyNot } from '../../../files/folder';
import { quote } from '../../../secrets/masking';
import { wholePath } from '../../../text/source';
import { pathFromRoot } from '../../common/declared';
import { EVENTS, hook, SPEC } from '../examples';
import type { PlacesSubject } from '../subjects';

export const hooksMisplaced: Rule<PlacesSubject> = {
  id: 'hooks-misplaced',
  severity: 'error',
  summary: 'hooks.json is not where its client looks.',
  explanation:
    "Claude Code, Codex and Gemini CLI read hooks/hooks.json. Only Copilot CLI also reads a hooks.json in the plugin's root.",
  spec: SPEC,
  bad: { ...native(), 'hooks.json': json({ hooks: EVENTS }) },
  good: hook(),
  check(subject, report) {
    const { stray, dialect, cost } = subject;
    const [to] = dialect.files;
    if (stray === undefined || to === undefined) return;
    report(wholePath(stray), `${stray} is not at ${to}, so ${cost}. Move it there.`, {
      fixes: [moveFix(subject, `Move to ${to}`, { from: stray, to })],
    });
  },
};

const naming = (hooks: string): object => ({ extensions: { 'com.openai': { hooks } } });

export const hooksPathUnusable: Rule<PlacesSubject> = {
  id: 'hooks-path-unusable',
  severity: 'warning',
  summary: 'The hooks file that an extension names cannot be read.',
  explanation:
    'Codex reads the files named under extensions, com.openai, hooks. Each path starts with ./ and stays inside the plugin.',
  spec: SPEC,
  bad: manifest(naming('./hooks/gone.json')),
  good: { ...manifest(naming('./hooks/codex.json')), 'hooks/codex.json': json({ hooks: EVENTS }) },
  check({ folder, format, named }, report) {
    for (const node of named) {
      const path = pathFromRoot(node.value);
      const place = folder.locate(path);
      if (place.kind === 'file' && node.value.startsWith('./')) continue;
      const spelt = place.kind === 'missing' ? place.spelt : undefined;
      const meant = place.kind === 'file' ? path : spelt;
      const fault = place.kind === 'file' ? 'does not start with ./' : whyNot('file', place);
      const remedy = meant
        ? `Write ${quote(`./${meant}`)}.`
        : remedyFor(place, 'Correct the path, or add the file.');
      report(
        node,
        `${quote(node.value)} ${fault}, so ${format.name} runs no hook from it. ${remedy}`,
        {
          fixes: [meant !== undefined && changeTo(node, `./${meant}`, 'unsafe')],
        },
      );
    }
  },
};
