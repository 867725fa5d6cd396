'use strict';
// What is chosen and shown, and the controls that change it.

const MOST_DRAWN = {atFirst: 80, atAll: 400, aStep: 12};
const byId = id => document.getElementById(id);
const FILTERS = [
  {button: byId('only-pii'), test: dataset => dataset.pii, label: 'with PII'},
  {button: byId('only-drift'), test: dataset => dataset.drifts, label: 'drifting'},
];
const isPressed = ({button}) => button.getAttribute('aria-pressed') === 'true';
const showsAll = () => byId('depth').value === 'all';
let chosen;

function redraw() {
  // A catalog or schema is found by search and in the lists, and drawn only where lineage names it.
  const drawn = estate.datasets.filter(({kind, upstream, downstream}) =>
    !['catalog', 'schema'].includes(kind) || upstream.length + downstream.length > 0);
  const total = count(drawn.length, 'asset');
  if (showsAll()) {
    draw(drawn);
    byId('showing').textContent = `All ${total}`;
  } else {
    chosen ??= mostConnected();
    const {found, leftOut} = lineage(chosen, Number(byId('depth').value), MOST_DRAWN.aStep);
    draw([...found]);
    byId('showing').textContent = `${found.size} of ${total}, around ${chosen.name}`
      + (leftOut > 0 ? `; ${count(leftOut, 'more neighbour')} not drawn` : '');
  }
}

function mostConnected() {
  const links = dataset => dataset.upstream.length + dataset.downstream.length;
  return estate.datasets.reduce((best, dataset) => links(dataset) > links(best) ? dataset : best);
}

/** The address holds the choice, so that a view can be linked to and the back button works. */
function choose(dataset) {
  byId('results').hidden = true;
  location.hash = dataset ? new URLSearchParams({asset: dataset.id}) : '';
}

function show(viewChanged) {
  chosen = datasets.get(new URLSearchParams(location.hash.slice(1)).get('asset'));
  if (viewChanged || !showsAll()) {
    redraw();
  }
  highlight(chosen);
  byId('panel').replaceChildren(chosen ? datasetPanel(chosen) : overviewPanel());
  byId('panel').scrollTop = 0;
}

function showResults() {
  const pressed = FILTERS.filter(isPressed);
  const found = search(byId('search').value).filter(dataset => pressed.every(({test}) => test(dataset)));
  byId('results').replaceChildren(
    ...found.length > 0 ? entries(found.map(dataset => ({dataset}))) : [element('p', 'soft', 'Nothing matches.')]);
  byId('results').hidden = false;
}

function showHeaderAndLegend() {
  const when = (verb, time) => time ? `${verb} ${time.slice(0, 16).replace('T', ' ')} UTC` : `never ${verb}`;
  document.title = byId('title').textContent = `${estate.project} / ${estate.target}`;
  byId('read-at').textContent = `${when('pulled', estate.pulledAt)} · ${when('verified', estate.verifiedAt)}`;
  byId('legend').append(
    ...estate.classes.map(name => classBadge(name)),
    classBadge(undefined, 'no class'),
    ...marks({pii: true, drifts: true}),
    element('span', 'stroke declared', 'declared'),
    element('span', 'stroke observed', 'observed only'),
    element('span', 'stroke', 'both'));
}

for (const filter of FILTERS) {
  filter.button.textContent = `${estate.datasets.filter(filter.test).length.toLocaleString('en')} ${filter.label}`;
  filter.button.addEventListener('click', () => {
    filter.button.setAttribute('aria-pressed', !isPressed(filter));
    showResults();
  });
}
const unverified = estate.datasets.filter(dataset => dataset.unverified).length;
if (!estate.verifiedAt) {
  Object.assign(byId('only-drift'), {textContent: 'drift not checked', disabled: true});
} else if (unverified > 0) {
  byId('only-drift').append(`, ${unverified.toLocaleString('en')} not fully verified`);
}
byId('search').addEventListener('input', showResults);
byId('search').addEventListener('focus', showResults);
byId('search').addEventListener('keydown', ({key}) => {
  if (key === 'Enter') {
    byId('results').querySelector('button')?.click();
  } else if (key === 'Escape') {
    byId('results').hidden = true;
  }
});
document.addEventListener('pointerdown', ({target}) => {
  if (!target.closest('header')) {
    byId('results').hidden = true;
  }
});
byId('depth').addEventListener('change', () => show(true));
byId('fit').addEventListener('click', fit);
window.addEventListener('hashchange', () => show(false));
window.addEventListener('resize', fit);
cy.on('tap', ({target}) => {
  if (target !== cy) {
    choose(datasets.get(target.data('dataset')));
  } else if (showsAll()) {
    choose(undefined);
  }
});

byId('depth').disabled = estate.datasets.length === 0;
byId('depth').options[0].disabled = estate.datasets.length > MOST_DRAWN.atAll;
byId('depth').value = estate.datasets.length > MOST_DRAWN.atFirst ? '2' : 'all';
showHeaderAndLegend();
show(true);
