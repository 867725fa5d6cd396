package dev.kiri.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "graph",
    description =
        "Query, check and export the graph of contracts and pulled state. Needs no catalog.",
    subcommands = {QueryCommand.class, CheckCommand.class, ExportCommand.class},
    footer = {"%nExample:", "  kiri catalog pull && kiri graph check"})
final class GraphCommand {}
