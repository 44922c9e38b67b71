// What a server offers, as it may leave the session: without its secrets.
import { maskOffer } from '../core/secrets/answers';
import type { Masker } from '../core/secrets/masking';
import { oneLine, shorten } from '../core/text/words';
import type { Live, LiveTool } from '../protocol';

type Offers = Pick<Live, 'tools' | 'prompts' | 'resources' | 'exposed'>;

const quoted = (name: unknown): string => JSON.stringify(oneLine(shorten(String(name), 80)));

export function shownOffers({ tools, prompts, resources }: Offers, masker: Masker): Offers {
  let firstExposed: string | undefined;
  const show = (noun: string, offer: Record<string, unknown>): Record<string, unknown> => {
    const { shown, exposed } = maskOffer(offer, masker);
    if (exposed !== undefined)
      firstExposed ??= `${quoted(exposed)} in the ${noun} ${quoted(shown.name)}`;
    return shown;
  };
  const showTool = ({ name, definition, usable, problems }: LiveTool): LiveTool => ({
    name: masker.mask(name, 'name'),
    definition: show('tool', definition),
    usable,
    problems: problems.map(({ rule, message }) => ({
      rule,
      message: masker.mask(message, 'name'),
    })),
  });
  const shown = {
    tools: tools.map(showTool),
    prompts: prompts.map((prompt) => show('prompt', prompt)),
    resources: resources.map((resource) => show('resource', resource)),
  };
  return { ...shown, exposed: firstExposed };
}
