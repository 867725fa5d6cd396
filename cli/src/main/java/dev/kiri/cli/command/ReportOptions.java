package dev.kiri.cli.command;

import picocli.CommandLine.Option;

/** Where the findings of a gate go, and in which form. */
final class ReportOptions extends OutputOptions {
  enum Report {
    TEXT,
    JSON,
    MARKDOWN,
    JUNIT,
    SARIF
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), json, markdown, junit or sarif.")
  Report format = Report.TEXT;
}
