/** The parts of a pose that each layer of the selected agent draws. @type {Record<string, (keyof Pose)[]>} */
const LAYER_PARTS = {view: ['view'], rays: ['rays'], cover: ['lit', 'cover', 'belief'], vectors: ['vectors'], queries: ['vectors']};

/** Greys the layers that would show nothing, and lists the marks that the map may have. @param {Viewer} viewer @param {Film} film */
function drawLegend(viewer, film) {
  const {scene} = film, parts = film.parts[viewer.selected];
  for (const [layer, drawn] of Object.entries(LAYER_PARTS)) inputById('show-' + layer).disabled = !drawn.some(part => parts?.has(part));
  inputById('show-ways').disabled = !film.parts.some(had => had.has('way'));
  /** @param {string} layer */
  const on = layer => viewer.shows(layer) && !inputById('show-' + layer).disabled;

  /** @type {[unknown, string, string, string?][]} whether it is there, its class, its meaning and its colour */
  const marks = [
    [on('view'), 'view', 'its field of view'],
    [on('rays'), 'ray', 'a ray, and its hit'],
    [on('cover'), 'shade', 'hidden from its enemy'],
    [on('cover') && parts?.has('litLow'), 'half-shade', 'hidden if crouching'],
    [on('cover'), 'occlusion', 'occlusion point'],
    [on('cover'), 'cover', 'chosen cover'],
    [on('cover'), 'belief', 'enemy last sensed'],
    [on('vectors'), 'arrow', 'wish with a share'],
    [on('vectors'), 'arrow idle', 'wish with none'],
    [on('ways'), 'way', 'planned way'],
    [on('trails'), 'trail', 'trail, by leader'],
    [true, 'shot', 'shot; red if hostile'],
    [true, 'foe', 'spiked: an enemy'],
    [true, 'dead', 'dead'],
    [scene.walls.some(wall => !opaque(wall)), 'low', 'low wall'],
    [scene.water.length, 'plain', 'water', ink('water')],
  ];
  for (const name of new Set(scene.fixtures?.map(fixture => fixture.name))) {
    marks.push([true, `fixture ${name}`, name === 'up' || name === 'down' ? `stairs ${name}` : name, fixtureColour(name)]);
  }
  for (const kind of film.items) marks.push([true, 'item', kind, film.tint(kind)]);
  const shown = marks.filter(([there]) => there);
  refill(byId('marks'), shown, () => shown.map(([, className, meaning, colour]) => {
    const sign = element('i', className);
    sign.style.setProperty('--colour', colour ?? '');
    return element('li', '', sign, meaning);
  }));
}
