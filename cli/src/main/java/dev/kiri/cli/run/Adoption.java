package dev.kiri.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.contracts.text.Printable;
import dev.kiri.contracts.writing.ContractWriter;
import dev.kiri.executor.adopt.Inventory;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.adopt.Adopter;
import dev.kiri.planner.adopt.WithoutSecrets;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.planner.scope.Exclusions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Writes a contract for each table of a catalog that has none. */
public final class Adoption {
  private static final Structure NO_COLUMNS =
      new Structure(List.of(), List.of(), List.of(), List.of());

  /** A contract's text or, where none could be made, only remarks. */
  record Draft(ObjectId table, @Nullable String yaml, List<String> remarks) {}

  private final Console console;
  private final OpenProject workspace;
  private final TargetSession remote;
  private final AdoptedFiles files;
  private final Adopter adopter;
  private final ContractReader reader;
  private final Set<String> sources = new ConcurrentSkipListSet<>();
  private final Set<String> otherMarks = new ConcurrentSkipListSet<>();

  private final AtomicInteger alreadyDescribed = new AtomicInteger();
  private volatile boolean unreadable;
  private int written;
  private int failed;

  public Adoption(Console console, OpenProject workspace, TargetSession remote) {
    this.console = console;
    this.workspace = workspace;
    this.remote = remote;
    this.files = new AdoptedFiles(ContractFiles.folderForNew(workspace.project()), console);
    this.adopter = new Adopter(
        workspace.project().governance(),
        remote.target().dialect(),
        remote.placer(workspace.project()));
    this.reader = new ContractReader(workspace.project().governance(), Map.of());
  }

  /** Writes nothing unless the whole listing could be read. Gives the exit code. */
  public int run(String typedCatalog, List<String> typedSchemas) {
    String catalog = remote.stored(typedCatalog);
    if (!remote.placer(workspace.project()).reaches(catalog)) {
      throw new UsageException(
          "the catalog '%s' is outside the target's, '%s'; set the target's 'catalog' in kiri.yml, or choose another with --target"
              .formatted(catalog, remote.config().layout().catalog()));
    }
    Set<ObjectId> described = remote.select(workspace, Filter.NONE).tables();
    Exclusions exclusions = remote.exclusions();
    List<String> schemas = remote.schemasOf(catalog, typedSchemas).stream()
        .filter(schema -> !exclusions.coverAllOf(catalog + "." + schema))
        .toList();
    try (Spool<ObjectId, Draft> drafts = new Spool<>(Draft.class)) {
      new Inventory(remote.target(), remote.config().concurrency())
          .read(
              catalog,
              schemas,
              table -> {
                alreadyDescribed.addAndGet(described.contains(table) ? 1 : 0);
                return !described.contains(table) && !exclusions.cover(table);
              },
              (live, structure) -> drafts.put(live.name(), draft(live, structure)),
              (table, reason) -> {
                unreadable = true;
                drafts.put(
                    table,
                    new Draft(table, null, List.of("not adopted: " + Redaction.text(reason))));
              });
      drafts.forEach(this::save);
    }
    int tables = written;
    saveSources();
    otherMarks.forEach(mark ->
        console.warn("some tables are governed by %s; a push claims them only with --take-over %s"
            .formatted(mark, mark)));
    console.say("Adopted %s%s into %s; %s already described%s."
        .formatted(
            Printable.count(tables, "table"),
            written == tables ? "" : " and " + Printable.count(written - (long) tables, "source"),
            console.show(files.folder()),
            alreadyDescribed,
            failed == 0 ? "" : ", %s not adopted".formatted(failed)));
    if (tables > 0) {
      console.say("Next: commit them, and see the plan with 'kiri catalog push'.");
    }
    if (unreadable) {
      return ExitCodes.UNKNOWN;
    }
    return failed == 0 ? ExitCodes.OK : ExitCodes.DRIFT;
  }

  private Draft draft(LiveState live, Structure structure) {
    Optional<String> padded = structure.columns().stream()
        .map(Structure.Member::name)
        .filter(name -> !name.equals(name.strip()))
        .findFirst();
    if (padded.isPresent()) {
      return new Draft(
          live.name(),
          null,
          List.of(
              "not adopted: a contract cannot name the column '%s', which begins or ends with whitespace"
                  .formatted(padded.get())));
    }
    List<String> remarks = new ArrayList<>();
    WithoutSecrets safe = WithoutSecrets.of(live, structure, remarks::add);
    Optional<Asset> asset = adopter.adopt(safe.live(), safe.structure(), remarks::add);
    if (asset.isEmpty()) {
      return new Draft(
          live.name(),
          null,
          List.of("not adopted: its layer or domain would put it outside the target's catalog"));
    }
    String yaml = ContractWriter.write(asset.get(), safe.structure());
    // One contract that does not import would stop every command in the project.
    Optional<Problem> error = reader.read("adopted.yaml", yaml.getBytes(UTF_8)).problems().stream()
        .filter(problem -> problem.fails(false))
        .findFirst();
    if (error.isPresent()) {
      return new Draft(live.name(), null, List.of("not adopted: " + error.get().cause()));
    }
    asset.get().lineage().stream()
        .filter(edge -> edge.column() == null && Urns.isUrn(edge.text()))
        .forEach(edge -> sources.add(edge.text()));
    Optional.ofNullable(live.mark())
        .filter(mark -> !mark.equals(remote.policy().mark()))
        .ifPresent(otherMarks::add);
    return new Draft(live.name(), yaml, remarks);
  }

  private void save(Draft draft) {
    ObjectId table = draft.table();
    draft.remarks().forEach(remark -> console.warn(table + ": " + remark));
    count(draft.yaml() != null
        && files.create(
            table.toString(),
            List.of(table.catalog(), table.schema()),
            table.name(),
            draft.yaml()));
  }

  /**
   * Lineage that kiri wrote earlier can start outside the catalog, and resolves only if a contract
   * describes that start.
   */
  private void saveSources() {
    for (String urn : sources) {
      Reference source = Reference.parse(urn);
      if (!source.name().contains("@")
          && new AssetIndex(workspace.assets().named(source.nameKeys()), List.of())
              .find(source)
              .isEmpty()) {
        count(files.create(
            urn,
            List.of("sources"),
            source.name(),
            ContractWriter.write(Adopter.source(source), NO_COLUMNS)));
      }
    }
  }

  private void count(boolean created) {
    if (created) {
      written++;
    } else {
      failed++;
    }
  }
}
