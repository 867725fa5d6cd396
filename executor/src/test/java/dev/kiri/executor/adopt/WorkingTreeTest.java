package dev.kiri.executor.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.editing.EditOutcome;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.work.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WorkingTreeTest extends EngineScenario {
  private static final String CONTRACT =
      "apiVersion: v3.1.0\nkind: DataContract\nschema:\n  - name: t\n    description: Old";

  private final List<String> diffs = new ArrayList<>();

  @Test
  void aDryRunGivesADiffAndWritesNothing() {
    write("t.yaml", CONTRACT);
    WorkingTree tree = new WorkingTree(project(), false, diffs::add);

    tree.edit(List.of(newDescription()));
    tree.create(root.resolve("new.yaml"), "a\n");

    assertThat(diffs).containsExactly("""
        --- a/t.yaml
        +++ b/t.yaml
        @@ -2,4 +2,4 @@
         kind: DataContract
         schema:
           - name: t
        -    description: Old
        \\ No newline at end of file
        +    description: New
        \\ No newline at end of file
        """, "--- /dev/null\n+++ b/new.yaml\n@@ -0,0 +1,1 @@\n+a\n");
    assertThat(root.resolve("t.yaml")).hasContent(CONTRACT);
    assertThat(root.resolve("new.yaml")).doesNotExist();
  }

  @Test
  void aDiffKeepsTheByteOrderMarkAndLineEndsThatGitCompares() {
    write(
        "t.yaml",
        "\uFEFF"
            + CONTRACT
                .replace("\n", "\r\n")
                .replace(
                    "schema:\r\n  - name: t\r\n    description: Old",
                    "\r\nschema: [{name: t, description: Old}]\r\n"));

    new WorkingTree(project(), false, diffs::add).edit(List.of(newDescription()));

    assertThat(diffs)
        .singleElement()
        .asString()
        .contains("@@\n \uFEFFapiVersion: v3.1.0\r\n", "description: New}]\r\n");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkStaysALinkAndItsFileKeepsItsPermissions() throws IOException {
    write("real.yaml", CONTRACT);
    Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("rwxr-----");
    Path real = Files.setPosixFilePermissions(root.resolve("real.yaml"), permissions);
    Path link = Files.createSymbolicLink(root.resolve("t.yaml"), real);

    new WorkingTree(project(), false, null).edit(List.of(newDescription()));

    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent(CONTRACT.replace("Old", "New"));
    assertThat(Files.getPosixFilePermissions(real)).isEqualTo(permissions);
  }

  @Test
  void aFileThatWasSavedSinceTheImportIsLeftAlone() {
    write("t.yaml", "# saved just now\n" + CONTRACT);

    List<EditOutcome> outcomes =
        new WorkingTree(project(), false, null).edit(List.of(newDescription()));

    assertThat(outcomes)
        .extracting(EditOutcome::reason)
        .containsExactly("the file has changed since kiri read it");
    assertThat(root.resolve("t.yaml")).content().endsWith("Old");
  }

  @Test
  void aFileThatWasSavedDuringTheEditIsNotReplaced() throws IOException {
    Path file = Files.writeString(root.resolve("t.yaml"), "saved");

    assertThat(AtomicFiles.replace(file, "read".getBytes(UTF_8), "edited".getBytes(UTF_8)))
        .isFalse();
    assertThat(file).hasContent("saved");
  }

  private static AssetEdit newDescription() {
    Asset asset = new ContractReader(Governance.DEFAULT, Map.of())
        .read("t.yaml", CONTRACT.getBytes(UTF_8))
        .assets()
        .get(0);
    return new AssetEdit(
        asset.header(),
        new ContractEdit.SetDescription(
            null, List.of(), new Description("New", new TreeMap<>(), 0)));
  }
}
