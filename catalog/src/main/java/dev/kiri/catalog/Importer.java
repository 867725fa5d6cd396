package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.CONTRACT_FILE;
import static dev.kiri.catalog.schema.Tables.IMPORT_STATE;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.odcs.ContractReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Brings the local catalog in line with a project's contract files, in one transaction. */
public final class Importer {
  /** Files read in parallel and stored together. */
  private static final int BATCH = 200;

  /** One file, looked at. The assets are null if its content is what was stored. */
  record Parsed(
      String path,
      FileState state,
      @Nullable List<AssetRows.Prepared> assets,
      List<Problem> problems) {}

  /** A file with its stamp, taken before it is read. */
  private record Stamped(ContractFile file, @Nullable String stamp) {}

  private final Database database;
  private final Project project;
  private final ContractReader reader;

  public Importer(Database database, Project project) {
    this.database = database;
    this.project = project;
    this.reader = new ContractReader(project.governance(), project.environmentForContracts());
  }

  /**
   * Throws {@link InvalidInputException}, having changed nothing, if any problem fails the import.
   */
  public ImportReport run(boolean strict) {
    return run(ContractFiles.find(project), problem -> problem.fails(strict));
  }

  /**
   * Imports as much as can be read of an earlier version of the contracts, whose errors are past
   * mending.
   */
  public void runOnFormer(List<ContractFile> files) {
    run(files, problem -> false);
  }

  private ImportReport run(List<ContractFile> found, Predicate<Problem> fails) {
    Instant now = Instant.now();
    List<Stamped> files = found.parallelStream()
        .map(file -> new Stamped(file, FileState.stampOf(file, now)))
        .toList();
    String stamps = Digests.sha256(files.stream()
        .map(each -> each.file().path() + "\0" + each.stamp())
        .collect(joining("\0")));
    // The usual case takes no write lock, so that readers never wait for each other.
    return database
        .read(sql -> sql.fetchExists(
                    IMPORT_STATE,
                    IMPORT_STATE.FINGERPRINT.eq(fingerprint()).and(IMPORT_STATE.STAMPS.eq(stamps)))
                && variables(sql).areAsStored()
            ? Optional.of(report(0, files.size(), 0, ProblemRows.all(sql), fails))
            : Optional.<ImportReport>empty())
        .orElseGet(() -> database.write(sql -> update(sql, files, stamps, fails)));
  }

  private ImportReport update(
      DSLContext sql, List<Stamped> files, String stamps, Predicate<Problem> fails) {
    Map<String, FileState> stored = sql.selectFrom(CONTRACT_FILE)
        .fetchMap(CONTRACT_FILE.PATH, row -> new FileState(row.getStamp(), row.getSha256()));
    Set<String> gone = new HashSet<>(stored.keySet());
    files.forEach(each -> gone.remove(each.file().path()));
    if (!sql.fetchExists(IMPORT_STATE, IMPORT_STATE.FINGERPRINT.eq(fingerprint()))) {
      stored.clear();
      sql.deleteFrom(CONTRACT_FILE).execute();
      sql.deleteFrom(IMPORT_STATE).execute();
      sql.insertInto(IMPORT_STATE).values(fingerprint(), "", null, "").execute();
    }
    AssetRows rows = new AssetRows(sql);
    batchesOf(List.copyOf(gone)).forEach(rows::forget);

    int read = store(
        files.stream()
            .filter(each -> !hasStamp(stored.get(each.file().path()), each.stamp()))
            .toList(),
        stored,
        rows);
    Set<String> changedNames = new HashSet<>(rows.changedNames());
    changedNames.addAll(variables(sql).update());
    if (!changedNames.isEmpty()) {
      new Linker(sql, Placer.forEachTarget(project)).relink(changedNames);
      sql.update(IMPORT_STATE)
          .set(IMPORT_STATE.REVISION, UUID.randomUUID().toString())
          .execute();
    }
    sql.update(IMPORT_STATE)
        .set(
            IMPORT_STATE.STAMPS,
            sql.fetchExists(CONTRACT_FILE, CONTRACT_FILE.STAMP.isNull()) ? null : stamps)
        .execute();
    return report(read, files.size() - read, gone.size(), ProblemRows.all(sql), fails);
  }

  /**
   * Parses each batch while the one before is stored. Gives the number of files that had changed.
   */
  private int store(List<Stamped> suspects, Map<String, FileState> stored, AssetRows rows) {
    int read = 0;
    List<Parsed> parsed = List.of();
    for (List<Stamped> batch : batchesOf(suspects)) {
      List<ForkJoinTask<Parsed>> parsing = batch.stream()
          .map(each -> ForkJoinTask.adapt(
                  () -> parse(each, stored.get(each.file().path())))
              .fork())
          .toList();
      rows.store(parsed, stored.keySet());
      // Joining from the end lets this thread take over the tasks that no other has started.
      for (int index = parsing.size() - 1; index >= 0; index--) {
        parsing.get(index).quietlyJoin();
      }
      parsed = parsing.stream().map(ForkJoinTask::join).toList();
      read += (int) parsed.stream().filter(file -> file.assets() != null).count();
    }
    rows.store(parsed, stored.keySet());
    return read;
  }

  private static <T> List<List<T>> batchesOf(List<T> all) {
    return IntStream.iterate(0, start -> start < all.size(), start -> start + BATCH)
        .mapToObj(start -> all.subList(start, Math.min(start + BATCH, all.size())))
        .toList();
  }

  private Parsed parse(Stamped suspect, @Nullable FileState stored) {
    ContractFile file = suspect.file();
    byte[] bytes;
    try {
      bytes = file.read();
    } catch (InvalidInputException unreadable) {
      return new Parsed(file.path(), FileState.ALWAYS_STALE, List.of(), unreadable.problems());
    }
    FileState state = new FileState(suspect.stamp(), Digests.sha256(bytes));
    if (stored != null && stored.sha256().equals(state.sha256())) {
      return new Parsed(file.path(), state, null, List.of());
    }
    ContractReader.Reading reading = reader.read(file.path(), bytes);
    return new Parsed(
        file.path(),
        reading.expires() ? FileState.ALWAYS_STALE : state,
        reading.assets().stream()
            .filter(asset -> asset.header().status() != AssetHeader.Status.RETIRED)
            .map(AssetRows.Prepared::of)
            .toList(),
        reading.problems());
  }

  private ImportReport report(
      int read, int unchanged, int forgotten, List<Problem> stored, Predicate<Problem> fails) {
    List<Problem> problems = new ArrayList<>(stored);
    // A misnamed folder would otherwise pass for a project without drift.
    if (read + unchanged == 0) {
      problems.add(Problem.warning(
          project.contractsAt(),
          "there is no contract file in " + String.join(", ", project.contracts()),
          "add one, or list the folders that hold them under 'contracts'"));
    }
    if (problems.stream().anyMatch(fails)) {
      throw new InvalidInputException(problems);
    }
    return new ImportReport(read, unchanged, forgotten, problems);
  }

  private static boolean hasStamp(@Nullable FileState stored, @Nullable String stamp) {
    return stored != null && stamp != null && stamp.equals(stored.stamp());
  }

  private ServerVariables variables(DSLContext sql) {
    return new ServerVariables(sql, project.environmentForContracts());
  }

  private String fingerprint() {
    return Digests.sha256(
        List.of(JsonColumns.FORMAT, project.governance(), project.layouts()).toString());
  }
}
