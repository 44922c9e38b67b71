import fs from 'node:fs';
import path from 'node:path';

/** Writes the licence of each package that has code in the bundles. */
export function writeNotices(inputs, file) {
  const folders = [
    ...new Set(
      inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]).filter(Boolean),
    ),
  ].sort();
  const notices = folders.map((folder) => {
    const { name, version, license } = JSON.parse(
      fs.readFileSync(path.join(folder, 'package.json'), 'utf8'),
    );
    const texts = fs
      .readdirSync(folder)
      .filter((each) => /^(licen[cs]e|notice)/i.test(each))
      .map((each) => fs.readFileSync(path.join(folder, each), 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  fs.writeFileSync(
    file,
    `Pluglens bundles these packages.\n\n${notices.map((notice) => `${'-'.repeat(72)}\n${notice}\n\n`).join('')}`,
  );
}
