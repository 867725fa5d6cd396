package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.CONTRACT_FILE;
import static dev.kiri.catalog.schema.Tables.IMPORT_STATE;
import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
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

  private final Database database;
  private final Project project;
  private final ContractReader reader;

  public Importer(Database database, Project project) {
    this.database = database;
    this.project = project;
    this.reader = new ContractReader(project.governance());
  }

  /**
   * Throws {@link InvalidInputException}, having changed nothing, if any problem fails the import.
   */
  public ImportReport run(boolean strict) {
    Instant now = Instant.now();
    List<ContractFile> files = ContractFiles.find(project);
    // The usual case takes no write lock, so that readers never wait for each other.
    return database
        .read(sql -> isCurrent(sql, files, now)
            ? Optional.of(report(0, files.size(), 0, ProblemRows.all(sql), strict))
            : Optional.<ImportReport>empty())
        .orElseGet(() -> database.write(sql -> update(sql, files, now, strict)));
  }

  private boolean isCurrent(DSLContext sql, List<ContractFile> files, Instant now) {
    Map<String, FileState> stored = storedFiles(sql);
    return hasFingerprint(sql)
        && stored.size() == files.size()
        && files.stream()
            .allMatch(file -> hasStamp(stored.get(file.path()), FileState.stampOf(file, now)));
  }

  private ImportReport update(
      DSLContext sql, List<ContractFile> files, Instant now, boolean strict) {
    Map<String, FileState> stored = storedFiles(sql);
    Set<String> gone = new HashSet<>(stored.keySet());
    files.forEach(file -> gone.remove(file.path()));
    gone.forEach(
        path -> sql.deleteFrom(CONTRACT_FILE).where(CONTRACT_FILE.PATH.eq(path)).execute());
    if (!hasFingerprint(sql)) {
      stored.clear();
      sql.deleteFrom(CONTRACT_FILE).execute();
      sql.deleteFrom(IMPORT_STATE).execute();
      sql.insertInto(IMPORT_STATE).values(fingerprint(), "").execute();
    }

    List<ContractFile> suspects = files.stream()
        .filter(file -> !hasStamp(stored.get(file.path()), FileState.stampOf(file, now)))
        .toList();
    AssetRows rows = new AssetRows(sql);
    int read = 0;
    for (int start = 0; start < suspects.size(); start += BATCH) {
      List<Parsed> batch =
          suspects.subList(start, Math.min(start + BATCH, suspects.size())).parallelStream()
              .map(file -> parse(file, stored.get(file.path()), now))
              .toList();
      rows.store(batch);
      read += (int) batch.stream().filter(parsed -> parsed.assets() != null).count();
    }
    if (read > 0 || !gone.isEmpty()) {
      new Linker(sql, Placer.forEachTarget(project)).relink();
      sql.update(IMPORT_STATE)
          .set(IMPORT_STATE.REVISION, UUID.randomUUID().toString())
          .execute();
    }
    return report(read, files.size() - read, gone.size(), ProblemRows.all(sql), strict);
  }

  private Parsed parse(ContractFile file, @Nullable FileState stored, Instant now) {
    byte[] bytes;
    try {
      bytes = file.read();
    } catch (InvalidInputException unreadable) {
      return new Parsed(file.path(), FileState.ALWAYS_STALE, List.of(), unreadable.problems());
    }
    FileState state = new FileState(FileState.stampOf(file, now), FileState.digest(bytes));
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
      int read, int unchanged, int forgotten, List<Problem> stored, boolean strict) {
    List<Problem> problems = new ArrayList<>(stored);
    // A misnamed folder would otherwise pass for a project without drift.
    if (read + unchanged == 0) {
      problems.add(Problem.warning(
          project.contractsAt(),
          "there is no contract file in " + String.join(", ", project.contracts()),
          "add one, or list the folders that hold them under 'contracts'"));
    }
    if (problems.stream().anyMatch(problem -> problem.fails(strict))) {
      throw new InvalidInputException(problems);
    }
    return new ImportReport(read, unchanged, forgotten, problems);
  }

  private static boolean hasStamp(@Nullable FileState stored, @Nullable String stamp) {
    return stored != null && stamp != null && stamp.equals(stored.stamp());
  }

  private static Map<String, FileState> storedFiles(DSLContext sql) {
    Map<String, FileState> stored = new HashMap<>();
    sql.select(CONTRACT_FILE.PATH, CONTRACT_FILE.STAMP, CONTRACT_FILE.SHA256)
        .from(CONTRACT_FILE)
        .forEach(row -> stored.put(row.value1(), new FileState(row.value2(), row.value3())));
    return stored;
  }

  private boolean hasFingerprint(DSLContext sql) {
    return sql.fetchExists(IMPORT_STATE, IMPORT_STATE.FINGERPRINT.eq(fingerprint()));
  }

  private String fingerprint() {
    return FileState.digest(List.of(Documents.FORMAT, project.governance(), project.layouts())
        .toString()
        .getBytes(UTF_8));
  }
}
