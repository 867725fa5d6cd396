package dev.kiri.cli.command;

import dev.kiri.cli.report.Json;
import dev.kiri.executor.work.AtomicFiles;
import picocli.CommandLine.Option;

/** Chooses between a look-up's two forms. */
final class FormatOptions {
  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  AtomicFiles.Content choose(AtomicFiles.Content text, Json.Content json) {
    return format == Format.JSON ? out -> Json.write(out, json) : text;
  }
}
