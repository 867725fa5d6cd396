package dev.kiri.cli.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Findings as JUnit XML: a suite for each owner and a case for each finding, skipped unless it
 * fails the run.
 */
public record JunitXml(CiReport report, XMLStreamWriter xml) {

  public static void write(CiReport report, Writer out) throws IOException {
    try {
      new JunitXml(report, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
          .writeSuites();
    } catch (XMLStreamException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private void writeSuites() throws XMLStreamException {
    Map<String, Map<String, Long>> outcomes = report
        .entries()
        .get()
        .collect(groupingBy(CiReport.Entry::group, groupingBy(JunitXml::outcomeOf, counting())));
    xml.writeStartDocument("UTF-8", "1.0");
    open("testsuites", "name", report.command() + " " + report.target());
    String owner = null;
    for (Iterator<CiReport.Entry> rest = report.entries().get().iterator(); rest.hasNext(); ) {
      CiReport.Entry entry = rest.next();
      if (!entry.group().equals(owner)) {
        if (owner != null) {
          close();
        }
        owner = entry.group();
        openSuite(owner, outcomes.getOrDefault(owner, Map.of()));
      }
      writeCase(entry);
    }
    if (owner == null) {
      // Many CI systems take a report without tests for a failure.
      openSuite(report.target(), Map.of("passed", 1L));
      open("testcase", "classname", report.target(), "name", report.success());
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

  private void writeCase(CiReport.Entry entry) throws XMLStreamException {
    Location at = entry.at();
    open(
        "testcase",
        "classname",
        entry.object(),
        "name",
        entry.rule() + " " + entry.subject(),
        "file",
        at.file(),
        "line",
        at.line());
    open(outcomeOf(entry), "type", entry.rule(), "message", entry.message());
    xml.writeCharacters(Printable.line(at + ": " + entry.message()));
    xml.writeEndElement();
    close();
  }

  private static String outcomeOf(CiReport.Entry entry) {
    return switch (entry.outcome()) {
      case PASSED -> "skipped";
      case FAILED -> "failure";
      case UNKNOWN -> "error";
    };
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
