package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.access.AccessAnswer;
import dev.kiri.planner.access.Visibility;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who can read what, for a terminal. */
public record AccessText(AccessAnswer answer) {
  private static final int MOST_GAPS = 10;

  public void write(Writer out) throws IOException {
    writeReaders(answer.readers(), out);
    if (!answer.maskedColumns().isEmpty()) {
      heading(
          "Masks may apply to these columns; ask for each with #column: "
              + String.join(", ", answer.maskedColumns()),
          out);
    }
    if (!answer.owners().isEmpty()) {
      heading("Owners and managers, who could grant themselves access:", out);
      TextTable owners = new TextTable();
      answer.owners().forEach(owner -> owners.add(owner.principal(), owner.inWords()));
      owners.writeTo(out);
    }
    writeOutlets("view", answer.views(), out);
    writeOutlets("copy", answer.copies(), out);
  }

  /** So that "none known" is not taken for "none". */
  public void summarise(@Nullable String principal, Console console) {
    String counts = Stream.of(Visibility.Sees.values())
        .map(sees ->
            answer.readers().stream().filter(reader -> reader.sees() == sees).count() + " "
                + sees.label())
        .collect(Collectors.joining(", "));
    console.say(
        answer.ref() == null
            ? "PII and restricted columns that %s can read: %s.".formatted(principal, counts)
            : "Readers of %s: %s.".formatted(answer.ref(), counts));
    answer.notRead().stream()
        .limit(MOST_GAPS)
        .forEach(gap -> console.say("Not read: %s%s (%s)"
            .formatted(
                gap.source(), gap.place().isEmpty() ? "" : " of " + gap.place(), gap.reason())));
    if (answer.notRead().size() > MOST_GAPS) {
      console.say("Not read: %d more, which --format json lists"
          .formatted(answer.notRead().size() - MOST_GAPS));
    }
    if (answer.lineageNotRead() != null) {
      console.say("There may be more views and copies (%s).".formatted(answer.lineageNotRead()));
    }
  }

  private void writeOutlets(String kind, List<AccessAnswer.Outlet> outlets, Writer out)
      throws IOException {
    for (AccessAnswer.Outlet outlet : outlets) {
      heading(
          "%s the %s %s%s:%s"
              .formatted(
                  outlet.certain() ? "Also through" : "It may also be read through",
                  kind,
                  outlet.ref(),
                  outlet.certain() ? "" : " (columns unknown)",
                  outlet.readers().isEmpty() ? " no known reader" : ""),
          out);
      writeReaders(outlet.readers(), out);
    }
  }

  private void writeReaders(List<AccessAnswer.Reader> readers, Writer out) throws IOException {
    boolean byColumn = answer.ref() == null;
    TextTable table = new TextTable(byColumn ? "COLUMN" : "READER", "SEES", "VIA");
    readers.forEach(reader ->
        table.add(byColumn ? reader.ref() : nameOf(reader), reader.sees().label(), howOf(reader)));
    table.writeUnlessEmpty(out);
  }

  private static String nameOf(AccessAnswer.Reader reader) {
    if (!reader.kind().equals("group")) {
      return reader.principal();
    }
    Integer users = reader.userCount();
    return "%s (%s)"
        .formatted(
            reader.principal(), users == null ? "members unknown" : Printable.count(users, "user"));
  }

  private static String howOf(AccessAnswer.Reader reader) {
    String perhaps = reader.sees() == Visibility.Sees.UNKNOWN ? "perhaps " : "";
    return Stream.of(
            reader.via().stream().map(AccessAnswer.Via::inWords),
            reader.masks().stream().map(mask -> perhaps + "masked by " + mask),
            reader.filters().stream().map(filter -> "rows may be filtered by " + filter),
            Stream.ofNullable(reader.reason()))
        .flatMap(part -> part)
        .collect(Collectors.joining("; "));
  }

  private static void heading(String text, Writer out) throws IOException {
    out.write("\n" + Printable.line(text) + "\n");
  }
}
