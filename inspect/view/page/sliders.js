/** Shows the parameters of the selected agent, or for the player or nobody those of the first that has some. @param {Live} live @param {Film} film */
function drawSliders(live, film) {
  const {selected, player} = live.viewer, name = film.last.poses[selected]?.who.name, tunings = live.status.tunings ?? [];
  const tuning = tunings.find(t => t.agents.includes(name)) ?? (selected < 0 || selected === player ? tunings[0] : null), box = byId('sliders');
  byId('tuning').hidden = !tuning;
  if (!tuning) return;
  byId('reset').hidden = !live.status.tuned;
  const others = tuning.agents.length - 1;
  setText(byId('tuned'), shorten(tuning.agents[0], 20) + (others ? ` and ${others} more` : ''));
  refill(box, [tuning.agents[0], tuning.params.map(p => [p.name, typeof p.value]), live.status.edition, live.viewer.films], () =>
    tuning.params.map(param => slider(param, value => live.send({agent: tuning.agents[0], param: param.name, value}))));
  if (live.sending) return;
  tuning.params.forEach((param, i) => { // another tab may have moved them, or the server have refused a value
    const shown = typeof param.value === 'boolean' ? {checked: param.value} : {value: shownValue(param)};
    const row = box.children[i];
    if (!row.contains(document.activeElement)) for (const input of row.querySelectorAll('input, select')) Object.assign(input, shown);
  });
}

/** Gives an angle in degrees. @param {number} x @param {string} [unit] */
function inShownUnit(x, unit) { return unit === 'angle' ? Number((x / Math.PI * 180).toPrecision(12)) : x; }

/** @param {Param} param */
function shownValue({value, unit}) { return typeof value === 'number' ? inShownUnit(value, unit) : value; }

/** Makes the control for a parameter. @param {Param} param @param {(value: Param['value']) => void} set */
function slider(param, set) {
  const {name, value, unit, choices} = param;
  const label = element('span', 'name', name, element('small', '', {time: ' s', angle: ' °'}[unit ?? ''] ?? ''));
  if (typeof value === 'boolean') {
    const box = Object.assign(element('input', ''), {type: 'checkbox', checked: value, onchange: () => set(box.checked)});
    return element('label', 'slider', label, box);
  }
  if (typeof value === 'string') {
    const list = element('select', '', ...(choices ?? []).map(choice => new Option(choice)));
    return element('label', 'slider', label, Object.assign(list, {value, onchange: () => set(list.value)}));
  }
  const ends = param.range?.map(end => inShownUnit(end, unit));
  const range = Object.assign(element('input', ''), {type: 'range', ariaLabel: name});
  const number = Object.assign(element('input', 'number'), {inputMode: 'decimal', value: String(shownValue(param)), ariaLabel: name});
  let before = number.value;
  /** Guesses the ends of a parameter that has no range. @param {number} value */
  const fit = value => {
    const reach = Math.abs(value) < 1 ? 1 : roundBelow(5 * Math.abs(value)), [min, max] = ends ?? [value < 0 ? -reach : 0, reach];
    Object.assign(range, {min, max, step: roundBelow((max - min) / (ends ? 200 : 100)), value});
  };
  /** @param {number} x */
  const send = x => set(unit === 'angle' ? `${x}deg` : x);
  fit(Number(before));
  range.oninput = () => send(Number(number.value = range.value));
  number.onfocus = () => before = number.value;
  number.onchange = () => {
    const typed = number.value.trim(), x = Number(typed || NaN);
    if (!Number.isFinite(x)) {
      mention(`${name} cannot be ${typed ? `"${shorten(typed, 30)}"` : 'empty'}; write a number, such as 1.5. It stays ${before}.`);
      return void (number.value = before);
    }
    fit(x);
    send(x);
  };
  return element('div', 'slider', label, range, number);
}
