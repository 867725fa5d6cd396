package dev.kiri.contracts.odcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Problems;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What another tool's properties and tags say about a table or column, read as a contract's own
 * would be.
 *
 * @param deniesPii whether one of the properties says that there is none
 * @param piiColumns the names in a list such as {@code pii_columns}, in lower case
 * @param tags sorted by key
 */
public record ForeignMarks(
    @Nullable Stated classification,
    @Nullable Pii pii,
    boolean deniesPii,
    Set<String> piiColumns,
    @Nullable Stated owner,
    List<Tag> tags) {
  private static final ForeignMarks NONE =
      new ForeignMarks(null, null, false, Set.of(), null, List.of());

  /**
   * Leaves out what would be an error in a contract. The consumer is told of that, and of each mark
   * that cannot be read.
   */
  public static ForeignMarks read(
      JsonNode properties, List<String> tags, Governance governance, Consumer<String> remarks) {
    if (properties.isEmpty() && tags.isEmpty()) {
      return NONE;
    }
    Problems problems = new Problems("");
    ForeignMarks marks = Documents.parse(".json", asElement(properties, tags), problems).stream()
        .map(field -> read(new Element(field, Level.TABLE, new Spelling()), governance, problems))
        .findFirst()
        .orElse(NONE);
    for (Problem problem : problems.toList()) {
      if (problem.fails(false)) {
        remarks.accept(problem.cause() + "; it is left out");
      } else if (problem.cause().contains(" looks like ")) {
        remarks.accept(problem.cause());
      }
    }
    return marks;
  }

  private static ForeignMarks read(Element element, Governance governance, Problems problems) {
    Classifier classifier = new Classifier(governance);
    int earlier = errorsIn(problems);
    Stated classification = classifier.declared(element, problems);
    return new ForeignMarks(
        errorsIn(problems) > earlier ? null : classification,
        new PiiEvidence(classifier.marks(), problems).add(element).verdict(),
        element.statements().stream()
            .anyMatch(statement -> classifier.marks().denies(statement.key(), statement.text())),
        element.piiColumnLines().keySet(),
        Owners.declared(element),
        Tags.merge(element.tags()));
  }

  /** What several statements about one thing say together. It is the most protective of them. */
  public static ForeignMarks together(List<ForeignMarks> all, Governance governance) {
    Classifier classifier = new Classifier(governance);
    PiiEvidence evidence = new PiiEvidence(classifier.marks(), new Problems(""));
    Stated classification = null;
    List<Tag> tags = List.of();
    for (ForeignMarks marks : all) {
      classification = classifier.higher(classification, marks.classification);
      evidence.add(marks.pii);
      tags = Tags.over(tags, marks.tags);
    }
    Pii pii = evidence.verdict();
    return new ForeignMarks(
        classification,
        pii,
        pii == null && !all.isEmpty() && all.get(0).deniesPii,
        all.stream().flatMap(marks -> marks.piiColumns.stream()).collect(Collectors.toSet()),
        all.stream()
            .flatMap(marks -> Stream.ofNullable(marks.owner))
            .findFirst()
            .orElse(null),
        Tags.consistentWith(pii, tags, classifier.marks()));
  }

  private static int errorsIn(Problems problems) {
    return (int)
        problems.toList().stream().filter(problem -> problem.fails(false)).count();
  }

  private static byte[] asElement(JsonNode properties, List<String> tags) {
    ObjectNode element = JsonNodeFactory.instance.objectNode();
    ArrayNode custom = element.putArray("customProperties");
    properties.forEachEntry(
        (name, value) -> custom.addObject().put("property", name).set("value", value));
    tags.forEach(element.putArray("tags")::add);
    return element.toString().getBytes(UTF_8);
  }
}
