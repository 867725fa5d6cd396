'use strict';
// The panel and the lists. Text reaches the page only as text nodes.

const MOST_LISTED = 100;

/** Children that are absent or false are left out. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.flat().filter(Boolean));
  return made;
}

function classBadge(name, label = name) {
  const badge = element('span', 'badge', label);
  const {fill, edge} = colourOf(name);
  Object.assign(badge.style, {background: fill, boxShadow: `inset 0 0 0 1px ${edge}`});
  return badge;
}

function marks(item) {
  return [item.pii && element('span', 'badge pii', 'PII'), item.drifts && element('span', 'badge drift', 'DRIFT')];
}

/** A button for each of the first links, each of which chooses its dataset. */
function entries(links) {
  const buttons = links.slice(0, MOST_LISTED).map(({dataset, evidence}) => {
    const button = element('button', 'entry line',
      element('span', 'grow', dataset.id), evidence && element('span', 'soft', evidence), marks(dataset));
    button.addEventListener('click', () => choose(dataset));
    return button;
  });
  const more = links.length - buttons.length;
  return more > 0 ? [...buttons, element('p', 'soft', `and ${more.toLocaleString('en')} more; search to find them`)] : buttons;
}

function facts(pairs) {
  return element('dl', '', pairs.filter(([, value]) => value)
    .flatMap(([name, value]) => [element('dt', '', name), element('dd', 'text', value)]));
}

function section(heading, items, total = items.length) {
  return total > 0 && element('section', '', element('h3', '', `${heading} · ${total.toLocaleString('en')}`), items);
}

function findingBox(finding) {
  return element('div', finding.drift ? 'finding drift' : 'finding',
    element('strong', '', finding.kind), ' ', [finding.table, finding.column, finding.field].filter(Boolean).join(' · '),
    finding.reason && element('div', '', finding.reason),
    finding.waiver && element('div', '', `Waived: ${finding.waiver}`),
    finding.expected && element('div', 'soft text', `Contract: ${finding.expected}`),
    finding.actual && element('div', 'soft text', `Catalog: ${finding.actual}`));
}

function columnRow(dataset, column) {
  const drifts = dataset.findings.some(({drift, column: name}) => drift && name?.toLowerCase() === column.name.toLowerCase());
  const origins = dataset.columnFlows
    .filter(flow => flow.toColumn === column.name)
    .map(flow => `${datasets.get(flow.from).name}.${flow.fromColumn}`);
  return element('div', column.nested ? 'column nested' : 'column',
    element('div', 'line',
      element('strong', 'mono', column.name), element('span', 'mono soft grow', column.type),
      column.key && element('span', 'badge', 'key'),
      column.class && classBadge(column.class), marks({pii: column.pii, drifts})),
    column.description && element('div', 'soft text', column.description.replaceAll('\n\n', '\n')),
    origins.length > 0 && element('div', 'soft', `← ${origins.join(', ')}`));
}

function datasetPanel(dataset) {
  return element('div', '',
    element('div', 'line', element('h2', 'grow', dataset.name), dataset.class && classBadge(dataset.class), marks(dataset)),
    element('div', 'mono soft', dataset.id),
    dataset.description && element('p', 'text', dataset.description),
    facts([
      ['Owner', dataset.owners], ['Domain', dataset.domain], ['Contract', dataset.contract ?? 'none'],
      ['In the catalog', dataset.live], ['Verified', dataset.verified], ['Reads', dataset.reads],
    ]),
    section('Findings', dataset.findings.map(findingBox)),
    section('Columns', dataset.columns.map(column => columnRow(dataset, column))),
    section('Upstream', entries(dataset.upstream), dataset.upstream.length),
    section('Downstream', entries(dataset.downstream), dataset.downstream.length));
}

function overviewPanel() {
  const list = (heading, test) => {
    const links = estate.datasets.filter(test).map(dataset => ({dataset}));
    return section(heading, entries(links), links.length);
  };
  return element('div', '',
    element('h2', '', estate.project),
    element('p', 'soft', estate.datasets.length > 0
      ? 'Choose a table to see its columns and follow its lineage.'
      : 'There is nothing here yet. Write a contract, or run "kiri catalog pull".'),
    list('Drift', dataset => dataset.drifts),
    section('Other findings', estate.strayFindings.slice(0, MOST_LISTED).map(findingBox), estate.strayFindings.length),
    estate.verifiedAt && list('Not fully verified', dataset => dataset.unverified),
    list('Personal data', dataset => dataset.pii),
    list('No contract', dataset => !dataset.contract && !dataset.kind));
}
