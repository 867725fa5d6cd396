package dev.kiri.executor;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a plan or receipt file lists, by table. Its requests are not read: none is ever
 * taken from a file.
 */
public final class PlanFile implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** One table's changes in file order, without those of skipped calls. */
  public record Entry(TableName table, @Nullable String sourceUrn, List<Change> changes) {}

  private final String name;
  private final Spool<TableName, Entry> entries = new Spool<>(Entry.class);
  private final Set<PlanWriter> origins = new HashSet<>();
  private final Set<String> replacedMarks = new HashSet<>();
  private boolean allHaveStatus = true;

  private PlanFile(String name) {
    this.name = name;
  }

  /**
   * The name is how messages call the file. Throws {@link InvalidInputException} if it is no plan
   * or receipt.
   */
  public static PlanFile read(Path file, String name) {
    PlanFile plan = new PlanFile(name);
    try {
      plan.readRecords(file);
      return plan;
    } catch (RuntimeException failure) {
      plan.close();
      throw failure;
    }
  }

  /** What the run that made the file was aimed at; empty if the file is. */
  public Optional<PlanWriter> origin() {
    return origins.stream().findFirst();
  }

  public boolean isReceipt() {
    return allHaveStatus;
  }

  public Set<TableName> tables() {
    return entries.keys();
  }

  public Entry entryOf(TableName table) {
    return entries.get(table).orElseGet(() -> new Entry(table, null, List.of()));
  }

  /** The other projects' marks that the file takes over. */
  public Set<String> replacedMarks() {
    return replacedMarks;
  }

  private void readRecords(Path file) {
    Location at = new Location(name, 1);
    try (InputStream in = Files.newInputStream(file);
        MappingIterator<JsonNode> records =
            JSON.readerFor(JsonNode.class).readValues(JSON.createParser(in))) {
      while (records.hasNextValue()) {
        at = at.atLine(records.getParser().currentTokenLocation().getLineNr());
        add(requireNonNullElse(records.nextValue(), MissingNode.getInstance()), at);
        at = at.atLine(records.getParser().currentLocation().getLineNr() + 1);
      }
    } catch (JsonProcessingException | CharConversionException failure) {
      throw malformed(at, "it is cut off or is not JSON from here on");
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + name, failure);
    }
  }

  private void add(JsonNode json, Location at) {
    if (!json.path("plan_version").isInt() || !json.path("changes").isArray()) {
      throw malformed(at, "this line is no record of a plan or receipt");
    }
    if (json.path("plan_version").asInt() != PlanWriter.PLAN_VERSION) {
      throw new InvalidInputException(Problem.error(
          at,
          "this record has plan_version " + json.path("plan_version"),
          "use the kiri that wrote it"));
    }
    origins.add(new PlanWriter(
        required(json, "target", at),
        required(json, "host", at),
        json.path("offline").asBoolean(),
        json.path("prune").asBoolean(),
        json.path("no_lineage").asBoolean()));
    if (origins.size() > 1) {
      throw malformed(at, "it mixes records of different runs");
    }
    allHaveStatus &= json.has("status");
    if (json.path("status").asText().equals("skipped")) {
      return;
    }
    TableName table = TableName.parse(required(json, "target_urn", at))
        .orElseThrow(() -> malformed(at, "'target_urn' is no three-part name"));
    List<Change> changes = new ArrayList<>(entryOf(table).changes());
    for (JsonNode listed : json.path("changes")) {
      Key key = Key.parse(optional(listed, "column", at), required(listed, "field", at))
          .orElseThrow(() -> malformed(at, "a change has an unknown 'field'"));
      Change change = Change.of(key, optional(listed, "before", at), optional(listed, "after", at));
      if (key.equals(Key.MARK) && change.before() != null && !change.removes()) {
        replacedMarks.add(change.before());
      }
      changes.add(change);
    }
    String urn = optional(json, "source_urn", at);
    entries.put(table, new Entry(table, urn == null ? null : urn.split("#", 2)[0], changes));
  }

  private static String required(JsonNode json, String field, Location at) {
    String text = optional(json, field, at);
    if (text == null) {
      throw malformed(at, "'%s' is null".formatted(field));
    }
    return text;
  }

  /** An absent field is not taken for null, which would mean "remove it". */
  private static @Nullable String optional(JsonNode json, String field, Location at) {
    if (!json.path(field).isTextual() && !json.path(field).isNull()) {
      throw malformed(at, "'%s' is absent or is not text".formatted(field));
    }
    return json.path(field).textValue();
  }

  private static InvalidInputException malformed(Location at, String cause) {
    return new InvalidInputException(
        Problem.error(at, cause, "use the file exactly as kiri wrote it"));
  }

  @Override
  public void close() {
    entries.close();
  }
}
