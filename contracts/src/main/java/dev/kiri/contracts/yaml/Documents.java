package dev.kiri.contracts.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.contracts.FileErrors;
import dev.kiri.contracts.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Turns a file's bytes into its documents. No message quotes a value, which may be a secret. */
public final class Documents {
  public static final int MAX_BYTES = 16 * 1024 * 1024;
  public static final int MAX_DEPTH = 64;
  public static final int MAX_NODES = 1_000_000;

  private Documents() {}

  /** The documents that are not empty; none, and an error, if the file cannot be parsed. */
  public static List<Field> parse(String path, byte[] bytes, Problems problems) {
    TreeBuilder tree = new TreeBuilder(problems);
    try {
      checkSize(bytes.length);
      if (isJson(path)) {
        JsonSyntax.parse(decode(bytes), tree);
      } else {
        YamlSyntax.parse(decode(bytes), tree);
      }
    } catch (UnreadableFileException unreadable) {
      unreadable.reportTo(problems);
      return List.of();
    }
    return tree.documents().stream()
        .map(root -> new Field(path, root, problems))
        .filter(Field::isPresent)
        .toList();
  }

  /**
   * The bytes of a file of a known size.
   *
   * @throws InvalidInputException if it is too large or cannot be read
   */
  public static byte[] load(String path, Path file, long size) {
    Problems problems = new Problems(path);
    try {
      checkSize(size);
      return Files.readAllBytes(file);
    } catch (UnreadableFileException tooLarge) {
      tooLarge.reportTo(problems);
    } catch (IOException e) {
      problems.error(
          1, "the file cannot be read: " + FileErrors.describe(e), "check it and its permissions");
    }
    throw new InvalidInputException(problems.toList());
  }

  /** A key for a message, cut where a value may have run into it, as in {@code token:abc}. */
  public static String quoteKey(String key) {
    return Problems.quote(key.replaceFirst("(?s)([\\s:=]).+", "$1..."));
  }

  private static void checkSize(long size) {
    if (size > MAX_BYTES) {
      throw new UnreadableFileException(
          1, "the file is larger than 16 MB", "split it into several files");
    }
  }

  static boolean isJson(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".json");
  }

  /** The one that {@link #decode} reads them in. */
  static Charset charsetOf(byte[] bytes) {
    try (UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.skip(1);
      return Charset.forName(reader.getEncoding());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text with any byte order mark, which is part of the first line to Git. */
  public static String decodeWhole(byte[] bytes) {
    return new String(bytes, charsetOf(bytes));
  }

  /** The text, without a byte order mark. */
  public static String decode(byte[] bytes) {
    StringWriter text = new StringWriter(bytes.length);
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (CharacterCodingException e) {
      String lossy = new String(bytes, UTF_8);
      long line = lossy.substring(0, lossy.indexOf(0xFFFD) + 1).lines().count();
      throw new UnreadableFileException(
          (int) Math.max(1, line), "the file is not UTF-8 or UTF-16 text", "save it as UTF-8");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
