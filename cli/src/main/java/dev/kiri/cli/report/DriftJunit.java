package dev.kiri.cli.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Findings as JUnit XML: a suite for each owner and a case for each finding, skipped unless its
 * kind fails the run.
 */
public record DriftJunit(DriftReport drift, XMLStreamWriter xml) {

  public static void write(DriftReport drift, Writer out) throws IOException {
    try {
      new DriftJunit(drift, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
          .writeSuites();
    } catch (XMLStreamException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private void writeSuites() throws XMLStreamException {
    Map<String, Map<String, Long>> outcomes = drift
        .items()
        .collect(groupingBy(
            item -> DriftReport.ownerOf(item.plan()),
            groupingBy(item -> outcomeOf(item.finding()), counting())));
    xml.writeStartDocument("UTF-8", "1.0");
    open("testsuites", "name", "kiri verify " + drift.target());
    String owner = null;
    for (ObjectPlan plan : drift.plans()) {
      if (!DriftReport.ownerOf(plan).equals(owner)) {
        if (owner != null) {
          close();
        }
        owner = DriftReport.ownerOf(plan);
        openSuite(owner, outcomes.getOrDefault(owner, Map.of()));
      }
      for (Finding finding : plan.findings()) {
        writeCase(plan, finding);
      }
    }
    if (owner == null) {
      // Many CI systems take a report without tests for a failure.
      openSuite(drift.target(), Map.of("passed", 1L));
      open(
          "testcase", "classname", drift.target(), "name", "the catalog agrees with the contracts");
      close();
    }
    close();
    close();
    xml.flush();
  }

  private void openSuite(String name, Map<String, Long> outcomes) throws XMLStreamException {
    open(
        "testsuite",
        "name",
        name,
        "tests",
        outcomes.values().stream().mapToLong(Long::longValue).sum(),
        "failures",
        outcomes.getOrDefault("failure", 0L),
        "errors",
        outcomes.getOrDefault("error", 0L),
        "skipped",
        outcomes.getOrDefault("skipped", 0L));
  }

  private void writeCase(ObjectPlan plan, Finding finding) throws XMLStreamException {
    Location at = drift.locate(finding);
    open(
        "testcase",
        "classname",
        plan.id(),
        "name",
        finding.kind().label() + " " + DriftReport.subjectOf(plan, finding),
        "file",
        at.file(),
        "line",
        at.line());
    open(outcomeOf(finding), "type", finding.kind().label(), "message", ChangeText.detail(finding));
    xml.writeCharacters(Printable.line(at + ": " + ChangeText.detail(finding)));
    xml.writeEndElement();
    close();
  }

  private String outcomeOf(Finding finding) {
    if (finding.kind() == Finding.Kind.UNREADABLE) {
      return "error";
    }
    return drift.fails(finding) ? "failure" : "skipped";
  }

  private void open(String element, Object... namesAndValues) throws XMLStreamException {
    xml.writeStartElement(element);
    for (int index = 0; index < namesAndValues.length; index += 2) {
      xml.writeAttribute(
          namesAndValues[index].toString(), Printable.line(namesAndValues[index + 1].toString()));
    }
  }

  private void close() throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }
}
