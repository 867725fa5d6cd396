package dev.kiri.cli.command;

import dev.kiri.cli.report.Json;
import dev.kiri.executor.work.AtomicFiles;
import picocli.CommandLine.Option;

/** Chooses between a look-up's two forms. */
final class FormatOptions {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  boolean isJson() {
    return format == Format.JSON;
  }

  AtomicFiles.Content choose(AtomicFiles.Content text, Object json) {
    return isJson() ? out -> Json.write(out, json) : text;
  }
}
