/** Shows the parameters of the selected agent, or else of the first that has some. @param {Live} live @param {Film} film */
function drawSliders(live, film) {
  const name = film.last.poses[live.viewer.selected]?.who.name, tunings = live.status.tunings ?? [];
  const tuning = tunings.find(t => t.agents.includes(name)) ?? tunings[0], box = byId('sliders');
  byId('tuning').hidden = !tuning;
  if (!tuning) return;
  byId('reset').hidden = !live.status.tuned;
  const others = tuning.agents.length - 1;
  setText(byId('tuned'), shorten(tuning.agents[0], 20) + (others ? ` and ${others} more` : ''));
  refill(box, [tuning.agents[0], tuning.params.map(p => [p.name, typeof p.value]), live.status.edition, live.viewer.films], () =>
    tuning.params.map(param => slider(param, value => live.send({agent: tuning.agents[0], param: param.name, value}))));
  if (live.sending || box.contains(document.activeElement)) return;
  tuning.params.forEach(({value}, i) => { // another tab may have moved them
    for (const input of box.children[i].querySelectorAll('input')) Object.assign(input, typeof value === 'boolean' ? {checked: value} : {value});
  });
}

/** A network declares no ranges, so a slider guesses one, and the box beside it takes any number. @param {Param} param @param {(value: number|boolean) => void} set */
function slider({name, value}, set) {
  const label = element('span', 'name', name);
  if (typeof value === 'boolean') {
    const box = Object.assign(element('input', ''), {type: 'checkbox', checked: value, onchange: () => set(box.checked)});
    return element('label', 'slider', label, box);
  }
  const range = Object.assign(element('input', ''), {type: 'range', ariaLabel: name});
  const number = Object.assign(element('input', ''), {type: 'number', step: 'any', value: String(value), ariaLabel: name});
  /** @param {number} value */
  const fit = value => {
    const max = Math.abs(value) < 1 ? 1 : roundBelow(5 * Math.abs(value));
    Object.assign(range, {min: value < 0 ? -max : 0, max, step: roundBelow(max / 100), value});
  };
  fit(value);
  range.oninput = () => set(Number(number.value = range.value));
  number.onchange = () => {
    if (!Number.isFinite(number.valueAsNumber)) return;
    fit(number.valueAsNumber);
    set(number.valueAsNumber);
  };
  return element('div', 'slider', label, range, number);
}
