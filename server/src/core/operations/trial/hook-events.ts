/** Copilot CLI lists these events by names of its own. */
const SAME_EVENTS = new Map([
  ['agentstop', 'stop'],
  ['userpromptsubmitted', 'userpromptsubmit'],
]);

/** The same for every spelling of an event. Clients also change its first letter. */
export function eventKey(event: string): string {
  const lower = event.toLowerCase();
  return SAME_EVENTS.get(lower) ?? lower;
}

/** A client's name for an event, as the plugin spells it. */
export function asDeclared(event: string, declared: string[]): string[] {
  const same = declared.filter((each) => eventKey(each) === eventKey(event));
  return same.length > 0 ? same : [event];
}
