package dev.kiri.cli.command;

/** The formats of a look-up. */
enum Format {
  TEXT,
  JSON
}
