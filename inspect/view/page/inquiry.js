/** Inquiry shows why the selected agent did what it did. A live page asks its server while paused; any other carries the answers. */
class Inquiry {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.not = {agent: -1, behavior: ''};
    /** @type {?Account} */
    this.account = null;
    /** @type {Reason[]} those that the account's answers refer to */
    this.nodes = [];
    this.excuse = ''; // for having no account
    this.asked = '';
    this.request = new AbortController();
    byId('dated').onclick = () => this.account && viewer.seek(this.account.tick);
  }

  /** The behavior that is asked about, unless that is the leader. */
  get subject() {
    const {agent, behavior} = this.not;
    return agent === this.viewer.selected && behavior !== this.account?.leader ? behavior : '';
  }

  /** Pauses, and asks why a behavior did not lead. Asked again, it goes back to the leader. @param {string} behavior */
  ask(behavior) {
    this.not = {agent: this.viewer.selected, behavior: behavior === this.subject ? '' : behavior};
    this.viewer.seek(this.viewer.tick);
    byId('why').animate({background: [ink('cover', 0.3), ink('paper')]}, 600);
  }

  /** @param {string} behavior */
  answer(behavior) { return this.account?.answers?.find(([name]) => name === behavior); }

  /** Gives a line on a behavior, if the account is of this very tick. @param {string} behavior @param {number} tick */
  outcome(behavior, tick) {
    const outcome = !this.viewer.playing && this.account?.tick === tick ? this.answer(behavior)?.[1] ?? '' : '';
    return outcome.replace(/^(leads|inactive)(: |$)/, '');
  }

  /** @param {Film} film */
  update(film) {
    const {viewer} = this, index = film.indexAt(viewer.tick), {tick, poses} = film.frames[index], pose = poses[viewer.selected];
    const wanted = Boolean(pose?.behaviors && !pose.dead && !pose.facts) && !viewer.foggy && !(viewer.live && viewer.playing);
    if (viewer.playing) this.not.behavior = '';
    if (viewer.live) {
      this.fetch(wanted ? `why?${new URLSearchParams({agent: pose.who.name, tick: String(tick), edition: `${viewer.films}.${viewer.live.status.edition}`})}` : '');
    } else {
      const next = film.frames[index + 1]?.poses[viewer.selected]; // the first tick comes too soon to be explained
      [this.account, this.nodes] = [pose?.why ?? (index === 0 && next?.leader === pose?.leader ? next?.why ?? null : null), film.nodes];
      this.excuse = 'The page holds no reasons for this agent at this time. To keep them, name it with --agent, or narrow the run with --from and --to.';
    }
    byId('why').hidden = !wanted;
    if (wanted) this.draw(film, tick, pose);
  }

  /** @param {string} query or nothing */
  async fetch(query) {
    if (query === this.asked) return;
    this.asked = query;
    this.request.abort();
    const {signal} = this.request = new AbortController();
    byId('why').ariaBusy = String(Boolean(query));
    if (!query) return void ([this.account, this.excuse] = [null, '']);
    await new Promise(resolve => setTimeout(resolve, 60)); // for a scrub to settle
    try {
      const answer = await fetch(query, {signal});
      ({account: this.account, nodes: this.nodes} = answer.ok ? await answer.json() : {account: null, nodes: []});
      this.excuse = answer.ok ? 'Only its activations are known, since its source is not.' : await answer.text();
    } catch {
      if (signal.aborted) return;
      [this.account, this.excuse] = [null, 'The server does not answer.'];
    }
    byId('why').ariaBusy = 'false';
    this.viewer.stale = true;
  }

  /** @param {Film} film @param {number} tick @param {Pose} pose */
  draw(film, tick, pose) {
    const {account, nodes, subject} = this, leader = account?.leader ?? pose.leader, number = this.answer(subject || leader)?.[2] ?? -1;
    const [gist, purpose, ...reasons] = nodes[number] ?? [account ? 'No behavior leads. Click one to ask why not.' : this.excuse, ''];
    setText(byId('question'), subject ? `Why not ${subject}` : `Why ${leader || 'nothing leads'}`);
    byId('dated').hidden = !account || Boolean(this.viewer.live) || account.tick <= tick + 1 && account.tick >= tick;
    setText(byId('dated'), `as of ${film.time(account?.tick ?? tick)}`);
    setText(byId('gist'), gist);
    setText(byId('purpose'), purpose);
    byId('grounds').hidden = !account;
    setText(byId('sensed'), account?.sensed ?? '');
    refill(byId('lines'), account?.lines, () => (account?.lines ?? []).map(line => element('p', '', line)));
    refill(byId('reasons'), [number, this.viewer.live && nodes], () => reasons.map(reason => reasonTree(nodes, reason, 0)));
  }
}

/** @param {Reason[]} nodes @param {number} number @param {number} depth @returns {HTMLElement} */
function reasonTree(nodes, number, depth) {
  const [text, place, ...because] = nodes[number], line = [element('code', '', text), element('small', '', ` ${place}`)];
  if (because.length === 0) return element('div', 'leaf', ...line);
  const branch = element('details', '', element('summary', '', ...line), ...because.map(part => reasonTree(nodes, part, depth + 1)));
  branch.open = depth < 3;
  return branch;
}
