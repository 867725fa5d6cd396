package dev.kiri.executor.adopt;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.adopt.ContractHistory;
import dev.kiri.planner.adopt.ContractVersion;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows an object's contract back through the history, across moved, split and joined files. A
 * version that cannot be parsed is passed over, since it cannot have been pushed. Not thread-safe.
 */
final class HistoryReader {
  private static final int CACHED_FILES = 200;

  /** Some content, as one kiri.yml reads it. */
  private record Source(String content, Governance governance) {}

  /** A file, and what it held at some time. */
  private record Place(Path file, String content) {}

  private static final String WORKING_TREE = "working tree";

  private final FileHistory files;
  private final TargetScope scope;
  private final Dialect dialect;
  private final Map<String, Optional<TargetScope>> scopes = new HashMap<>();
  private final Map<Source, Optional<List<Asset>>> parsed = new HashMap<>();
  private final Map<String, Set<String>> namesByContent = new HashMap<>();
  private boolean lacksContent;
  private String lastFile = "";

  HistoryReader(FileHistory files, TargetScope scope, Dialect dialect) {
    this.files = files;
    this.scope = scope;
    this.dialect = dialect;
  }

  ContractHistory of(DesiredState desired) {
    if (parsed.size() > CACHED_FILES && !desired.asset().header().at().file().equals(lastFile)) {
      parsed.clear();
    }
    lastFile = desired.asset().header().at().file();
    Path settingsFile = realPath(Project.FILE_NAME);
    Place place = today(desired);
    Path file = place.file();
    List<ContractVersion> line = new ArrayList<>(List.of(version(desired, desired.asset(), scope)));
    Set<Path> paths = new HashSet<>(Set.of(file));

    TargetScope settings = scope;
    for (Map<Path, String> change : files.changes()) {
      boolean uncommitted = line.size() == 1;
      String before =
          uncommitted && !files.tracks(file) ? FileHistory.ABSENT : change.get(place.file());
      String settingsBefore = change.get(settingsFile);
      if (before == null && settingsBefore == null && !uncommitted) {
        continue;
      }
      settings = settingsBefore == null ? settings : scopeWith(settingsBefore).orElse(settings);
      if (before != null) {
        place = follow(desired, new Place(place.file(), before), change, settings);
        paths.add(place.file());
      }
      if (uncommitted || assetsIn(place, settings).isPresent()) {
        line.add(versionIn(desired, place, settings));
      }
    }
    List<ContractVersion> merged = paths.stream()
        .flatMap(path -> files.contentsOf(path).stream()
            .map(content -> versionIn(desired, new Place(path, content), scope)))
        .toList();
    return new ContractHistory(line, merged, gapIn(line));
  }

  private Place today(DesiredState desired) {
    Path file = realPath(desired.asset().header().at().file());
    return new Place(file, WORKING_TREE + file);
  }

  private @Nullable String gapIn(List<ContractVersion> line) {
    if (files.gap().isPresent()) {
      return files.gap().get();
    }
    if (lacksContent) {
      return "this clone lacks earlier versions of some files; clone it again without a filter";
    }
    return line.size() < 2 || line.get(1).equals(ContractVersion.NONE)
        ? "the contract is not committed in the project's repository; commit it first"
        : null;
  }

  /** Where the object was described before a change to its file. */
  private Place follow(
      DesiredState desired, Place own, Map<Path, String> change, TargetScope settings) {
    if (assetsIn(own, settings).isEmpty()
        || placedIn(desired.id(), own, settings).isPresent()) {
      return own;
    }
    String name = Names.fold(desired.id().name());
    return change.entrySet().stream()
        .map(other -> new Place(other.getKey(), other.getValue()))
        .sorted(Comparator.comparing(
                (Place other) -> !other.file().getFileName().equals(own.file().getFileName()))
            .thenComparing(Place::file))
        .filter(other -> namesIn(other, settings).contains(name)
            && placedIn(desired.id(), other, settings).isPresent())
        .findFirst()
        .orElse(own);
  }

  /** Kept, so that a commit which moved many files has each parsed once. */
  private Set<String> namesIn(Place place, TargetScope settings) {
    return namesByContent.computeIfAbsent(
        place.content(),
        unused -> parse(place, settings).stream()
            .flatMap(List::stream)
            .flatMap(asset -> settings.placer().tryPlace(asset.header()).stream())
            .map(id -> Names.fold(id.name()))
            .collect(Collectors.toSet()));
  }

  /** An object that was renamed or placed elsewhere may have taken its values along. */
  private ContractVersion versionIn(DesiredState desired, Place place, TargetScope settings) {
    List<Asset> all = assetsIn(place, settings).orElse(List.of());
    AssetHeader now = desired.asset().header();
    boolean alone =
        all.size() == 1 && assetsIn(today(desired), scope).orElse(List.of()).size() == 1;
    return placedIn(desired.id(), place, settings)
        .or(() -> all.stream()
            .filter(asset -> asset.header().kind() == now.kind()
                && (alone || asset.header().logicalName().equalsIgnoreCase(now.logicalName())))
            .findFirst())
        .map(asset -> version(desired, asset, settings))
        .orElse(ContractVersion.NONE);
  }

  private ContractVersion version(DesiredState desired, Asset asset, TargetScope settings) {
    Placer placer = settings.placer();
    return ContractVersion.of(
        placer.unwrapped(desired.id()), asset.inEnv(placer.env()), settings.options(), dialect);
  }

  private Optional<Asset> placedIn(ObjectId id, Place place, TargetScope settings) {
    List<Placer> placers = List.of(settings.placer(), scope.placer());
    return assetsIn(place, settings).stream()
        .flatMap(List::stream)
        .filter(asset -> placers.stream()
            .anyMatch(placer ->
                placer.tryPlace(asset.header()).map(dialect::stored).equals(Optional.of(id))))
        .findFirst();
  }

  /** Empty if the content cannot be parsed. */
  private Optional<List<Asset>> assetsIn(Place place, TargetScope settings) {
    return parsed.computeIfAbsent(
        new Source(place.content(), settings.project().governance()),
        unused -> parse(place, settings));
  }

  private Optional<List<Asset>> parse(Place place, TargetScope settings) {
    if (place.content().equals(FileHistory.ABSENT)) {
      return Optional.of(List.of());
    }
    Project project = settings.project();
    return bytesOf(place)
        .map(bytes -> new ContractReader(project.governance(), project.environmentForContracts())
            .read(place.file().toString(), bytes))
        .filter(reading -> !reading.assets().isEmpty()
            || reading.problems().stream().noneMatch(problem -> problem.fails(false)))
        .map(reading -> reading.assets().stream()
            .filter(asset -> asset.header().livesInCatalog()
                && asset.header().status() != AssetHeader.Status.RETIRED)
            .toList());
  }

  private Optional<byte[]> bytesOf(Place place) {
    try {
      Optional<byte[]> bytes = place.content().startsWith(WORKING_TREE)
          ? Optional.of(Files.readAllBytes(place.file()))
          : files.read(place.content());
      lacksContent |= bytes.isEmpty();
      return bytes;
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + place.file(), failure);
    }
  }

  private Optional<TargetScope> scopeWith(String settings) {
    return scopes.computeIfAbsent(settings, id -> {
      try {
        return Optional.of(id)
            .filter(present -> !present.equals(FileHistory.ABSENT))
            .flatMap(files::projectWith)
            .map(project -> TargetScope.of(
                project, project.offlineTarget(scope.config().name()), scope.purpose()));
      } catch (UsageException | InvalidInputException hadNoSuchTarget) {
        return Optional.empty();
      }
    });
  }

  private Path realPath(String file) {
    try {
      return scope.project().root().resolve(file).toRealPath();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + file, failure);
    }
  }
}
