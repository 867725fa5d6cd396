package dev.kiri.sandbox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A {@code gh} program that answers reads from files and records writes. */
final class FakeGitHub {
  static final String REPOSITORY = "acme/platform";

  private static final String GH = """
      set -eu
      here=$(dirname "$0")
      [ "$1" = api ]
      path=${2#repos/acme/platform/}
      case ${3-} in
        --method) printf '%s %s\\n' "$4" "$path" >>"$here/writes"; cp "$6" "$here/body" ;;
        *) cat "$here/$(printf %s "$path" | sed 's/[?&]per_page=100//; s#[/?&=]#_#g')" ;;
      esac
      """;

  private final Path folder;

  FakeGitHub(Path folder) throws IOException {
    this.folder = folder;
    Shell.writeProgram(folder.resolve("gh"), GH);
    Files.createFile(folder.resolve("writes"));
  }

  /** Pages follow each other, as {@code gh api --paginate} prints them. */
  void answer(String path, String... pages) throws IOException {
    Files.writeString(file(path), String.join("", pages));
  }

  void storeArtifact(int id, String plan) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(file("actions/artifacts/" + id + "/zip")))) {
      zip.putNextEntry(new ZipEntry("plan.ndjson"));
      zip.write(plan.getBytes(UTF_8));
    }
  }

  /** Each as "METHOD path". */
  List<String> writes() throws IOException {
    return Files.readAllLines(folder.resolve("writes"));
  }

  String lastComment() throws IOException {
    return JsonText.parse(Files.readString(folder.resolve("body")))
        .required("body")
        .asText();
  }

  Path file(String path) {
    return folder.resolve(path.replaceAll("[/?&=]", "_"));
  }
}
