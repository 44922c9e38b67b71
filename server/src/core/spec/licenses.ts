import spdxIds from 'spdx-license-ids/index.json';

export const LICENSE_IDS: readonly string[] = spdxIds;
