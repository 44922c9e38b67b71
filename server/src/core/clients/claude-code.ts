import { fieldMissing, fieldType } from '../components/common/rules/fields';
import { jsonSyntax } from '../components/common/rules/json';
import { fileNameCase, fileOutsidePlugin, fileUnreadable } from '../components/common/rules/paths';
import { pluginNameInvalid } from '../components/manifest/rules/name';
import { skillFieldMissing, skillFieldTooLong } from '../components/skills/rules/fields';
import {
  frontmatterMissing,
  frontmatterRepeatedKey,
  frontmatterSyntax,
} from '../components/skills/rules/frontmatter';
import { skillNameInvalid, skillNameMismatch } from '../components/skills/rules/name';
import { skillTooDeep, skillWithoutFolder } from '../components/skills/rules/place';
import { skillFlatFile, skillShadowsOthers } from '../components/skills/rules/strays';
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
      scope: 'manifest',
      outcome: 'lost',
      does: 'fails to install the plugin from a catalog',
      on: [jsonSyntax, fieldMissing, only(fieldType, 'identity'), only(pluginNameInvalid, 'blank')],
    },
    {
      scope: 'server',
      outcome: 'lost',
      does: 'reads only its own files and lacks this server',
      on: [clientNativeServer],
    },
    {
      scope: 'skill',
      outcome: 'lost',
      does: 'skips this skill',
      on: [skillTooDeep, skillFlatFile, fileNameCase, only(fileUnreadable, 'dangling', 'other')],
    },
    { scope: 'skill', outcome: 'lost', on: [skillShadowsOthers] },
    { scope: 'skill', outcome: 'loads', within: ['portable', 'native'], on: [fileOutsidePlugin] },
    {
      scope: 'skill',
      outcome: 'harmed',
      does: 'offers it to users, but tells the model only of skills that say when to use them',
      within: ['portable', 'native'],
      on: [
        only(frontmatterMissing, 'absent', 'unclosed', 'late'),
        only(skillFieldMissing, 'description', 'empty-description'),
      ],
    },
    {
      scope: 'skill',
      outcome: 'loads',
      on: [
        skillWithoutFolder,
        only(fileUnreadable, 'encoding'),
        skillNameInvalid,
        skillNameMismatch,
        frontmatterMissing,
        frontmatterSyntax,
        frontmatterRepeatedKey,
        skillFieldTooLong,
        skillFieldMissing,
      ],
    },
  ],
};
