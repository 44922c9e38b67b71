import { skillFieldMissing, skillFieldTooLong } from '../components/skills/rules/fields';
import { frontmatterSyntax } from '../components/skills/rules/frontmatter';
import { skillNameMismatch } from '../components/skills/rules/name';
import { skillTooDeep } from '../components/skills/rules/place';
import { clientNativeServer } from '../formats/agent-plugins/rules/native-server';
import { claudeCodeFormat } from '../formats/claude-code';
import { only, type Profile } from './profile';

export const claudeCode: Profile = {
  id: 'claude-code',
  name: 'Claude Code',
  version: '2.1.358',
  date: '2026-12-25',
  basis: 'ran',
  native: true,
  format: claudeCodeFormat,
  facts: [
    {
      scope: 'server',
      outcome: 'lost',
      does: 'reads only its own files and lacks this server',
      on: [clientNativeServer],
    },
    { scope: 'skill', outcome: 'lost', does: 'skips this skill', on: [skillTooDeep] },
    {
      scope: 'skill',
      outcome: 'loads',
      on: [
        skillNameMismatch,
        frontmatterSyntax,
        only(skillFieldTooLong, 'description'),
        only(skillFieldMissing, 'description'),
      ],
    },
  ],
};
