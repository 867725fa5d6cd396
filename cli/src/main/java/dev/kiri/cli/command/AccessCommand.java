package dev.kiri.cli.command;

import static java.util.Objects.requireNonNull;

import dev.kiri.cli.report.AccessText;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.access.AccessAnswer;
import dev.kiri.graph.access.AccessQuestions;
import dev.kiri.graph.check.BlindSpots;
import dev.kiri.graph.lineage.Lineage;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "access",
    description =
        "List who can read a table or column, and how. Exit code 3 if something is unknown or was not read.",
    footer = {
      "%nExamples:",
      "  kiri catalog access subscriber#email --users",
      "  kiri catalog access --principal analysts"
    })
final class AccessCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  FormatOptions output;

  @Parameters(
      paramLabel = "REF",
      arity = "0..1",
      description = "A URN, a name or a three-part name, with #column for a column.")
  @Nullable
  String typed;

  @Option(names = "--users", description = "List each user in place of their groups.")
  boolean users;

  @Option(
      names = "--principal",
      paramLabel = "NAME",
      description =
          "Only this user or group. Without REF, list the PII and restricted columns that it can read.")
  @Nullable
  String principal;

  @Override
  public Integer call() {
    if (principal == null ? typed == null : principal.isBlank()) {
      throw new UsageException("name a table or column, or a user or group with --principal");
    }
    try (OpenGraph open = graph.open(output.file)) {
      Lineage lineage = new Lineage(open.source().load());
      AccessQuestions questions = new AccessQuestions(
          lineage, new BlindSpots(lineage.estate(), open.source().config())::whyUnread);
      AccessAnswer answer = typed == null
          ? questions.whatIsReadBy(requireNonNull(principal), open.source().allowedReaders())
          : questions.whoReads(lineage.find(Reference.parse(typed)), users, principal);
      AccessText text = new AccessText(answer);
      output.write(text::write, answer);
      text.summarise(principal, graph.console());
      return answer.isComplete() ? ExitCodes.OK : ExitCodes.UNKNOWN;
    }
  }
}
