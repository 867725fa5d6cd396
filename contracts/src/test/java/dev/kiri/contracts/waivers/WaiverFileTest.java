package dev.kiri.contracts.waivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaiverFileTest {
  private static final List<String> FINDINGS = List.of("pii-leak", "stale");
  private static final Waiver ADDED = Waiver.of("stale", "a.b.c#d", "Known at the start");
  private static final String BLOCK =
      "- finding: stale\n  object: a.b.c#d\n  reason: Known at the start\n";
  private static final String OLD = "- {finding: stale, object: t, reason: 😀}";

  @Test
  void readsAWaiverThatAppliesUpToAndOnItsLastDay() {
    Waiver waiver = read("""
        - finding: PII-Leak              # a check
          object: acme.gold.revenue#n    # any reference
          reason: A count, not an address
          until: 2027-06-30
        """).get(0);

    assertThat(waiver)
        .isEqualTo(new Waiver(
            "pii-leak",
            "acme.gold.revenue#n",
            "A count, not an address",
            "2027-06-30",
            new Location("waivers.yml", 1)));
    assertThat(waiver.appliesOn("2027-06-30")).isTrue();
    assertThat(waiver.appliesOn("2027-07-01")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "- {finding: pii-leek, object: t}|did you mean 'pii-leak'?",
        "- {finding: stale, object: t, reasn: r}|did you mean 'reason'?",
        "- {finding: stale, object: t, reason: ' '}|has no 'reason'",
        "- {finding: stale, reason: r}|has no 'object'",
        "- {finding: Unreadable, object: t, reason: r}|cannot be waived",
        "- {finding: stale, object: 't#', reason: r}|each side of '#'",
        "- {finding: stale, object: t, reason: r, until: 2027-02-30}|YYYY-MM-DD",
        "- {finding: stale, object: t, reason: r, until: ''}|YYYY-MM-DD",
        "- {finding: stale, object: *.gold.*, reason: r}|quote",
        "- stale|is no waiver",
        "waivers: []|must be a list"
      })
  void aFaultyEntryIsAnErrorThatSaysWhatToDo(String text, String said) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOfSatisfying(
            InvalidInputException.class,
            invalid -> assertThat(invalid.problems())
                .anyMatch(problem -> (problem.cause() + problem.fix()).contains(said)));
  }

  @Test
  void appendsAfterWhateverIsThere() {
    assertThat(append("")).isEqualTo(BLOCK);
    assertThat(append("# none yet")).isEqualTo("# none yet\n" + BLOCK);
    assertThat(append("[]\n")).isEqualTo(BLOCK);
    assertThat(append("# ours\n[] # none\n")).isEqualTo("# ours\n # none\n" + BLOCK);
    assertThat(append("---\n")).isEqualTo("---\n" + BLOCK);
    assertThat(append(OLD)).isEqualTo(OLD + "\n" + BLOCK);
    assertThat(append("\uFEFF" + OLD + "\n")).isEqualTo("\uFEFF" + OLD + "\n" + BLOCK);
    assertThat(append("\uFEFF[]\n")).isEqualTo("\uFEFF\n" + BLOCK);
    assertThat(append(OLD + "\r\n")).isEqualTo(OLD + "\r\n" + BLOCK.replace("\n", "\r\n"));
    assertThat(append("  " + OLD + "\n")).isEqualTo("  " + OLD + "\n" + BLOCK.indent(2));
    assertThat(append("---\n" + OLD + "\n...\n")).isEqualTo("---\n" + OLD + "\n" + BLOCK + "...\n");
  }

  @Test
  void addsToAListInBrackets() {
    String old = "[" + OLD.substring(2);

    String text = append(old + ", ] # end\n");

    assertThat(text).startsWith(old).endsWith(", ] # end\n");
    assertThat(read(text)).extracting(Waiver::object).containsExactly("t", "a.b.c#d");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"*", "null", "2027-01-01", "a: b # c", "say \"$1\\\"", "two\nlines", "- é\u0085x"})
  void anyTextReadsBackAsItWasGiven(String text) {
    String file = WaiverAppender.append(new byte[0], List.of(Waiver.of("stale", text, text)));

    assertThat(read(file)).containsExactly(Waiver.of("stale", text, text));
  }

  @Test
  void onlyTheFileBesideTheSettingsIsNoContract(@TempDir Path root) throws IOException {
    Files.writeString(root.resolve("kiri.yml"), "{name: shop, contracts: ['.']}");
    Files.writeString(root.resolve("waivers.yml"), OLD);
    Files.writeString(Files.createDirectory(root.resolve("legal")).resolve("waivers.yml"), "");
    Project project = Project.load(root, Map.of(), List.of());

    assertThat(ContractFiles.find(project))
        .extracting(ContractFile::path)
        .containsExactly("legal/waivers.yml");
    assertThat(ContractFiles.wouldTakeIn(project, root)).rejects(root.resolve("waivers.yml"));
  }

  private static String append(String text) {
    return WaiverAppender.append(text.getBytes(UTF_8), List.of(ADDED));
  }

  private static List<Waiver> read(String text) {
    return WaiverFile.read(text.getBytes(UTF_8), FINDINGS);
  }
}
