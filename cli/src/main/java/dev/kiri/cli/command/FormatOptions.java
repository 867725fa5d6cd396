package dev.kiri.cli.command;

import dev.kiri.cli.report.Json;
import dev.kiri.executor.work.AtomicFiles;
import picocli.CommandLine.Option;

/** Where a look-up's data goes, and in which of its two forms. */
final class FormatOptions extends OutputOptions {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  boolean isJson() {
    return format == Format.JSON;
  }

  void write(AtomicFiles.Content text, Object json) {
    write(isJson() ? out -> Json.write(out, json) : text);
  }
}
