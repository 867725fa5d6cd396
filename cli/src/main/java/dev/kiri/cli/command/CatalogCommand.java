package dev.kiri.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "catalog",
    description = "Import contracts, look them up, and compare them with a live catalog.",
    subcommands = {
      ImportCommand.class,
      ListCommand.class,
      ShowCommand.class,
      SearchCommand.class,
      PushCommand.class,
      VerifyCommand.class,
      AdoptCommand.class,
      UndoCommand.class,
      PullCommand.class,
      LineageCommand.class,
      ImpactCommand.class
    },
    footer = {"%nExample:", "  kiri catalog verify --target prod"})
final class CatalogCommand {}
