/** Inquiry asks the server why the selected agent did what it did, while the run is paused. */
class Inquiry {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.not = {agent: -1, behavior: ''};
    this.asked = '';
    this.request = new AbortController();
    /** @type {?Account} */
    this.report = null;
  }

  /** Pauses, and asks why a behavior did not lead. Asked again, it goes back to the leader. @param {string} behavior */
  ask(behavior) {
    const {viewer} = this;
    this.not = {agent: viewer.selected, behavior: behavior === this.report?.not ? '' : behavior};
    viewer.seek(viewer.tick);
  }

  /** @param {string} behavior */
  outcome(behavior) {
    const outcome = this.report?.behaviors?.find(b => b.name === behavior)?.outcome;
    return outcome === 'leads' || outcome === 'inactive' ? '' : outcome?.replace(/^inactive: /, '');
  }

  /** @param {Film} film @param {number} edition of the files */
  async update(film, edition) {
    const {viewer} = this, frame = film.at(viewer.tick), pose = frame.poses[viewer.selected], {agent, behavior} = this.not;
    const not = agent === viewer.selected && behavior !== pose?.leader && pose?.behaviors?.includes(behavior) ? behavior : '';
    const query = viewer.playing || viewer.foggy || !pose ? '' : `why?${new URLSearchParams({agent: pose.who.name, tick: String(frame.tick), not, edition: `${viewer.films}.${edition}`})}`;
    if (query === this.asked) return;
    this.asked = query;
    this.request.abort();
    const {signal} = this.request = new AbortController();
    byId('why').ariaBusy = 'true';
    if (!query) return this.show(null);
    try {
      await new Promise(resolve => setTimeout(resolve, 60)); // for a scrub to settle
      const answer = await fetch(query, {signal});
      this.show(answer.ok ? await answer.json() : null);
    } catch {
      if (!signal.aborted) this.show(null);
    }
  }

  /** @param {?Account} report */
  show(report) {
    this.report = report;
    this.viewer.stale = true;
    Object.assign(byId('why'), {hidden: !report?.reasons && !report?.lines, ariaBusy: 'false'});
    setText(byId('question'), report?.not ? `Why not ${report.not}` : `Why ${report?.leader || 'nothing leads'}`);
    setText(byId('sensed'), report?.sensed ?? '');
    byId('lines').replaceChildren(...(report?.lines ?? []).map(line => element('p', '', line)));
    byId('reasons').replaceChildren(...(report?.reasons ?? []).map(reason => reasonTree(reason, 0)));
  }
}

/** @param {Reason} reason @param {number} depth @returns {HTMLElement} */
function reasonTree(reason, depth) {
  const remarks = [reason.is && `which is ${reason.is}`, reason.needs && `needs ${reason.needs}`, reason.note].filter(Boolean).join(', ');
  const line = [element('code', '', reason.signal), reason.value ? element('b', '', ` = ${reason.value}`) : '', remarks && `, ${remarks}`,
    reason.file ? element('small', '', ` ${reason.file.split('/').at(-1)}:${reason.line}`) : ''];
  if (!reason.because) return element('div', 'leaf', ...line);
  const branch = element('details', '', element('summary', '', ...line), ...reason.because.map(part => reasonTree(part, depth + 1)));
  branch.open = depth < 4;
  return branch;
}
