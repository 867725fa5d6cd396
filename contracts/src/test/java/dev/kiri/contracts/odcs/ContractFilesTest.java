package dev.kiri.contracts.odcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.yaml.Documents;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractFilesTest {
  @TempDir
  Path root;

  @Test
  void listsContractsInOrderAndSkipsLeftovers() throws IOException {
    create(
        "contracts/b.YML",
        "contracts/a/z.json",
        "contracts/a.odcs.yaml",
        "contracts/README.md",
        "contracts/.git/x.yaml",
        "contracts/._a.yaml",
        "contracts/a.yaml~",
        "contracts/#a.yaml",
        "contracts/a_BACKUP_12.yaml",
        "contracts/kiri.yml",
        "other/c.yaml");

    assertThat(paths("contracts"))
        .containsExactly("contracts/a.odcs.yaml", "contracts/a/z.json", "contracts/b.YML");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      .                          | a.yaml d/b.yaml d/x/c/e.yml d/x/f.json
      a.yaml, ./a.yaml, d/x/c/   | a.yaml d/x/c/e.yml
      "*.yaml"                   | a.yaml
      "**/*.yaml"                | a.yaml d/b.yaml
      "d/**/*.{yaml,yml}"        | d/b.yaml d/x/c/e.yml
      d/*/c                      | d/x/c/e.yml
      """)
  void takesFoldersFilesAndGlobs(String entries, String found) throws IOException {
    create("a.yaml", "d/b.yaml", "d/x/c/e.yml", "d/x/f.json");

    assertThat(paths(entries)).containsExactly(found.split(" "));
  }

  @Test
  void followsLinksAndListsAFileOnceUnderItsOwnName() throws IOException {
    create("contracts/z.yaml", "elsewhere/b.yaml");
    Files.createSymbolicLink(root.resolve("contracts/a.yaml"), Path.of("z.yaml"));
    Files.createSymbolicLink(root.resolve("contracts/loop"), Path.of("."));
    Files.createSymbolicLink(root.resolve("contracts/more"), Path.of("../elsewhere"));

    assertThat(paths("contracts")).containsExactly("contracts/more/b.yaml", "contracts/z.yaml");
  }

  @Test
  void anAbsentDefaultFolderHoldsNoContracts() throws IOException {
    assertThat(paths("contracts")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "gone, does not exist",
    "gone/*.yaml, does not exist",
    "d/*.json, matches no",
    "d/notes.txt, matches no",
    "'\"d/[\"', neither a path nor a glob"
  })
  void refusesAnEntryThatNamesNothing(String entry, String message) throws IOException {
    create("d/notes.txt");

    assertThatThrownBy(() -> paths(entry))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("kiri.yml:2", message);
  }

  @Test
  void refusesALinkThatLeadsNowhere() throws IOException {
    Files.createSymbolicLink(root.resolve("contracts"), Path.of("gone"));

    assertThatThrownBy(() -> paths("contracts")).hasMessageContaining("leads nowhere");
  }

  @Test
  void refusesAFolderItCannotRead() throws IOException {
    create("contracts/closed/a.yaml");
    Path closed = root.resolve("contracts/closed");
    closed.toFile().setReadable(false);
    try {
      assumeFalse(Files.isReadable(closed), "this user may read anything");
      assertThatThrownBy(() -> paths("contracts")).hasMessageContaining("permission denied");
    } finally {
      closed.toFile().setReadable(true);
    }
  }

  @Test
  void readsAFileUnlessItIsTooLargeOrGone() throws IOException {
    create("contracts/a.yaml", "contracts/b.yaml", "contracts/c.yaml");
    try (RandomAccessFile large =
        new RandomAccessFile(root.resolve("contracts/b.yaml").toFile(), "rw")) {
      large.setLength(Documents.MAX_BYTES + 1L);
    }
    List<ContractFile> files = find("contracts");
    Files.delete(root.resolve("contracts/c.yaml"));

    assertThat(files.get(0).read()).asString(UTF_8).isEqualTo("contracts/a.yaml");
    assertThatThrownBy(files.get(1)::read)
        .hasMessage("contracts/b.yaml:1: the file is larger than 16 MB");
    assertThatThrownBy(files.get(2)::read)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no such file");
  }

  private void create(String... paths) throws IOException {
    for (String path : paths) {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), path);
    }
  }

  private List<ContractFile> find(String entries) throws IOException {
    Files.writeString(root.resolve(Project.FILE_NAME), "name: a\ncontracts: [" + entries + "]");
    return ContractFiles.find(Project.load(root, Map.of(), List.of(() -> "unity-oss")));
  }

  private List<String> paths(String entries) throws IOException {
    return find(entries).stream().map(ContractFile::path).toList();
  }
}
