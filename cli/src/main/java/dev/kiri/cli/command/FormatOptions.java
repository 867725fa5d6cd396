package dev.kiri.cli.command;

import dev.kiri.cli.io.Output;
import dev.kiri.cli.report.Json;
import picocli.CommandLine.Option;

/** Chooses between a look-up's two forms. */
final class FormatOptions {
  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  Output.Content choose(Output.Content text, Json.Content json) {
    return format == Format.JSON ? out -> Json.write(out, json) : text;
  }
}
