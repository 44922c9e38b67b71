import skill from '../../../../schemas/skill.schema.json';
import type { Schema } from '../syntax/schema';
import { nameOf } from '../text/paths';

export const SKILL_FILE = 'SKILL.md';

export const isSkillFile = (path: string): boolean => nameOf(path).toLowerCase() === 'skill.md';

export const SKILL_SCHEMA: Schema = skill;

export const CLIENT_SKILL_FIELDS: Record<string, Schema> =
  skill.definitions.clientFields.properties;

export const SKILLS_FOLDER = 'skills';
