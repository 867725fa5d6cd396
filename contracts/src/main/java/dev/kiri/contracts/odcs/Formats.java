package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells an ODCS 3 contract from older formats and from the other YAML that lives beside it. */
final class Formats {
  private static final List<String> KIND = List.of("DataContract");
  private static final Pattern VERSION = Pattern.compile("(?i)v?(\\d+)([.-].*)?");

  private Formats() {}

  /** True if the document is to be read. Otherwise a problem says why not. */
  static boolean accept(Field document, Problems problems) {
    if (document.keys().contains("dataContractSpecification")) {
      document
          .get("dataContractSpecification")
          .error(
              "this is a Data Contract Specification file, and kiri reads ODCS 3.x",
              "convert it to ODCS with 'datacontract export'");
      return false;
    }
    Field apiVersion = document.get("apiVersion");
    String version = peek(apiVersion);
    String major = major(version);
    boolean oldFields = document.get("quantumName").isPresent()
        || (hasKind(document) && document.get("dataset").isList());
    if ((major.equals("2") && hasKind(document)) || (oldFields && !major.equals("3"))) {
      apiVersion.error(
          "this is an ODCS 2.x contract, and kiri reads ODCS 3.x",
          "move it to version 3, where 'dataset' is 'schema' and 'columns' is 'properties'");
      return false;
    }
    if (!looksLikeContract(document)) {
      skip(document, problems);
      return false;
    }
    if (version.isEmpty()) {
      return acceptUnversioned(document);
    }
    if (!major.equals("3")) {
      apiVersion.error(
          "'apiVersion' is " + quote(version) + ", and kiri reads ODCS 3.x",
          "write an ODCS 3 contract with 'apiVersion: v3.1.0'; its own version goes in 'version'");
    }
    return major.equals("3");
  }

  private static boolean acceptUnversioned(Field document) {
    boolean read = hasKind(document)
        || document.get("schema").items().stream()
            .anyMatch(object -> object.get("properties").isPresent());
    document.warning(
        read
            ? "the contract has no 'apiVersion', and is read as ODCS 3.x"
            : "skipped: it has a 'schema', but no 'kind' or 'apiVersion'",
        "if it is a contract, add 'apiVersion: v3.1.0' and 'kind: DataContract'");
    return read;
  }

  private static void skip(Field document, Problems problems) {
    if (document.isList() && document.items().stream().anyMatch(Formats::looksLikeContract)) {
      document.error(
          "the file is a list of contracts",
          "give each its own file, or separate YAML documents with '---'");
    } else {
      problems.note(
          document.line(),
          "skipped: this is not a data contract",
          "if it is one, add 'apiVersion: v3.1.0' and 'kind: DataContract'");
    }
  }

  private static boolean looksLikeContract(Field document) {
    Field schema = document.get("schema");
    boolean version3 = major(peek(document.get("apiVersion"))).equals("3");
    return hasKind(document)
        || (version3 && (schema.isPresent() || !document.get("kind").isPresent()))
        || (schema.isList() && schema.items().stream().anyMatch(Field::isMap));
  }

  private static boolean hasKind(Field document) {
    return Suggestions.closest(peek(document.get("kind")), KIND).isPresent();
  }

  private static String major(String version) {
    Matcher matcher = VERSION.matcher(version);
    return matcher.matches() ? matcher.group(1) : "";
  }

  /** Another tool's file may hold anything under these keys, and that is no error. */
  private static String peek(Field field) {
    return field.isText() ? requireNonNullElse(field.text(), "") : "";
  }
}
