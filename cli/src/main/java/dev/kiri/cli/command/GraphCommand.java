package dev.kiri.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "graph",
    description =
        "Query, check and export the graph of contracts and pulled state. Only scan and copy reach a catalog.",
    footer = {"%nExample:", "  kiri catalog pull && kiri graph check"})
final class GraphCommand {}
