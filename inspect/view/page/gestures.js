/** A click selects, a drag pans, and the wheel or a pinch zooms. @param {Viewer} viewer */
function bindMap(viewer) {
  const map = byId('map'), {camera} = viewer.stage;
  /** @type {Map<number, Point>} where each pointer that is down last was */
  const down = new Map();
  let travel = 0;
  map.onpointerdown = event => {
    map.setPointerCapture(event.pointerId);
    travel = down.size ? Infinity : 0;
    if (!viewer.steering) down.set(event.pointerId, [event.offsetX, event.offsetY]);
  };
  map.onpointermove = event => {
    const was = down.get(event.pointerId), at = [event.offsetX, event.offsetY], other = [...down.values()].find(point => point !== was);
    if (!was) return;
    down.set(event.pointerId, at);
    if ((travel += distance(was, at)) <= 4) return;
    camera.pan((was[0] - at[0]) / down.size, (was[1] - at[1]) / down.size);
    if (other) camera.magnify(Math.max(distance(at, other), 1) / Math.max(distance(was, other), 1), between(at, other, 0.5));
    else inputById('show-follow').checked = false;
    viewer.stale = true;
  };
  map.onpointerup = event => {
    if (down.delete(event.pointerId) && travel <= 4 && viewer.film) viewer.select(viewer.stage.pick(viewer.film.at(viewer.tick), [event.offsetX, event.offsetY]));
  };
  map.onpointercancel = event => down.delete(event.pointerId);
  map.addEventListener('wheel', event => {
    event.preventDefault();
    camera.magnify(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 500), [event.offsetX, event.offsetY]);
    viewer.stale = true;
  }, {passive: false});
}

/** A click on a name selects. Elsewhere a click or a drag seeks. @param {Viewer} viewer */
function bindTimeline(viewer) {
  const canvas = byId('timeline'), {timeline} = viewer;
  canvas.onclick = event => event.offsetX < NAME_WIDTH && !seeking && viewer.select(timeline.agentAt(event.offsetY) ?? viewer.selected);
  let seeking = false;
  canvas.onpointerdown = event => {
    if (!(seeking = event.offsetX >= NAME_WIDTH)) return;
    canvas.setPointerCapture(event.pointerId);
    viewer.seek(timeline.tickAt(event.offsetX));
  };
  canvas.onpointermove = event => {
    const tick = timeline.tickAt(event.offsetX), pose = viewer.film?.at(tick).poses[timeline.agentAt(event.offsetY) ?? -1];
    if (seeking && canvas.hasPointerCapture(event.pointerId)) viewer.seek(tick);
    canvas.title = !pose ? '' : event.offsetX < NAME_WIDTH ? pose.who.name : `${pose.who.name}: ${pose.leader || 'nothing'}`;
  };
  byId('lanes').onscroll = () => viewer.stale = true;
}
