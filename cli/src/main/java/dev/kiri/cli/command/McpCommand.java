package dev.kiri.cli.command;

import dev.kiri.cli.mcp.StdioServer;
import dev.kiri.cli.mcp.ToolAnswers;
import dev.kiri.cli.run.ExitCodes;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "mcp",
    description =
        "Serve the look-ups to an assistant, over MCP on standard input and output. Read-only.",
    footer = {"%nExample:", "  kiri mcp --project governance --target prod"})
final class McpCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Override
  public Integer call() throws InterruptedException {
    // A project that cannot be opened should stop the server where its user sees why.
    graph.open().close();
    OutputStream protocol = new FileOutputStream(FileDescriptor.out);
    // A library that prints would break the protocol.
    System.setOut(System.err);
    StdioServer.serve(
        new ToolAnswers(graph::open),
        RootCommand.Version.number(),
        System.in,
        protocol,
        graph.console()::warn);
    return ExitCodes.OK;
  }
}
