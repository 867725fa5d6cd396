package dev.kiri.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "catalog",
    description = "Import contracts, look them up, and compare them with a live catalog.",
    footer = {"%nExample:", "  kiri catalog verify --target prod"})
final class CatalogCommand {}
