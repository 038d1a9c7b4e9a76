/** Fills the panel beside the map with the selected agent. @param {Viewer} viewer @param {Film} film */
function drawPanel(viewer, film) {
  const frame = film.at(viewer.tick), pose = frame.poses[viewer.selected], list = inputById('agent');
  refill(list, [film.last.poses.length, viewer.films], () =>
    [new Option('No agent', '-1'), ...film.last.poses.map((p, id) => new Option(shorten(p.who.name, 60), String(id)))]);
  if (list.value !== String(viewer.selected)) list.value = String(viewer.selected);
  const secret = viewer.secret(viewer.selected);
  byId('details').hidden = !pose || secret;
  byId('hint').hidden = !byId('details').hidden;
  setText(byId('hint'), pose ? 'Pause, or press V, to see what it senses and wants.' : 'Click an agent to see what it senses and wants.');
  if (!pose || secret) return;

  const {kind, maxHealth} = pose.who, [hits, shots] = pose.score;
  setText(byId('kind'), kind);
  setText(byId('health'), pose.dead ? 'dead' : maxHealth ? `health ${Math.ceil(pose.health)} of ${maxHealth}` : 'cannot be killed');
  setText(byId('score'), shots ? `${hits} of ${shots} shots hit` : '');

  const enemy = frame.poses[pose.enemy]?.who.name;
  const states = [enemy && `${pose.sees ? 'sees' : 'cannot see'} ${enemy}`, pose.hidden && 'hidden', ...pose.actions ?? []];
  refill(byId('states'), states, () => states.flatMap(state => state ? element('span', 'chip', state) : []));
  drawBars(viewer, film, pose);
  refill(byId('facts'), pose.facts, () => (pose.facts ?? []).flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value || 'none')]));
  byId('decision').hidden = !pose.notes;
  refill(byId('notes'), pose.notes, () => (pose.notes ?? []).map(note => element('li', '', note)));
}

/** Shows each behavior's activation, and its share of the move. @param {Viewer} viewer @param {Film} film @param {Pose} pose */
function drawBars(viewer, film, pose) {
  const bars = byId('bars'), names = pose.behaviors ?? [];
  refill(bars, [names, viewer.films], () => names.map(name => {
    const row = element(viewer.live ? 'button' : 'div', 'bar',
      element('span', 'name', name), element('span', 'track', element('i', '')), element('span', 'level'), element('span', 'share'), element('span', 'outcome'));
    row.style.setProperty('--colour', film.colour(name));
    row.title = viewer.live ? `Why not ${name}?` : name;
    row.onclick = () => viewer.live?.inquiry.ask(name);
    return row;
  }));
  names.forEach((name, i) => {
    const row = /** @type {HTMLElement} */ (bars.children[i]), level = pose.levels?.[i] ?? 0;
    row.classList.toggle('leads', name === pose.leader);
    row.classList.toggle('inactive', level === 0);
    row.style.setProperty('--level', `${level}%`);
    setText(row.children[2], (level / 100).toFixed(2));
    setText(row.children[3], pose.vectors?.[3 * i + 2] ? `${pose.vectors[3 * i + 2]}%` : '');
    setText(row.children[4], viewer.live?.inquiry.outcome(name) ?? '');
  });
}
