'use strict';
// The data, indexed, and the questions that the page asks of it.

const estate = JSON.parse(document.getElementById('estate').textContent);
const datasets = new Map(estate.datasets.map(dataset => [dataset.id, dataset]));

for (const dataset of estate.datasets) {
  Object.assign(dataset, {upstream: [], downstream: [], columnFlows: []});
  dataset.words = [dataset.id, dataset.description, dataset.owners, dataset.domain, dataset.class]
    .concat(dataset.columns.map(column => column.name)).join(' ').toLowerCase();
}
for (const flow of estate.flows) {
  const from = datasets.get(flow.from);
  const to = datasets.get(flow.to);
  if (flow.toColumn) {
    to.columnFlows.push(flow);
  } else {
    from.downstream.push({dataset: to, evidence: flow.evidence});
    to.upstream.push({dataset: from, evidence: flow.evidence});
  }
}

/** The datasets that hold every word, those named by the query first. */
function search(query) {
  const typed = query.trim().toLowerCase();
  const words = typed.split(/\s+/);
  const rank = ({id, name}) =>
    name.toLowerCase() === typed || id.toLowerCase() === typed ? 0 : id.toLowerCase().includes(typed) ? 1 : 2;
  return estate.datasets
    .filter(dataset => words.every(word => dataset.words.includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}

/** What flows into and out of a dataset, nearest first, with at most `most` new datasets a step. */
function lineage(centre, steps, most) {
  const found = new Set([centre]);
  const leftOut = new Set();
  for (const direction of ['upstream', 'downstream']) {
    const seen = new Set([centre]);
    let frontier = [centre];
    for (let step = 0; step < steps && frontier.length > 0; step++) {
      const next = [...new Set(frontier.flatMap(dataset => dataset[direction].map(link => link.dataset)))]
        .filter(dataset => !seen.has(dataset));
      next.slice(most).forEach(dataset => leftOut.add(dataset));
      frontier = next.slice(0, most);
      frontier.forEach(dataset => seen.add(dataset));
    }
    seen.forEach(dataset => found.add(dataset));
  }
  return {found, leftOut: [...leftOut].filter(dataset => !found.has(dataset)).length};
}

const CLASS_COLOURS = [
  {fill: '#dcf3e4', edge: '#4fa872'},
  {fill: '#dceafc', edge: '#5b91d8'},
  {fill: '#fdeec6', edge: '#d6a021'},
  {fill: '#fddac9', edge: '#e07a48'},
];

/** From cool to warm along the project's list. A class outside the list ranks highest. */
function colourOf(name) {
  if (!name) {
    return {fill: '#ffffff', edge: '#b4bccb'};
  }
  const rank = estate.classes.findIndex(known => known.toLowerCase() === name.toLowerCase());
  const share = rank < 0 ? 1 : rank / Math.max(1, estate.classes.length - 1);
  return CLASS_COLOURS[Math.round(share * (CLASS_COLOURS.length - 1))];
}

function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
