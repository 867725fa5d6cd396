package dev.kiri.executor.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.Change;
import dev.kiri.planner.diff.ReviewedChanges;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a plan or receipt file lists, by table. Its requests are not read: none is ever
 * taken from a file.
 */
public final class PlanFile implements AutoCloseable {
  private static final ObjectMapper JSON = JsonMapper.builder()
      .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
      .withCoercionConfig(
          LogicalType.Textual,
          text -> Stream.of(
                  CoercionInputShape.Integer, CoercionInputShape.Float, CoercionInputShape.Boolean)
              .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
      .build();

  /**
   * One table's changes in file order, without those of skipped calls.
   *
   * @param partial whether the run was about only these values
   * @param finished whether every call has the status applied
   */
  record Entry(
      ObjectId id,
      @Nullable String sourceUrn,
      List<Change> changes,
      List<Change> deferred,
      List<Change> interim,
      boolean partial,
      boolean finished) {
    ReviewedChanges asReviewed() {
      return new ReviewedChanges(changes, deferred, interim, partial);
    }

    /** Whether it only prunes what no contract describes. */
    boolean isPrune() {
      return sourceUrn == null;
    }

    /** Whether it only prunes lineage, which may stand apart from any table. */
    boolean isLooseLineage() {
      return isPrune()
          && deferred.isEmpty()
          && changes.stream().allMatch(change -> change.key().isLineage() && change.removes());
    }
  }

  private final String name;
  /** Each record by itself, so that reading stays linear however many a table has. */
  private final Spool<Integer, Entry> records = new Spool<>(Entry.class);

  private final SortedMap<ObjectId, List<Integer>> recordsById = new TreeMap<>();
  private final Set<ObjectId> unfinished = new HashSet<>();
  private final Set<PlanOrigin> origins = new HashSet<>();
  private final Set<String> replacedMarks = new HashSet<>();
  private boolean allHaveStatus = true;
  private int count;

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

  public String name() {
    return name;
  }

  public boolean isEmpty() {
    return origins.isEmpty();
  }

  /**
   * Aims a run at the target that the user named or else at the file's, so that the default target
   * is not taken by mistake. It adds the options of the file's run. That cannot widen this one,
   * since each change must still be in the file.
   */
  public TargetScope scopeIn(
      Project project,
      @Nullable String named,
      TargetScope.Purpose purpose,
      boolean lineage,
      boolean prune,
      Set<String> takeOver) {
    Optional<PlanOrigin> origin = origin();
    return TargetScope.of(
        project,
        project.target(named != null ? named : origin.map(PlanOrigin::target).orElse(null)),
        purpose,
        lineage && origin.filter(PlanOrigin::noLineage).isEmpty(),
        prune || origin.filter(PlanOrigin::prune).isPresent(),
        Stream.concat(takeOver.stream(), replacedMarks.stream()).collect(Collectors.toSet()));
  }

  void requireMadeFor(TargetSession session) {
    origin()
        .filter(origin -> !origin.target().equals(session.scope().config().name())
            || !origin.host().equals(session.target().host()))
        .ifPresent(origin -> {
          throw new RefusedException("%s was made for '%s' (%s), not for %s"
              .formatted(name, origin.target(), origin.host(), session.title()));
        });
    origin()
        .map(PlanOrigin::tenant)
        .filter(tenant -> !tenant.equals(session.target().tenant()))
        .ifPresent(tenant -> {
          throw new RefusedException(
              "%s was made for the workspace or warehouse '%s', which %s does not name"
                  .formatted(name, tenant, session.title()));
        });
  }

  /** Refuses a file that names objects which the run would pass over. */
  void requireNoneAmong(List<ObjectId> unvisited, String cause) {
    if (!unvisited.isEmpty()) {
      throw new UsageException(
          "%s names %s%s, which this run does not visit: %s. Nothing was written"
              .formatted(
                  name,
                  unvisited.get(0),
                  unvisited.size() == 1 ? "" : " and %s more".formatted(unvisited.size() - 1),
                  cause));
    }
  }

  private Optional<PlanOrigin> origin() {
    if (origins.stream().anyMatch(PlanOrigin::offline)) {
      throw new RefusedException(
          name + " was made offline, which only guesses at the catalog; plan against the real one");
    }
    return origins.stream().findFirst();
  }

  boolean isReceipt() {
    return allHaveStatus;
  }

  Set<ObjectId> ids() {
    return Collections.unmodifiableSet(recordsById.keySet());
  }

  Entry entryOf(ObjectId id) {
    List<Entry> parts = recordsById.getOrDefault(id, List.of()).stream()
        .map(index -> records.get(index).orElseThrow())
        .toList();
    return new Entry(
        id,
        parts.isEmpty() ? null : parts.get(parts.size() - 1).sourceUrn(),
        joined(parts, Entry::changes),
        joined(parts, Entry::deferred),
        joined(parts, Entry::interim),
        parts.stream().allMatch(Entry::partial),
        !unfinished.contains(id));
  }

  private static List<Change> joined(List<Entry> parts, Function<Entry, List<Change>> list) {
    return parts.stream().flatMap(part -> list.apply(part).stream()).toList();
  }

  private void readRecords(Path file) {
    Location at = new Location(name, 1);
    try (InputStream in = Files.newInputStream(file);
        MappingIterator<JsonNode> lines =
            JSON.readerFor(JsonNode.class).readValues(JSON.createParser(in))) {
      boolean promisesMore = false;
      while (lines.hasNextValue()) {
        at = at.atLine(lines.getParser().currentTokenLocation().getLineNr());
        JsonNode json = requireNonNullElse(lines.nextValue(), MissingNode.getInstance());
        add(json, at);
        promisesMore = json.path("more").asBoolean();
        at = at.atLine(lines.getParser().currentLocation().getLineNr() + 1);
      }
      if (promisesMore) {
        throw malformed(at, "the file is cut short: its last record says that more follow");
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
    if (json.path("plan_version").asInt() != PlanOrigin.VERSION) {
      throw new InvalidInputException(Problem.error(
          at,
          "this record has plan_version " + json.path("plan_version"),
          "use the kiri that wrote it"));
    }
    PlanRecord line;
    ObjectId id;
    try {
      line = JSON.convertValue(json, PlanRecord.class);
      id = line.id().orElseThrow(IllegalArgumentException::new).subject();
    } catch (IllegalArgumentException misshapen) {
      throw malformed(
          at, "a field of this record is missing or has a value that kiri does not write");
    }
    if (origins.add(line.origin()) && origins.size() > 1) {
      throw malformed(at, "it mixes records of different runs");
    }
    PlanRecord.Result result = json.has("status") ? line.result() : null;
    allHaveStatus &= result != null;
    if (result == null || result.status() != ObjectReceipt.Status.APPLIED) {
      unfinished.add(id);
    }
    if (result != null && (result.status() == ObjectReceipt.Status.SKIPPED || result.untouched())) {
      return;
    }
    List<Change> changes =
        line.changes().stream().map(PlanRecord.ChangeRecord::toChange).toList();
    changes.stream()
        .filter(Change::marks)
        .flatMap(change -> Stream.ofNullable(change.before()))
        .forEach(replacedMarks::add);
    recordsById.computeIfAbsent(id, unused -> new ArrayList<>()).add(count);
    records.put(
        count++,
        new Entry(
            id,
            line.sourceUrn() == null ? null : line.sourceUrn().split("#", 2)[0],
            line.deferred() ? List.of() : changes,
            line.deferred() ? changes : List.of(),
            line.interim().stream().map(PlanRecord.ChangeRecord::toChange).toList(),
            line.partial(),
            false));
  }

  private static InvalidInputException malformed(Location at, String cause) {
    return new InvalidInputException(
        Problem.error(at, cause, "use the file exactly as kiri wrote it"));
  }

  @Override
  public void close() {
    records.close();
  }
}
