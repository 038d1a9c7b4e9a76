/** Fills the panel beside the map with the selected agent. @param {Viewer} viewer @param {Film} film */
function drawPanel(viewer, film) {
  const frame = film.at(viewer.tick), pose = frame.poses[viewer.selected], list = inputById('agent');
  refill(list, [film.last.poses.length, viewer.films], () =>
    [new Option('No agent', '-1'), ...film.last.poses.map((_, id) => new Option(film.label(id, 36), String(id)))]);
  if (list.value !== String(viewer.selected)) list.value = String(viewer.selected);
  const secret = viewer.secret(viewer.selected);
  byId('details').hidden = byId('mind').hidden = !pose || secret;
  byId('hint').hidden = !byId('details').hidden;
  setText(byId('hint'), pose ? 'Pause, or press V, to see what it senses and wants.' : 'Click an agent to see what it senses and wants.');
  if (!pose || secret) return;

  const {kind, maxHealth} = pose.who, [hits, shots] = pose.score;
  setText(byId('kind'), kind);
  setText(byId('health'), isItem(pose) ? '' : pose.dead ? 'dead' : maxHealth ? `health ${Math.ceil(pose.health)} of ${maxHealth}` : 'cannot be killed');
  setText(byId('score'), shots ? `${hits} of ${shots} shots hit` : '');

  const states = [pose.enemy >= 0 && `${pose.sees ? 'sees' : 'cannot see'} ${film.label(pose.enemy, 22)}`, pose.hidden && 'hidden', ...pose.actions ?? []];
  refill(byId('states'), states, () => states.flatMap((state, i) => state ? Object.assign(element('span', i ? 'chip' : 'chip name', state), {title: state}) : []));
  byId('behaviors').hidden = !pose.behaviors;
  drawBars(viewer, film, pose);
  refill(byId('facts'), pose.facts, () => (pose.facts ?? []).flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value || 'none')]));
  byId('decision').hidden = !pose.notes;
  refill(byId('notes'), pose.notes, () => (pose.notes ?? []).map(note => element('li', '', note)));
}

/** Shows each behavior's activation, and its share of the move. @param {Viewer} viewer @param {Film} film @param {Pose} pose */
function drawBars(viewer, film, pose) {
  const bars = byId('bars'), names = pose.behaviors ?? [];
  refill(bars, [names, viewer.films], () => names.map(name => {
    const row = element('button', 'bar',
      element('span', 'name', shorten(name, 18)), element('span', 'track', element('i', '')), element('span', 'level'), element('span', 'share'), element('span', 'outcome'));
    row.style.setProperty('--colour', film.colour(name));
    row.title = `Why not ${name}?`;
    row.onclick = () => viewer.inquiry.ask(name);
    return row;
  }));
  names.forEach((name, i) => {
    const row = /** @type {HTMLElement} */ (bars.children[i]), level = pose.levels?.[i] ?? 0;
    const shut = Boolean(pose.shutOut?.includes(name)), share = pose.vectors?.[3 * i + 2];
    row.classList.toggle('leads', name === pose.leader);
    row.classList.toggle('inactive', level === 0);
    row.classList.toggle('shut', shut);
    row.ariaPressed = String(name === viewer.inquiry.subject);
    row.style.setProperty('--level', `${level}%`);
    setText(row.children[2], (level / 100).toFixed(2));
    setText(row.children[3], shut ? 'shut out' : level > 0 && share !== undefined ? `${share}%` : '');
    setText(row.children[4], viewer.inquiry.outcome(name, film.at(viewer.tick).tick));
  });
}
